import { abortable, onAbort, throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { type ExecutionOptions, type ExecutionResult, type Sandbox, TernoError } from '@terno/protocol';
import pLimit from 'p-limit';
import { z } from 'zod';
import { Channel, type KernelConnection } from './channel.js';
import { type Job, type Outcome, prepareJob, runJob, toResult } from './execution.js';
import { download, upload } from './transfer.js';

export interface KernelBackend extends Pick<Sandbox, 'isolation' | 'description'> {
  /** Starts a kernel: on first use, and again if it has ended. The signal aborts when the sandbox closes. */
  start(signal: AbortSignal): Promise<KernelConnection>;
  /** Asked before each use of a running kernel. A sentence is the reason to start another first, and goes to the model. */
  whyRestart?(): Promise<string | undefined>;
}

export type KernelSandbox = Required<Omit<Sandbox, 'description' | 'forUser'>> &
  Pick<Sandbox, 'description'> &
  AsyncDisposable;

const channelVersion = 1;
const startDeadlineMs = 60_000;
const closePatienceMs = 15_000;
const notebookSentence = "The last expression's value and any matplotlib figures are returned.";
const totalLoss = 'The sandbox was restarted, and its files are gone too.';

/** Makes a sandbox with every optional ability from a way to start the kernel. Python calls run in order. */
export function kernelSandbox(backend: KernelBackend): KernelSandbox {
  const lifetime = new AbortController();
  let current: Channel | undefined;
  let starting: Promise<Channel> | undefined;
  let closing: Promise<void> | undefined;
  const queue = pLimit(1);
  let untoldLoss: string | undefined;

  function checkOpen(): void {
    if (lifetime.signal.aborted) throw new TernoError('closed', 'The sandbox is closed. Make a new one.');
  }

  async function start(reason?: string): Promise<Channel> {
    if (current) untoldLoss = reason ? `${reason} ${totalLoss}` : totalLoss;
    await discard();
    checkOpen();
    const channel = new Channel(await backend.start(lifetime.signal));
    const release = onAbort(lifetime.signal, () => void channel.close().catch(() => {}));
    try {
      await greet(channel);
      current = channel;
      return channel;
    } catch (error) {
      await channel.close();
      throw error;
    } finally {
      release();
    }
  }

  async function discard(): Promise<void> {
    const old = current;
    current = undefined;
    await old?.close();
  }

  async function connect(signal?: AbortSignal): Promise<Channel> {
    checkOpen();
    throwIfAborted(signal);
    const asked = current;
    const reason = asked && backend.whyRestart ? await backend.whyRestart() : undefined;
    if (current && !current.failure && !(reason && current === asked)) return current;
    starting ??= start(reason).finally(() => {
      starting = undefined;
    });
    return abortable(starting, signal);
  }

  async function runCell(job: Job, signal?: AbortSignal): Promise<Outcome> {
    const channel = await connect(signal);
    const outcome = await runJob(channel, job, signal);
    if (channel.failure?.code === 'sandbox_stopped' && current === channel) {
      untoldLoss = totalLoss;
      await discard();
    }
    const loss = untoldLoss ?? outcome.loss;
    // Nobody reads the result of an aborted call, so the next call tells.
    untoldLoss = signal?.aborted ? loss : undefined;
    return { ...outcome, loss };
  }

  function close(): Promise<void> {
    lifetime.abort();
    closing ??= settleStart().then(discard);
    return closing;
  }

  /** A start that hangs must not hang `close` too. If its kernel does arrive, `start` closes it. */
  async function settleStart(): Promise<void> {
    if (starting) await abortable(starting, AbortSignal.timeout(closePatienceMs)).catch(() => {});
  }

  return {
    isolation: backend.isolation,
    description: [notebookSentence, backend.description].filter(Boolean).join(' '),
    stateful: true,
    async runPython(code: string, options: ExecutionOptions = {}): Promise<ExecutionResult> {
      const job = prepareJob('python', code, options);
      const turn = queue(() => runCell(job, options.signal));
      return toResult(await abortable(turn, options.signal));
    },
    async exec(command: string, options: ExecutionOptions = {}): Promise<ExecutionResult> {
      const job = prepareJob('shell', command, options);
      const channel = await connect(options.signal);
      return toResult(await abortable(runJob(channel, job, options.signal), options.signal));
    },
    readFile: async (path, { signal } = {}) => download(await connect(signal), path, signal),
    writeFile: async (path, data, { signal } = {}) => upload(await connect(signal), path, data, signal),
    close,
    [Symbol.asyncDispose]: close,
  };
}

async function greet(channel: Channel): Promise<void> {
  const { version } = await channel
    .request({ type: 'hello' }, z.object({ version: z.number() }), { deadlineMs: startDeadlineMs })
    .catch((cause: unknown) => {
      if (cause instanceof TernoError && cause.code === 'closed') throw cause;
      const message = `${messageOf(cause)} It never started: check that it has Python 3.8 or later.`;
      throw new TernoError('sandbox_unavailable', message, { cause });
    });
  if (version !== channelVersion)
    throw new TernoError(
      'unsupported_version',
      'Another version of Terno started this sandbox. Remove it, or use that version.',
    );
}
