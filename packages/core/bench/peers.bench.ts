// Client CPU of Terno and its peers, as a ratio to a bare loop on `fetch`. The method is in docs/benchmarks.md.
// Options: --rounds N; --only NAME,NAME (workloads or contenders; the bare loop always runs).
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { machine, median, option, printTable, refuse, roundsOption } from './figures.js';
import { newerNode, PEERS, stage } from './peers/stage.js';
import { startServer } from './peers/start-server.js';

interface Sample {
  cpuMs: number;
  peakMb: number;
}

const CONTENDERS = [
  { name: 'fetch', title: 'Bare `fetch`' },
  { name: 'openai', title: 'Loop on `openai`' },
  { name: 'pi', title: 'pi' },
  { name: 'vercel', title: 'Vercel AI' },
  { name: 'openai-agents', title: 'OpenAI Agents' },
  { name: 'terno', title: 'Terno' },
];
/** Start-up is short and close, so a round `repeats` it. */
const WORKLOADS = [
  { name: 'start', title: 'Process start to first answer', repeats: 3 },
  { name: 'steps', title: '200 steps with 2 KB results' },
  { name: 'deltas', title: '20,000 text deltas' },
  { name: 'argument', title: 'A 200 KB argument in 20-byte pieces' },
  { name: 'agents', title: '500 agents of 5 steps at once' },
];

const rounds = roundsOption(3);
const only = option('only')?.split(',') ?? [];
const names = [...WORKLOADS, ...CONTENDERS].map(({ name }) => name);
if (only.some((name) => !names.includes(name))) refuse(`--only takes some of: ${names.join(',')}`);
const workloads = chosen(WORKLOADS);
const contenders = CONTENDERS.filter((each) => each.name === 'fetch' || chosen(CONTENDERS).includes(each));

const node = newerNode();
if (node) report(await measureAll(node), execFileSync(node, ['--version'], { encoding: 'utf8' }).trim());
else console.log('Skipped: the peers need a newer Node. Run this on Node 24, or set TERNO_TEST_NODE24 to one.');

function chosen<Item extends { name: string }>(items: Item[]): Item[] {
  const named = items.filter(({ name }) => only.includes(name));
  return named.length > 0 ? named : items;
}

/** The samples of each round, under `workload contender`. */
async function measureAll(node: string): Promise<Map<string, Sample[]>> {
  const samples = new Map<string, Sample[]>();
  const folder = stage(node);
  const server = await startServer();
  try {
    for (let round = 0; round < rounds; round++) {
      console.error(`Round ${round + 1} of ${rounds}`);
      const first = round % contenders.length;
      for (const workload of workloads.flatMap((each) => Array.from({ length: each.repeats ?? 1 }, () => each))) {
        for (const { name } of [...contenders.slice(first), ...contenders.slice(0, first)]) {
          // The empty environment keeps keys, proxies and tracing settings from every contender.
          const options = { cwd: folder, env: {}, encoding: 'utf8' } as const;
          const output = execFileSync(node, ['measure.mjs', name, workload.name, server.baseURL], options);
          const key = `${workload.name} ${name}`;
          samples.set(key, [...(samples.get(key) ?? []), JSON.parse(output)]);
        }
      }
    }
    return samples;
  } finally {
    server.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

function report(samples: Map<string, Sample[]>, nodeVersion: string): void {
  const series = (workload: string, contender: string, field: keyof Sample): number[] =>
    samples.get(`${workload} ${contender}`)?.map((sample) => sample[field]) ?? [];

  const rows = workloads.map(({ name: workload, title }) => {
    const bare = series(workload, 'fetch', 'cpuMs');
    const ratios = (name: string): number[] =>
      series(workload, name, 'cpuMs').map((cpuMs, round) => cpuMs / (bare[round] ?? Number.NaN));
    const cells = contenders.map(({ name }) => {
      if (name === 'fetch') return `${median(bare).toFixed(0)} ms`;
      const all = ratios(name);
      if (name !== 'terno') return median(all).toFixed(2);
      return `**${median(all).toFixed(2)}** (${Math.min(...all).toFixed(2)} to ${Math.max(...all).toFixed(2)})`;
    });
    return [title, ...cells];
  });
  if (samples.has('agents fetch')) {
    const peakMb = (name: string): number => median(series('agents', name, 'peakMb'));
    const cells = contenders.map(({ name }) => `${peakMb(name).toFixed(0)} MB`);
    rows.push(['Peak memory of those 500', ...cells]);
  }

  printTable([['Work', ...contenders.map(({ title }) => title)], ...rows]);
  const versions = Object.entries(PEERS).map(([name, version]) => `\`${name}\` ${version}`);
  console.log(
    `Medians of ${rounds} ${rounds === 1 ? 'round' : 'rounds'} on ${machine(nodeVersion)}, with ${versions.join(', ')}.`,
  );
}
