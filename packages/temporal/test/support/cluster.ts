import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client, Connection } from '@temporalio/client';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { connect } from '@terno/temporal';
import { startTemporal } from '../../../../test/support/temporal.js';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export const call = (name, input = {}) => ({ calls: [{ name, input }] });
export const script = (...steps) => JSON.stringify(steps);
export const spawn = (...scripts) => ({
  calls: scripts.map((task) => ({ name: 'spawn_agent', input: { prompt: 'Help', task } })),
});
/** A reply that repeats the last results, to show what the model was told. */
export const report = { report: true };

let bundling: ReturnType<typeof bundleWorkflowCode> | undefined;
export function bundle() {
  bundling ??= bundleWorkflowCode({
    workflowsPath: path('../../dist/workflow.js'),
    logger: new DefaultLogger('ERROR'),
  });
  return bundling;
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

let starting: Promise<Cluster> | undefined;
/** The one that all suites use, each with task queues of its own. */
export function sharedCluster() {
  starting ??= startCluster({ stackTraces: false });
  return starting;
}

export async function stopSharedCluster() {
  await (await starting)?.stop();
}

/** A real server, a client, and a way to start worker processes. */
export async function startCluster({ stackTraces = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'terno-cluster-'));
  const [server, { code }] = await Promise.all([startTemporal(), bundle()]);
  const codePath = join(folder, 'bundle.js');
  // Temporal takes a stack trace for each promise in a workflow, which is about a third of the workflow's CPU time.
  writeFileSync(codePath, stackTraces ? code : code.replace('\n', '\nError.stackTraceLimit = 0;'));
  writeFileSync(join(folder, 'notes'), '');
  const connection = { address: server.address };
  const client = new Client({
    connection: await Connection.connect({ ...connection, channelArgs: { 'grpc.max_receive_message_length': -1 } }),
    identity: 'client',
  });
  const workers = new Map();

  async function kill(pid, signal = 'SIGKILL') {
    const { child, exited } = workers.get(pid);
    workers.delete(pid);
    child.kill(signal);
    return (await exited)[0];
  }
  const killAll = () => Promise.all([...workers.keys()].map((pid) => kill(pid)));
  return {
    client,
    connection,
    codePath,
    kill,
    killAll,
    pids: () => [...workers.keys()],
    agent: (taskQueue) => connect({ client, taskQueue }),
    notes: (what, id) =>
      readFileSync(join(folder, 'notes'), 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line))
        .filter((note) => note.what === what && [note.runId, note.key].includes(id)),
    async addWorker(options, tuning = {}) {
      const temporal = {
        workflowBundle: { codePath },
        identity: 'worker',
        stickyQueueScheduleToStartTimeout: 2000,
        ...tuning,
      };
      const child = fork(path('worker.ts'), [JSON.stringify({ folder, connection, temporal, ...options })], {
        execArgv: ['--import', 'tsx'],
        env: { ...process.env, TSX_TSCONFIG_PATH: path('../../../../tsconfig.base.json') },
      });
      const exited = once(child, 'exit');
      workers.set(child.pid, { child, exited });
      const [message] = await Promise.race([once(child, 'message'), exited]);
      if (message !== 'ready') throw new Error('The worker did not start.');
      return child.pid;
    },
    async stop() {
      await killAll();
      await client.connection.close();
      await server.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function collect(events, onEach = (_event) => {}) {
  const all = [];
  for await (const event of events) {
    all.push(event);
    onEach(event);
  }
  return all;
}

export async function firstOf(run, type) {
  for await (const event of run.events()) if (event.type === type) return event;
  throw new Error(`The run ended with no ${type}.`);
}

/** The histories of a run's executions, first to last. */
export async function historiesOf(client, id) {
  const histories = [];
  let runId = (await client.workflow.getHandle(id).describe()).raw.workflowExecutionInfo.firstRunId;
  while (runId) {
    const handle = client.workflow.getHandle(id, runId);
    const history = await handle.fetchHistory();
    histories.push({ history, bytes: (await handle.describe()).historySize });
    runId = history.events.at(-1).workflowExecutionContinuedAsNewEventAttributes?.newExecutionRunId;
  }
  return histories;
}
