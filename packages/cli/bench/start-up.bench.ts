// The CPU that the terno command spends on starting, as a ratio to `node -e 0`. Option: --rounds N.
import { equal, match } from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { machine, median, printTable, roundsOption } from '../../core/bench/figures.js';
import { startMockProvider } from '../../testing/dist/index.js';

const root = join(import.meta.dirname, '../../..');
execFileSync(process.execPath, [join(root, 'scripts/build.mjs'), '--root'], { stdio: 'inherit' });
const bin = join(root, 'dist/cli/dist/bin.js');
const unbundled = join(import.meta.dirname, '../dist/bin.js');
const COMMANDS = [
  { title: '`node -e 0`', args: ['-e', '0'], prints: /^$/ },
  { title: '`terno --version`', args: [bin, '--version'], prints: /^\d+\.\d+\.\d+/ },
  { title: '`terno --help`', args: [bin, '--help'], prints: /^Usage: terno/ },
  { title: 'A whole `terno ask`', args: [bin, 'ask', 'Say hello.'], prints: /^Hello\.\n$/ },
  { title: 'The same from `@terno/cli`', args: [unbundled, 'ask', 'Say hello.'], prints: /^Hello\.\n$/ },
];

const rounds = roundsOption(11);
const mock = await startMockProvider([], { fallback: 'Hello.' });
const folder = mkdtempSync(join(tmpdir(), 'terno-bench-'));
const [cwd, home] = [join(folder, 'project'), join(folder, 'home')];
for (const each of [cwd, home]) mkdirSync(each);
// Every feature is at its default. Docker is looked for where there is none, so that no engine of the machine is asked.
const env = {
  PATH: process.env.PATH,
  HOME: home,
  DOCKER_HOST: `unix://${join(folder, 'docker.sock')}`,
  TERNO_LLM_PROVIDER: 'openai-compatible',
  TERNO_LLM_BASE_URL: mock.baseURL,
  TERNO_LLM_MODEL: 'mock',
};

async function cpuMsOf({ args, prints }: (typeof COMMANDS)[number]): Promise<number> {
  const child = spawn(process.execPath, ['--require', join(import.meta.dirname, 'report-cpu.cjs'), ...args], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const outputs = Promise.all(child.stdio.slice(1).map((stream) => text(stream as Readable)));
  const [code] = await once(child, 'close');
  const [stdout = '', stderr, reports = ''] = await outputs;
  equal(code, 0, stderr);
  match(stdout, prints);
  return Number.parseFloat(reports);
}

try {
  const samples = COMMANDS.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of COMMANDS.entries()) samples[index]?.push(await cpuMsOf(command));
  }
  const medians = samples.map(median);
  const rows = COMMANDS.map(({ title }, index) => {
    const cpuMs = medians[index] ?? Number.NaN;
    const ratio = cpuMs / (medians[0] ?? Number.NaN);
    return [title, `${cpuMs.toFixed(0)} ms`, ratio.toFixed(2)];
  });
  printTable([['Command', 'CPU', 'Ratio'], ...rows]);
  console.log(`Medians of ${rounds} rounds on ${machine()}.`);
} finally {
  await mock.close();
  rmSync(folder, { recursive: true, force: true });
}
