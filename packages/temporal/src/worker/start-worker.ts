import type { NativeConnectionOptions, Worker, WorkerOptions } from '@temporalio/worker';
import { type Executor, TernoError } from '@terno/protocol';
import { z } from 'zod';
import { loadWorkerSdk, parse, unreachable } from '../sdk.js';
import { workflowsPath } from '../workflows-path.js';
import { createActivities } from './activities.js';
import { LIVE_INTERVAL_MS } from './activity-scope.js';

/** The built-in tools that use a worker's files, its sandbox or its memory. */
const BUILT_IN_PINNED = [
  'read_file',
  'write_file',
  'edit_file',
  'glob',
  'grep',
  'bash',
  'monitor',
  'run_python',
  'export_file',
  'save_routine',
  'task_create',
  'task_get',
  'task_list',
  'task_update',
];

export interface AgentWorkerOptions {
  /** An `Agent`, the same on each worker of the queue. It stays yours to close. */
  agent: { executor(): Promise<Executor> };
  taskQueue: string;
  /** Default: `localhost:7233`, without TLS. */
  connection?: NativeConnectionOptions;
  namespace?: string;
  /** Your tools whose calls, within one conversation, must all reach one worker. The built-in file, shell, Python and task tools always do. */
  pinnedTools?: readonly string[];
  /** Names this worker's own task queue. Keep it across restarts if its files last. Default: random. */
  workerId?: string;
  /** Model and tool calls at once, on each of its two queues. A `temporal.tuner` replaces it. Default: 200. */
  maxConcurrentCalls?: number;
  /** How long a call may go without a heartbeat until its worker counts as lost. Default: 30,000. */
  lostAfterMs?: number;
  /** How long a pinned call waits for its worker. Default: 300,000. */
  pinnedWaitMs?: number;
  /** How long calls under way have to finish when the worker closes. Default: 25,000. */
  shutdownGraceMs?: number;
  /** Passed to Temporal's `Worker.create`: a prebuilt `workflowBundle`, a `dataConverter`, your own activities. */
  temporal?: Partial<Omit<WorkerOptions, 'connection' | 'namespace' | 'taskQueue'>>;
}

export interface AgentWorker extends AsyncDisposable {
  /** Settles when the worker has stopped: by `close`, by SIGINT or SIGTERM (which Temporal's runtime handles), or by a fatal error. */
  readonly stopped: Promise<void>;
  /** Takes no more work, and waits for the calls under way. Idempotent. */
  close(): Promise<void>;
}

const optionsSchema = z.strictObject({
  agent: z.custom<AgentWorkerOptions['agent']>(
    (agent) => typeof (agent as AgentWorkerOptions['agent'])?.executor === 'function',
    'must be an Agent',
  ),
  taskQueue: z.string().min(1).max(200),
  connection: z
    .custom<NativeConnectionOptions>((value) => typeof value === 'object', 'must be such as { address }')
    .optional(),
  namespace: z.string().min(1).optional(),
  pinnedTools: z.array(z.string()).default([]),
  workerId: z
    .string()
    .min(1)
    .max(200)
    .default(() => crypto.randomUUID()),
  maxConcurrentCalls: z.int().min(1).default(200),
  lostAfterMs: z.int().min(1000).default(30_000),
  pinnedWaitMs: z.int().min(1000).default(300_000),
  shutdownGraceMs: z.int().min(0).default(25_000),
  temporal: z.custom<NonNullable<AgentWorkerOptions['temporal']>>().default({}),
});

/** Serves the runs of one agent. Start as many as you need, on any machines. */
export async function startWorker(given: AgentWorkerOptions): Promise<AgentWorker> {
  const options = parse(optionsSchema, given, 'configuration', 'options for startWorker');
  const { taskQueue, namespace, lostAfterMs, pinnedWaitMs, temporal } = options;
  const [sdk, { Context }] = await loadWorkerSdk();
  const executor = await options.agent.executor();
  await checkPinned(executor, options.pinnedTools);
  const ownQueue = `${taskQueue}@${options.workerId}`;
  const settings = { pinnedTools: [...BUILT_IN_PINNED, ...options.pinnedTools], lostAfterMs, pinnedWaitMs };
  const activities = createActivities({ executor, settings, ownQueue, currentContext: () => Context.current() });

  const connection = await sdk.NativeConnection.connect(options.connection).catch((cause: unknown) => {
    throw unreachable(options.connection?.address, cause);
  });
  const { workflowBundle, workflowsPath: ownPath = workflowsPath(), ...rest } = temporal;
  const shared: WorkerOptions = {
    // Temporal refuses a number of slots beside a tuner.
    ...(!rest.tuner && { maxConcurrentActivityTaskExecutions: options.maxConcurrentCalls }),
    maxHeartbeatThrottleInterval: LIVE_INTERVAL_MS,
    shutdownGraceTime: options.shutdownGraceMs,
    ...rest,
    connection,
    namespace,
    taskQueue,
    activities: { ...temporal.activities, ...activities },
  };
  const workers: Worker[] = [];
  const running: Promise<void>[] = [];
  const shutDown = (): void => {
    for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
  };
  const stop = async (): Promise<void> => {
    shutDown();
    await Promise.allSettled(running);
    await connection.close();
  };
  try {
    for (const each of [{ taskQueue: ownQueue }, workflowBundle ? { workflowBundle } : { workflowsPath: ownPath }]) {
      const worker = await sdk.Worker.create({ ...shared, ...each });
      workers.push(worker);
      running.push(worker.run());
      running.at(-1)?.catch(shutDown);
    }
  } catch (cause) {
    await stop();
    throw new TernoError('configuration', `The Temporal worker did not start: ${(cause as Error).message}`, { cause });
  }

  const stopped = Promise.all(running)
    .then(() => {})
    .finally(stop);
  const close = async (): Promise<void> => {
    shutDown();
    await stopped;
  };
  return { stopped, close, [Symbol.asyncDispose]: close };
}

/** A misspelt name would scatter a tool's calls over the workers in silence. */
async function checkPinned(executor: Executor, names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  const ignore = (): void => {};
  const { traits } = await executor.describe(undefined, {
    conversationId: '',
    runId: '',
    agent: 'main',
    depth: 0,
    context: undefined,
    iterations: 0,
    signal: new AbortController().signal,
    emit: ignore,
    notice: ignore,
    budget: { spend: ignore, left: () => ({ tokens: 0, iterations: 0 }) },
  });
  const unknown = names.find((name) => !Object.hasOwn(traits, name));
  if (unknown === undefined) return;
  throw new TernoError(
    'configuration',
    `pinnedTools names ${unknown}, but the agent's tools are: ${Object.keys(traits).join(', ') || '(none)'}.`,
  );
}
