import { existsSync } from 'node:fs';
import { basename, join, parse, relative } from 'node:path';
import { counted, dollars } from '@terno/internal/messages/wording';
import { totalTokens } from '@terno/internal/model/usage';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { headOf, printable } from '@terno/internal/text';
import {
  type EvalCounts,
  type EvalOptions,
  type EvalReport,
  type EvalResult,
  loadEvalTasks,
  predictSweBench,
  runEval,
} from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { print, printJson, printTable } from '../output/print.js';
import { oneLine } from '../output/rows.js';
import { agentToEvaluate } from './eval-agent.js';

export interface EvalFlags {
  out?: string;
  repeats?: number;
  concurrency?: number;
  timeout?: number;
  only?: string[];
  agent?: string;
  name?: string;
  keep?: boolean;
}

type RunOptions = Omit<EvalOptions, 'tasks'> & { outDir: string };

export async function evaluateTasks(context: CommandContext, file: string, flags: EvalFlags): Promise<number> {
  const tasks = await loadEvalTasks(file);
  return evaluate(context, file, flags, (options) => runEval({ ...options, tasks }));
}

export function predictInstances(
  context: CommandContext,
  file: string,
  flags: EvalFlags & { repos: string },
): Promise<number> {
  return evaluate(context, file, flags, (options) =>
    predictSweBench({ ...options, instances: file, repos: flags.repos }),
  );
}

async function evaluate(
  context: CommandContext,
  file: string,
  flags: EvalFlags,
  run: (options: RunOptions) => Promise<EvalReport & { predictions?: string[] }>,
): Promise<number> {
  const agent = await agentToEvaluate(context, flags.agent);
  const outDir = flags.out ?? (await newFolder(context, file));
  const resume = (): void => context.notice(`To go on from here, run the same command with --out ${outDir}`, 'warning');
  const report = await run({
    agent,
    outDir,
    name: flags.name ?? (flags.agent && typeof agent === 'function' ? basename(flags.agent) : undefined),
    only: flags.only,
    repeats: flags.repeats,
    concurrency: flags.concurrency,
    timeoutSeconds: flags.timeout,
    keepFolders: flags.keep,
    signal: context.signal,
    onResult: (result, { done, total }) => context.notice(`[${done}/${total}] ${lineOf(result)}`),
  }).catch((error: unknown) => {
    if (!flags.out && existsSync(outDir)) resume();
    throw error;
  });
  if (context.flags.json) printJson({ ...report, outDir });
  else {
    if (!context.flags.quiet) printTasks(report);
    for (const line of summaryOf(report)) print(line);
    for (const path of report.predictions ?? []) print(printable(`Predictions: ${path}`));
    print(printable(`Results: ${outDir}`));
  }
  if (report.errors > 0) resume();
  return report.failed + report.errors > 0 ? EXIT.failed : EXIT.done;
}

/** A new one for each run, so that results from before a change to the agent are never taken for new ones. */
async function newFolder(context: CommandContext, file: string): Promise<string> {
  const runs = join((await context.config()).project.stateDir, 'evals');
  await createStateFolder(runs);
  return relative('.', join(runs, `${parse(file).name}-${new Date().toISOString().replace(/[-:.Z]/g, '')}`));
}

const shortReason = (reason = ''): string => headOf(oneLine(reason), 120);
const tokensOf = ({ usage }: EvalCounts): string =>
  `${usage.estimated ? '~' : ''}${totalTokens(usage).toLocaleString('en')}`;

function lineOf({ id, status, reason, workdir }: EvalResult): string {
  const parts = [
    `${id}: ${status === 'unchecked' ? 'done' : status}.`,
    shortReason(reason),
    workdir && `In ${workdir}`,
  ];
  return parts.filter(Boolean).join(' ');
}

function printTasks({ tasks, results, passed, failed }: EvalReport): void {
  const problems = new Map(results.filter(({ reason }) => reason).map(({ id, reason }) => [id, reason]));
  printTable([
    ['task', passed + failed > 0 ? 'passed' : 'done', 'tokens', 'cost', ''],
    ...tasks.map((task) => [
      task.id,
      `${task.passed + task.unchecked}/${task.attempts}`,
      tokensOf(task),
      task.costUsd === undefined ? '-' : dollars(task.costUsd),
      shortReason(problems.get(task.id)),
    ]),
  ]);
  print('');
}

function summaryOf(report: EvalReport): string[] {
  const { attempts, passed, failed, errors, unchecked, tasks, repeats, resumed, costUsd } = report;
  const judged = passed + failed > 0;
  const always = tasks.filter((task) => task.passed === repeats).length;
  const ever = tasks.filter((task) => task.passed > 0).length;
  return [
    judged &&
      `Passed ${passed} of ${counted(attempts, 'attempt')} (${Number(((100 * passed) / attempts).toFixed(1))}%).`,
    judged &&
      repeats > 1 &&
      `Of ${counted(tasks.length, 'task')}, ${always} passed every time and ${ever} at least once.`,
    unchecked > 0 && `Finished ${unchecked} of ${counted(attempts, 'attempt')}, not scored.`,
    errors > 0 && `${counted(errors, 'attempt')} ended in an error, and could not be judged.`,
    resumed > 0 && `${counted(resumed, 'result')} came from an earlier run.`,
    `${tokensOf(report)} tokens, ${costUsd === undefined ? 'cost unknown' : dollars(costUsd)}.`,
  ].filter((line) => line !== false);
}
