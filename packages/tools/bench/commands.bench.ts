// What a command pays for its snapshots, against `git status`, and for its confinement. Usage: [FILES...]
import { ok, strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PluginContext, ToolContext, ToolReply } from '@terno/protocol';
import { type CodingToolsOptions, codingTools, confinementProblem, undoLastTurn } from '../dist/index.js';

const ROUNDS = 7;
const FILES_PER_FOLDER = 20;
const NO_RULES = { allowsHost: () => false, localPorts: [], hides: () => false, protects: () => false };
const given = process.argv.slice(2).map(Number).filter(Boolean);
const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function shell(options: CodingToolsOptions) {
  const context = { llm: { limits: { contextWindow: 8000 } }, notice: console.log } as unknown as PluginContext;
  const { tools = [], close } = await codingTools(options).setup(context);
  let turn = 0;
  const run = async (command: string): Promise<void> => {
    const scope = { conversationId: 'chat', runId: `${turn++}`, depth: 0, notice: console.log, progress() {} };
    const call = { ...scope, signal: new AbortController().signal } as unknown as ToolContext;
    const reply = await tools.find(({ name }) => name === 'bash')?.execute({ command }, call);
    strictEqual((reply as ToolReply).content, '[exit code 0]');
  };
  return { run, close };
}

async function measure(workdir: string, count: number): Promise<void> {
  const git = (...args: string[]): unknown => execFileSync('git', args, { cwd: workdir, stdio: 'ignore' });
  for (let file = 0; file < count; file++) {
    const index = Math.floor(file / FILES_PER_FOLDER);
    const folder = join(workdir, `p${index % 50}`, `d${index}`);
    if (file % FILES_PER_FOLDER === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `f${file}.js`), `export const value = ${file};\n`);
  }
  // Git reads again each file that is as new as its index.
  await sleep(2000);
  git('init');
  git('-c', 'core.bigFileThreshold=1', 'add', '.');
  git('-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'gc.auto=0', 'commit', '-qm', 'first');

  const undoDir = join(workdir, '.terno', 'undo');
  const problem = await confinementProblem(workdir);
  const [plain, kept, confined] = await Promise.all([
    shell({ workdir }),
    shell({ workdir, undoDir }),
    shell({ workdir, confine: { rules: () => NO_RULES } }),
  ]);
  const change = 'echo more >> p0/d0/f0.js';
  const times: Record<'status' | 'plain' | 'reading' | 'changing' | 'confined', number[]> = {
    status: [],
    plain: [],
    reading: [],
    changing: [],
    confined: [],
  };
  try {
    await plain.run(':');
    const firstKept = await timed(() => kept.run(':'));
    const firstConfined = await timed(() => confined.run(':'));
    for (let round = 0; round < ROUNDS; round++) {
      times.status.push(await timed(() => git('status')));
      times.plain.push(await timed(() => plain.run(':')));
      times.confined.push(await timed(() => confined.run(':')));
      times.changing.push(await timed(() => kept.run(change)));
    }
    for (let round = 0; round < ROUNDS; round++) times.reading.push(await timed(() => kept.run(':')));
    ok((await undoLastTurn({ undoDir, conversationId: 'chat' })).restored.length === 1);

    const status = median(times.status);
    const extra = (name: keyof typeof times): number => median(times[name]) - median(times.plain);
    const ratio = (name: keyof typeof times): string =>
      `${extra(name).toFixed(0)} ms, ratio ${(extra(name) / status).toFixed(1)}`;
    console.log(`${count} files: git status ${status.toFixed(0)} ms`);
    console.log(`  both snapshots of a turn whose command changes nothing: ${ratio('reading')}`);
    console.log(`  both, and the journal, when it changes a file: ${ratio('changing')}`);
    console.log(`  an agent's first: ${firstKept.toFixed(0)} ms, ratio ${(firstKept / status).toFixed(1)}`);
    if (problem) console.log(`  Skipped confinement: ${problem}.`);
    else
      console.log(
        `  confinement: ${extra('confined').toFixed(0)} ms a command; the first ${firstConfined.toFixed(0)} ms`,
      );
  } finally {
    await Promise.all([plain, kept, confined].map(({ close }) => close?.()));
  }
}

for (const count of given.length > 0 ? given : [10_000, 100_000]) {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'terno-bench-')));
  await measure(join(parent, 'project'), count).finally(() => rmSync(parent, { recursive: true, force: true }));
}
