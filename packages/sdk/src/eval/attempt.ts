import { cp, mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { abortable, throwIfAborted } from '@terno/internal/abort';
import { addSpending, emptyUsage, spendingOf, type Total } from '@terno/internal/model/usage';
import { secretDetector } from '@terno/internal/secrets/detector';
import { maskText } from '@terno/internal/secrets/mask';
import { secretsIn } from '@terno/internal/secrets/variables';
import { messageOf } from '@terno/internal/text';
import type { Message } from '@terno/protocol';
import { projectAt } from '../config/project.js';
import { projectSecrets } from '../config/project-secrets.js';
import type { AgentSource, EvalAgentFactory } from './agents.js';
import { answerProblem } from './answer.js';
import type { EvalResult } from './results.js';
import { TaskShell } from './shell.js';
import type { EvalFolder, EvalTask, EvalVerdict } from './task.js';

export interface AttemptOptions {
  task: EvalTask;
  repeat: number;
  createAgent: EvalAgentFactory;
  secrets?: AgentSource['secrets'];
  timeoutSeconds: number;
  keepFolder?: boolean;
  /** For the attempt's new folder, unless one of that name is still there. */
  folderName?: string;
  /** By earlier tries. */
  spent?: Total;
  signal: AbortSignal;
}

export interface Attempt {
  result: EvalResult;
  trace: Message[];
  /** What was thrown, when the status is `error`. */
  error?: unknown;
}

/** Sets a fresh folder up, runs an agent in it and judges it. Each of the three has `timeoutSeconds`. */
export async function attemptTask(options: AttemptOptions): Promise<Attempt> {
  const { task, repeat, timeoutSeconds, signal } = options;
  const began = performance.now();
  const base = await realpath(await freshFolder(options.folderName));
  const workdir = join(base, 'work');
  const answerFile = join(base, 'answer.txt');
  const shell = new TaskShell({ TERNO_EVAL_DIR: resolve(task.dir ?? '.'), TERNO_EVAL_ANSWER: answerFile });
  const total: Total = { usage: emptyUsage() };
  addSpending(total, options.spent ?? {});
  const result: EvalResult = {
    id: task.id,
    repeat,
    status: 'error',
    answer: '',
    iterations: 0,
    seconds: 0,
    ...spendingOf(total),
  };
  const attempt: Attempt = { result, trace: [] };

  /** `late` stands in for the value of work that fails because its time is up. */
  const inTime = async <Value>(work: (folder: EvalFolder) => Promise<Value>, late: () => Value): Promise<Value> => {
    const clock = new AbortController();
    const timer = setTimeout(() => clock.abort(), timeoutSeconds * 1000);
    try {
      return await work({ workdir, signal: AbortSignal.any([signal, clock.signal]) });
    } catch (error) {
      if (signal.aborted || !clock.signal.aborted) throw error;
      return late();
    } finally {
      clearTimeout(timer);
    }
  };
  const tooLong = (what: string): string => `${what} took over ${timeoutSeconds} s.`;
  const giveUp = (what: string) => (): never => {
    throw new Error(tooLong(what));
  };

  try {
    await inTime((folder) => prepare(task, folder, shell), giveUp('The setup'));
    const agent = await options.createAgent({ task, repeat, workdir });
    let answer: string;
    let stopMessage: string | undefined;
    try {
      const run = await inTime(({ signal }) => agent.run(task.prompt, { signal }), giveUp('The agent'));
      Object.assign(result, { answer: run.answer, stopReason: run.stopReason, iterations: run.iterations });
      attempt.trace = run.trace;
      stopMessage = run.stopMessage;
      answer = agent.reveal?.(run.answer) ?? run.answer;
    } finally {
      await agent.close();
      addSpending(total, { usage: agent.usage, usageByModel: agent.usageByModel });
    }
    throwIfAborted(signal);
    const { collect } = task;
    if (collect)
      result.output = await inTime(
        (folder) => abortable(Promise.resolve(collect(folder)), folder.signal),
        giveUp('Collecting the output'),
      );
    await writeFile(answerFile, answer);

    const timedOut = result.stopReason === 'aborted';
    if (timedOut) stopMessage = tooLong('The agent');
    if ([task.equals, task.contains, task.matches, task.check].every((each) => each === undefined))
      Object.assign(result, { status: 'unchecked', reason: stopMessage });
    else {
      const { passed, reason }: EvalVerdict = timedOut
        ? { passed: false }
        : await inTime(
            (folder) => judge(task, { ...folder, answer }, shell),
            () => ({ passed: false, reason: tooLong('The check') }),
          );
      result.status = passed ? 'passed' : 'failed';
      result.reason = [stopMessage, reason].filter(Boolean).join(' ') || undefined;
    }
  } catch (error) {
    attempt.error = error;
    result.reason = signal.aborted ? 'Interrupted.' : messageOf(error);
  } finally {
    await shell.close();
    if (result.reason) result.reason = await masked(result.reason, workdir, options);
    const remove = (): Promise<boolean> =>
      rm(base, { recursive: true, force: true, maxRetries: 3 }).then(
        () => true,
        () => false,
      );
    if (options.keepFolder || !(await remove())) result.workdir = workdir;
  }
  const seconds = Math.round(performance.now() - began) / 1000;
  return { ...attempt, result: { ...result, costUsd: undefined, ...spendingOf(total), seconds } };
}

/** Outside any project, so that no tool finds a repository, instructions or answers above it. */
function freshFolder(name: string | undefined): Promise<string> {
  const unique = (): Promise<string> => mkdtemp(join(tmpdir(), 'terno-eval-'));
  if (name === undefined) return unique();
  const path = join(tmpdir(), `terno-eval-${name}`);
  return mkdir(path, { mode: 0o700 }).then(() => path, unique);
}

/** A reason quotes what a setup or a check printed, and reports get shared. */
async function masked(reason: string, workdir: string, { secrets }: AttemptOptions): Promise<string> {
  const known = [...secretsIn(process.env), ...((await secrets?.()) ?? [])];
  const detector = secretDetector(
    known,
    projectSecrets(projectAt(workdir), () => {}),
  );
  await detector.refresh();
  return maskText(reason, detector);
}

async function prepare(task: EvalTask, folder: EvalFolder, shell: TaskShell): Promise<void> {
  const { workdir, signal } = folder;
  const source = task.folder && (await realpath(resolve(task.dir ?? '.', task.folder)));
  // Unless links are copied as they are, a relative one is made to point back into the original.
  await (source ? cp(source, workdir, { recursive: true, verbatimSymlinks: true }) : mkdir(workdir));
  for (const [path, text] of Object.entries(task.files ?? {})) {
    await mkdir(dirname(join(workdir, path)), { recursive: true });
    await rm(join(workdir, path), { force: true });
    await writeFile(join(workdir, path), text);
  }
  if (typeof task.setup === 'function') await abortable(Promise.resolve(task.setup(folder)), signal);
  else if (task.setup !== undefined) {
    const failure = await shell.failureOf(task.setup, folder);
    if (failure) throw new Error(`The setup ${failure}`);
  }
}

async function judge(task: EvalTask, done: EvalFolder & { answer: string }, shell: TaskShell): Promise<EvalVerdict> {
  const reason = answerProblem(task, done.answer);
  if (reason || task.check === undefined) return { passed: !reason, reason };
  if (typeof task.check === 'string') {
    const failure = await shell.failureOf(task.check, done);
    return { passed: !failure, reason: failure && `The check ${failure}` };
  }
  const verdict = await abortable(Promise.resolve(task.check(done)), done.signal);
  if (typeof verdict === 'boolean') return { passed: verdict, reason: verdict ? undefined : 'The check said no.' };
  if (typeof verdict?.passed === 'boolean') return verdict;
  throw new Error('The check must return true, false or { passed, reason }.');
}
