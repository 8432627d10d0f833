import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { TernoError } from '@terno/protocol';
import type { CreateAgentOptions } from '../options.js';
import { type AgentSource, agentsFrom, type EvalAgentFactory } from './agents.js';
import { attemptTask } from './attempt.js';
import { type EvalReport, reportOf } from './report.js';
import { type EvalResult, fingerprintOf, ResultFolder } from './results.js';
import { checkTasks, type EvalTask, MAX_TIMEOUT_SECONDS } from './task.js';

export interface EvalOptions {
  tasks: readonly EvalTask[];
  /** Options for `createAgent`, or a function that makes your own agent for each attempt. */
  agent?: CreateAgentOptions | EvalAgentFactory;
  /** Names the agent in the results. Default: `terno/MODEL`, or `custom` for a function. */
  name?: string;
  /** Where results are saved. Attempts that are already there are not run again. Default: nothing is saved. */
  outDir?: string;
  /** The ids to run. Default: all. */
  only?: readonly string[];
  /** Attempts at each task. Default: 1. */
  repeats?: number;
  /** Attempts at once. Default: 4, or 1 with the embedded model. */
  concurrency?: number;
  /** For a task with none of its own. Default: 900. */
  timeoutSeconds?: number;
  keepFolders?: boolean;
  /** Aborting saves what is finished, and throws `aborted`. */
  signal?: AbortSignal;
  /** Called as each attempt ends. */
  onResult?: (result: EvalResult, progress: { done: number; total: number }) => void;
}

const MAXIMUMS = { repeats: 1000, concurrency: 256, timeoutSeconds: MAX_TIMEOUT_SECONDS } as const;
/** Each other attempt would meet these too. */
const FATAL_CODES = ['authentication', 'configuration', 'missing_dependency', 'model_not_found', 'quota_exceeded'];

export async function runEval(options: EvalOptions): Promise<EvalReport> {
  for (const name of ['repeats', 'concurrency', 'timeoutSeconds'] as const) {
    const value = options[name] ?? 1;
    if (!Number.isInteger(value) || value < 1 || value > MAXIMUMS[name])
      throw new TernoError('invalid_input', `${name} must be a whole number from 1 to ${MAXIMUMS[name]}.`);
  }
  checkTasks(options.tasks);
  const tasks = chosen(options.tasks, options.only);
  const { agent = {} } = options;
  const agents =
    typeof agent === 'function'
      ? { create: agent, name: 'custom', setup: { 'its function': String(agent) } }
      : await agentsFrom(agent, options.signal);
  try {
    const report = await runAttempts({ ...options, tasks }, agents);
    if (options.outDir) await writeAtomic(join(options.outDir, 'report.json'), `${JSON.stringify(report, null, 2)}\n`);
    return report;
  } finally {
    if ('close' in agents) await agents.close?.();
  }
}

export function chosen<Task extends { id: string }>(all: readonly Task[], only?: readonly string[]): readonly Task[] {
  const unknown = only?.find((id) => !all.some((task) => task.id === id));
  if (unknown !== undefined) throw new TernoError('invalid_input', `There is no task with the id "${unknown}".`);
  const tasks = only ? all.filter(({ id }) => only.includes(id)) : all;
  if (tasks.length === 0) throw new TernoError('invalid_input', 'There are no tasks to run.');
  return tasks;
}

async function runAttempts(options: EvalOptions, agents: AgentSource): Promise<EvalReport> {
  const { tasks, name = agents.name, repeats = 1, concurrency = agents.serial ? 1 : 4, timeoutSeconds = 900 } = options;
  const folder = options.outDir ? new ResultFolder(options.outDir, name, agents.setup) : undefined;
  const byTask = new Map<string, EvalResult[]>();
  const pending: { task: EvalTask; repeat: number; fingerprint: string; own: EvalResult[]; spent?: EvalResult }[] = [];
  for (const task of tasks) {
    throwIfAborted(options.signal);
    const fingerprint = await fingerprintOf(task);
    const own: EvalResult[] = [];
    byTask.set(task.id, own);
    for (let repeat = 1; repeat <= repeats; repeat++) {
      const saved = await folder?.read(task.id, repeat);
      const earlier = saved?.fingerprint === fingerprint ? saved.result : undefined;
      if (earlier && earlier.status !== 'error') own[repeat - 1] = earlier;
      else pending.push({ task, repeat, fingerprint, own, spent: earlier });
    }
  }
  await folder?.create();

  const total = tasks.length * repeats;
  const resumed = total - pending.length;
  let done = resumed;
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  // Every task is tried once before any is tried again. The workers share this iterator.
  const queue = pending.sort((a, b) => a.repeat - b.repeat).values();
  // The system prompt names the folder, so with a new path the embedded model would read all of its tools again.
  const folderName = agents.serial ? randomBytes(3).toString('hex') : undefined;
  const work = async (): Promise<void> => {
    for (const { fingerprint, own, ...next } of queue) {
      if (signal.aborted) return;
      const { result, trace, error } = await attemptTask({
        ...next,
        createAgent: agents.create,
        secrets: agents.secrets,
        timeoutSeconds: next.task.timeoutSeconds ?? timeoutSeconds,
        keepFolder: options.keepFolders,
        folderName,
        signal,
      });
      if (error instanceof TernoError && FATAL_CODES.includes(error.code)) failure.abort(error);
      // An attempt that spent nothing leaves no record, which would tie the folder to a model's misspelt name.
      if (result.status !== 'error' || Object.keys(result.usageByModel).length > 0)
        await folder?.write(result, fingerprint, trace);
      own[next.repeat - 1] = result;
      if (!signal.aborted) options.onResult?.(result, { done: ++done, total });
    }
  };
  await Promise.all(Array.from({ length: concurrency }, () => work().catch((error: unknown) => failure.abort(error))));
  failure.signal.throwIfAborted();
  throwIfAborted(options.signal);
  return reportOf(byTask, { agent: name, repeats, resumed });
}
