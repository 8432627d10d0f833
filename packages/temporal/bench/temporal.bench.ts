// 200 runs at once, on one worker process and on two, with a scripted model that answers at once.
import { readFileSync } from 'node:fs';
import { availableParallelism, loadavg } from 'node:os';
import { temporalProgram } from '../../../test/support/temporal.js';
import { type Cluster, call, historiesOf, script, startCluster } from '../test/support/cluster.js';

const RUNS = 200;
const TOOL_CALLS = 2;
const LONG_RUN_STEPS = 50;
/** The tests shorten this wait, but a busy worker that misses it has to replay the run. */
const TEMPORAL_DEFAULTS = { stickyQueueScheduleToStartTimeout: undefined };
const task = (calls: number): string => script({ ...call('pay'), times: calls }, { text: 'Paid' });

/** A process's CPU time and peak memory, where Linux tells them. */
function usageOf(pid: number): { cpuMs: number; peakMiB: number } {
  if (process.platform !== 'linux') return { cpuMs: Number.NaN, peakMiB: Number.NaN };
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ').slice(11, 13) ?? [];
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return { cpuMs: (Number(user) + Number(system)) * 10, peakMiB: Math.round(Number(peak) / 1024) };
}

async function measure(cluster: Cluster, workers: number): Promise<number> {
  const taskQueue = `bench-${workers}`;
  try {
    await Promise.all(Array.from({ length: workers }, () => cluster.addWorker({ taskQueue }, TEMPORAL_DEFAULTS)));
    const agent = await cluster.agent(taskQueue);
    const timed = async (calls: number): Promise<{ id: string; ms: number }> => {
      const start = performance.now();
      const run = await agent.start(task(calls));
      const { answer } = await run.result();
      if (answer !== 'Paid') throw new Error(`Run ${run.id} answered "${answer}".`);
      return { id: run.id, ms: performance.now() - start };
    };
    await Promise.all(Array.from({ length: 8 }, () => timed(1)));

    const cpuMs = (): number => cluster.pids().reduce((sum, pid) => sum + usageOf(pid).cpuMs, 0);
    const [cpuBefore, start] = [cpuMs(), performance.now()];
    const runs = await Promise.all(Array.from({ length: RUNS }, () => timed(TOOL_CALLS)));
    const seconds = (performance.now() - start) / 1000;
    const cpuPerRun = (cpuMs() - cpuBefore) / RUNS;
    const wrong = runs.filter(({ id }) => cluster.notes('pay', id).length !== TOOL_CALLS).length;
    if (wrong > 0) process.exitCode = 1;
    const median = runs.map(({ ms }) => ms).sort((a, b) => a - b)[RUNS / 2] ?? 0;
    const peaks = cluster.pids().map((pid) => usageOf(pid).peakMiB);
    console.log(
      `${workers} worker(s): ${RUNS} runs in ${seconds.toFixed(1)} s (${(RUNS / seconds).toFixed(1)} a second, median ${(median / 1000).toFixed(1)} s), ` +
        `${cpuPerRun.toFixed(0)} ms of worker CPU a run, peak ${peaks.join(' and ')} MiB, ${wrong} with an effect lost or repeated`,
    );

    const long = await timed(LONG_RUN_STEPS - 1);
    const [first] = await historiesOf(cluster.client, long.id);
    const perStep = (total = 0): string => (total / LONG_RUN_STEPS).toFixed(0);
    console.log(
      `  one run alone, for each step: ${perStep(long.ms)} ms, ${perStep(first?.history.events?.length)} history events, ${perStep(first?.bytes)} bytes`,
    );
    return seconds;
  } finally {
    await cluster.killAll();
  }
}

if (temporalProgram) {
  console.log(
    `Each run: ${TOOL_CALLS + 1} model calls, ${TOOL_CALLS} tool calls. Server, workers and client share ${availableParallelism()} cores.`,
  );
  const cluster = await startCluster();
  try {
    const one = await measure(cluster, 1);
    const two = await measure(cluster, 2);
    console.log(
      `Two workers have ${(one / two).toFixed(2)} times the throughput of one. Load average: ${loadavg()[0]?.toFixed(1)}.`,
    );
  } finally {
    await cluster.stop();
  }
} else
  console.log('Skipped: the Temporal CLI was not found. Put `temporal` on PATH, or run: bash .ci/setup/temporal.sh');
