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
import { setImmediate, setTimeout } from 'node:timers/promises';
import { defineTool, type JsonObject, type Message, type Tool } from '@terno/protocol';
import { machine, median, printTable, roundsOption } from '../../core/bench/figures.js';
import { createAgent } from '../../sdk/dist/index.js';
import { scriptedModel } from '../../testing/dist/index.js';

const ROUNDS = roundsOption(5);
/** About what a call adds to a saved conversation. */
const ENTRY = `${'x'.repeat(1200)}\n`;
const BARE_SYNCS = 900;

const root = realpathSync(mkdtempSync(join(tmpdir(), 'terno-script-call-')));
const [workdir, home] = ['project', 'home'].map((name) => join(root, name));
for (const folder of [workdir, home]) mkdirSync(folder);
writeFileSync(join(workdir, '.env'), 'SHOP_API_KEY=k3y-0f-the-shop-4711\n');
writeFileSync(join(workdir, 'rates.csv'), `client,rate\n${'Bolt Works,120\n'.repeat(20)}`);

interface Case {
  label: string;
  name: string;
  calls: number;
  input(): JsonObject;
}

let files = 0;
const LOOK: Case = { label: 'A tool that reads nothing', name: 'look', calls: 900, input: () => ({}) };
const PLAIN: Case[] = [
  LOOK,
  { label: '`read_file`', name: 'read_file', calls: 900, input: () => ({ path: 'rates.csv' }) },
  { label: 'A tool with an effect', name: 'act', calls: 900, input: () => ({}) },
];
const WAIT_MS = 30;
/** These let the process go idle. The last two also parse a command line or make a diff for the gates, whoever calls them. */
const SLOW: Case[] = [
  { label: `A tool with an effect that takes ${WAIT_MS} ms`, name: 'wait', calls: 50, input: () => ({}) },
  { label: '`bash`', name: 'bash', calls: 50, input: () => ({ command: `echo ${files++} > last.txt` }) },
  { label: '`write_file`', name: 'write_file', calls: 50, input: () => ({ path: `${files++}.txt`, content: 'x' }) },
];

/** Milliseconds a call: inside the tool's `execute`, and outside it. */
interface Cost {
  own: number;
  beyond: number;
}

async function timedAgent(saved: boolean) {
  const idle = (name: string, effect: Tool['effect'], execute: Tool['execute']): Tool =>
    defineTool({ name, description: '', input: {}, effect, execute });
  const spent = { ms: 0, calls: 0 };
  const timeTools = idle('time_tools', 'none', (_input, { tools }) => {
    for (const tool of tools.values()) {
      const { execute } = tool;
      const timed: Tool['execute'] = async (input, context) => {
        const start = performance.now();
        const reply = await execute(input, context);
        spent.ms += performance.now() - start;
        spent.calls++;
        return reply;
      };
      Object.assign(tool, { execute: timed });
    }
  });
  let reply: { calls: { name: string; input: JsonObject }[] } | undefined;
  const agent = await createAgent({
    workdir,
    env: { PATH: process.env.PATH, HOME: home },
    llm: scriptedModel(Array.from({ length: 100 * ROUNDS }, (_, at) => (at % 2 === 0 ? () => reply : 'Done.'))),
    // Like a real one, the tool with an effect lets the event loop turn.
    tools: [
      idle('look', 'none', () => 'ok'),
      idle('act', 'external', () => setImmediate('ok')),
      idle('wait', 'external', () => setTimeout(WAIT_MS, 'ok')),
      timeTools,
    ],
    permissions: { allow: ['time_tools', ...[...PLAIN, ...SLOW].map(({ name }) => name)] },
    ...(!saved && { conversations: false }),
    memory: false,
    sandbox: false,
    embedder: false,
  });
  await agent.conversation().call('time_tools', {});

  const costOf = async (calls: number, work: () => Promise<{ trace: readonly Message[] }>): Promise<Cost> => {
    Object.assign(spent, { ms: 0, calls: 0 });
    const start = performance.now();
    const { trace } = await work();
    const all = performance.now() - start;
    const failed = trace.flatMap(({ content }) => content).find((part) => part.type === 'tool_result' && part.isError);
    if (failed || spent.calls !== calls) throw new Error(`${spent.calls} calls ran. ${JSON.stringify(failed)}`);
    return { own: spent.ms / calls, beyond: (all - spent.ms) / calls };
  };
  return {
    byScript({ name, calls, input }: Case): Promise<Cost> {
      const code = `for (const input of ${JSON.stringify(Array.from({ length: calls }, input))}) await tools.${name}(input);`;
      return costOf(calls, () => agent.conversation().call('run_script', { code }));
    },
    byModel({ name, calls, input }: Case): Promise<Cost> {
      reply = { calls: Array.from({ length: calls }, () => ({ name, input: input() })) };
      return costOf(calls, () => agent.run('Go'));
    },
    [Symbol.asyncDispose]: () => agent.close(),
  };
}

async function bareSync(): Promise<Cost> {
  const start = performance.now();
  const file = openSync(join(root, 'bare'), 'a');
  for (let done = 0; done < BARE_SYNCS; done++) {
    writeSync(file, ENTRY);
    fdatasyncSync(file);
  }
  closeSync(file);
  return { own: 0, beyond: (performance.now() - start) / BARE_SYNCS };
}

/** The ways take turns, so that a change in the machine's speed meets them all. */
async function rounds(ways: (() => Promise<Cost>)[], count = ROUNDS): Promise<Cost[][]> {
  const costs = ways.map((): Cost[] => []);
  for (let round = 0; round < count; round++) for (const [at, way] of ways.entries()) costs[at].push(await way());
  return costs;
}

const ms = (costs: Cost[], part: keyof Cost = 'beyond'): string => median(costs.map((cost) => cost[part])).toFixed(2);

try {
  await using unsaved = await timedAgent(false);
  await using saved = await timedAgent(true);
  // The first few thousand calls also pay for loading and compiling.
  const [cold] = await rounds([() => unsaved.byScript(LOOK)], 2);
  const plain = [['Call', "The tool's own", 'Beyond it, conversation not saved', 'Beyond it, saved to files']];
  const syncs: Cost[] = [];
  for (const each of PLAIN) {
    const [without, within, bare] = await rounds([() => unsaved.byScript(each), () => saved.byScript(each), bareSync]);
    plain.push([each.label, ms(without, 'own'), ms(without), ms(within)]);
    syncs.push(...bare);
  }
  const slow = [['Call, saved', "The tool's own", "Beyond it, the model's call", "Beyond it, a script's"]];
  for (const each of SLOW) {
    const [model, script] = await rounds([() => saved.byModel(each), () => saved.byScript(each)]);
    slow.push([each.label, ms(script, 'own'), ms(model), ms(script)]);
  }
  console.log(`${machine()}. Milliseconds a call; the median of ${ROUNDS} rounds.`);
  printTable(plain);
  printTable(slow);
  console.log(`In the first two scripts of a process, the first row's call takes ${ms(cold)} ms.`);
  console.log(`One bare append and sync on this disk takes ${ms(syncs)} ms.`);
} finally {
  rmSync(root, { recursive: true, force: true });
}
