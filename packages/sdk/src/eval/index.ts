import type { EvalReport } from './report.js';
import type { EvalOptions } from './run.js';
import type { SweBenchOptions, SweBenchReport } from './swe-bench.js';
import type { EvalTask } from './task.js';

// Each function loads its code when it is first called.

/** Runs each task in a fresh folder, with a fresh agent, and judges it by its own check. */
export async function runEval(options: EvalOptions): Promise<EvalReport> {
  return (await import('./run.js')).runEval(options);
}

/** Reads tasks from YAML, JSON, JSON Lines or CSV. A task with no id is named by its position. */
export async function loadEvalTasks(path: string): Promise<readonly EvalTask[]> {
  return (await import('./task-file.js')).loadEvalTasks(path);
}

/** Has the agent work on each instance, and writes its patches for the SWE-bench harness, which scores them. */
export async function predictSweBench(options: SweBenchOptions): Promise<SweBenchReport> {
  return (await import('./swe-bench.js')).predictSweBench(options);
}

export type { EvalAgent, EvalAgentFactory } from './agents.js';
export type { EvalCounts } from './report.js';
export type { EvalResult } from './results.js';
export type { EvalFolder, EvalVerdict } from './task.js';
export type { EvalOptions, EvalReport, EvalTask, SweBenchOptions, SweBenchReport };
