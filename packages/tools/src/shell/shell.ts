import { once } from 'node:events';
import { closeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { onAbort, throwIfAborted } from '@terno/internal/abort';
import { type ProcessGroup, spawnGroup } from '@terno/internal/process/process-group';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Launch } from '../confine/platform.js';
import { commandEnvironment } from './environment.js';
import type { Job } from './jobs.js';
import { openOutputPipe } from './output-pipe.js';
import { PlainOutput } from './plain-output.js';

/** How long to wait for the end of the output, which a background process may hold open for ever. */
const DRAIN_MS = 100;
/** Runs the command in a shell whose two outputs are one pipe, so that their lines stay in order. */
const LAUNCHER = 'exec bash -c -- "$0" 2>&1';

export interface CommandOptions {
  timeoutMs: number;
  signal: AbortSignal;
  /** Sees each piece of output, and returns true to stop waiting. */
  until?(text: string): boolean;
  /** Whether the command goes on after `until` is met. */
  keepRunning?: boolean;
  /** Gets all the output, also after the call has returned. */
  job: Job;
  /** What confines the command. */
  launch?: Launch;
}

export type Ending = { type: 'exit'; code: number } | { type: 'timeout' } | { type: 'matched' };

export interface Finished {
  /** For the model. */
  output: string;
  /** For a script. Undefined if it is too long. */
  whole?: string;
  ending: Ending;
}

/** Runs commands on this machine, and owns what they leave running. */
export class Shell {
  /** Each with its output. */
  readonly #groups = new Map<ProcessGroup, Socket>();

  constructor(
    private readonly workdir: string,
    private readonly project: string,
    private readonly env?: Record<string, string>,
  ) {}

  async run(command: string, options: CommandOptions): Promise<Finished> {
    throwIfAborted(options.signal);
    const { group, stdout } = await this.#start(command, options);
    const { child } = group;
    const { job } = options;
    job.watch(group, stdout.setEncoding('utf8'));
    const output = new PlainOutput();
    const outcome = deferred<Ending>();
    const drained = deferred<void>();
    let matched: Ending | undefined;
    const collect = (text: string): void => {
      output.append(text);
      if (matched || !options.until?.(text)) return;
      matched = { type: 'matched' };
      outcome.resolve(matched);
    };
    stdout.on('data', collect).on('close', drained.resolve);
    child.once('exit', (code, name) => {
      outcome.resolve({ type: 'exit', code: code ?? 128 + (name ? constants.signals[name] : 0) });
    });
    const timer = setTimeout(outcome.resolve, options.timeoutMs, { type: 'timeout' });
    const release = onAbort(options.signal, () => outcome.resolve({ type: 'timeout' }));
    const ending = await outcome.promise;
    clearTimeout(timer);
    release();

    if (ending.type === 'timeout' || (matched && !options.keepRunning)) await group.end();
    const drainTimer = setTimeout(drained.resolve, DRAIN_MS);
    await drained.promise;
    clearTimeout(drainTimer);
    // On a busy machine the timer can fire with output still unread; one more turn of the loop reads it.
    await setImmediate();
    // What still runs must neither block on a full pipe nor keep this process alive.
    stdout.off('data', collect);
    if (!stdout.destroyed) stdout.unref();
    child.unref();
    throwIfAborted(options.signal);
    const shown = output.end(() => `The job tool reads them, as ${job.name()}`);
    return { output: shown, whole: output.whole, ending: matched ?? ending };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#groups.keys()].map((group) => group.end()));
    for (const stdout of this.#groups.values()) stdout.destroy();
    this.#groups.clear();
  }

  async #start(command: string, { signal, launch }: CommandOptions): Promise<{ group: ProcessGroup; stdout: Socket }> {
    for (const [group, stdout] of this.#groups) {
      if (group.alive() || !stdout.destroyed) continue;
      this.#groups.delete(group);
      await group.end();
    }
    const pipe = await openOutputPipe(this.project);
    let group: ProcessGroup;
    let handles: number[] = [];
    try {
      throwIfAborted(signal);
      handles = launch?.open?.() ?? [];
      const [program = '', ...args] = [
        ...(launch ? [launch.program, ...launch.args] : []),
        ...['bash', '-c', LAUNCHER, command],
      ];
      const output = pipe?.writer ?? 'pipe';
      group = spawnGroup(program, args, {
        cwd: this.workdir,
        env: {
          ...commandEnvironment(this.env),
          ...launch?.env,
          ...(this.env?.PATH && { PATH: this.env.PATH }),
          PWD: this.workdir,
        },
        // What confines the command complains there, if it can't.
        stdio: ['ignore', output, pipe?.writer ?? 'ignore', ...handles],
        reaped: true,
      });
    } finally {
      // With no child to hold it open, this closes the reader too.
      if (pipe) closeSync(pipe.writer);
      for (const handle of handles) closeSync(handle);
    }
    if (group.child.pid === undefined) {
      const [cause] = await once(group.child, 'error');
      const advice = `Check that bash is on the PATH and that ${this.workdir} still exists.`;
      throw new TernoError('missing_dependency', `Can't start bash (${messageOf(cause)}). ${advice}`, { cause });
    }
    const stdout = pipe?.reader ?? (group.child.stdout as Socket);
    this.#groups.set(group, stdout);
    return { group, stdout };
  }
}

function deferred<Value>(): { promise: Promise<Value>; resolve(value: Value): void } {
  let resolve!: (value: Value) => void;
  const promise = new Promise<Value>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
