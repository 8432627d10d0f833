// What a script's call costs beyond the tool's own work, in an SDK agent with its gates and masking. Options: --rounds 5.
import {
  closeSync,
  fdatasyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  realpathSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineTool, type JsonObject, type Tool, type ToolContext, textOf } from '@terno/protocol';
import { machine, median, printTable, roundsOption } from '../../core/bench/figures.js';
import { createAgent } from '../../sdk/dist/index.js';
import { scriptedModel } from '../../testing/dist/index.js';

const CALLS = 900;
const ROUNDS = roundsOption(5);
/** About the size of a call's entry in a saved conversation. */
const ENTRY = `${'x'.repeat(800)}\n`;

const root = realpathSync(mkdtempSync(join(tmpdir(), 'terno-script-call-')));
const [workdir, home] = ['project', 'home'].map((name) => join(root, name));
for (const folder of [workdir, home]) mkdirSync(folder);
writeFileSync(join(workdir, '.env'), 'SHOP_API_KEY=k3y-0f-the-shop-4711\n');
writeFileSync(join(workdir, 'rates.csv'), `client,rate\n${'Bolt Works,120\n'.repeat(20)}`);

const CASES: { label: string; name: string; input: JsonObject }[] = [
  { label: 'A tool that reads nothing', name: 'look', input: {} },
  { label: '`read_file`', name: 'read_file', input: { path: 'rates.csv' } },
  { label: 'A tool with an effect', name: 'act', input: {} },
];

async function msEach(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / CALLS;
}

function bareSyncs(): void {
  const file = openSync(join(root, 'bare'), 'a');
  for (let done = 0; done < CALLS; done++) {
    writeSync(file, ENTRY);
    fdatasyncSync(file);
  }
  closeSync(file);
}

/** The median cost of each case's call through a script, less that of its `execute` alone. */
async function measure(saved: boolean, count = ROUNDS): Promise<{ beyond: number; own: number }[]> {
  const idle = (name: string, effect: Tool['effect']): Tool =>
    defineTool({ name, description: '', input: {}, effect, execute: () => 'ok' });
  const seen: ToolContext[] = [];
  const spy = defineTool({ ...idle('spy', 'none'), execute: (_input, context) => seen.push(context) });
  await using agent = await createAgent({
    workdir,
    env: { PATH: process.env.PATH, HOME: home },
    llm: scriptedModel([]),
    tools: [idle('look', 'none'), idle('act', 'external'), spy],
    permissions: { allow: ['look', 'act', 'spy'] },
    ...(!saved && { conversations: false }),
    memory: false,
    sandbox: false,
    embedder: false,
  });
  await agent.conversation().call('spy', {});
  const [scope] = seen;
  const figures = [];
  for (const { name, input } of CASES) {
    const tool = scope.tools.get(name);
    const context = { ...scope, scripted: true };
    const code = `let done = 0; for (; done < ${CALLS}; done++) await tools.${name}(${JSON.stringify(input)}); return done;`;
    const directly = async (): Promise<void> => {
      for (let done = 0; done < CALLS; done++) await tool.execute(input, context);
    };
    const byScript = async (): Promise<void> => {
      const { trace } = await agent.conversation().call('run_script', { code });
      const [result] = trace.at(-1).content;
      if (result.type !== 'tool_result' || textOf(result) !== String(CALLS)) throw new Error(JSON.stringify(result));
    };
    const rounds: { own: number; all: number }[] = [];
    for (let round = 0; round < count; round++)
      rounds.push({ own: await msEach(directly), all: await msEach(byScript) });
    figures.push({
      beyond: median(rounds.map(({ own, all }) => all - own)),
      own: median(rounds.map(({ own }) => own)),
    });
  }
  return figures;
}

try {
  // The first few thousand calls also pay for loading and compiling.
  const [cold] = await measure(false, 2);
  const [unsaved, saved] = [await measure(false), await measure(true)];
  const syncs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) syncs.push(await msEach(bareSyncs));
  console.log(`${machine()}. Milliseconds a call, in a script of ${CALLS}; the median of ${ROUNDS} rounds.`);
  printTable([
    ['Call', "The tool's own", 'Beyond it, conversation not saved', 'Beyond it, saved to files'],
    ...CASES.map(({ label }, at) => [
      label,
      ...[unsaved[at].own, unsaved[at].beyond, saved[at].beyond].map((ms) => ms.toFixed(2)),
    ]),
  ]);
  console.log(`In the first two scripts of a process, the first row's call takes ${cold.beyond.toFixed(2)} ms.`);
  console.log(`One bare append and sync on this disk takes ${median(syncs).toFixed(2)} ms.`);
} finally {
  rmSync(root, { recursive: true, force: true });
}
