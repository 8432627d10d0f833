// What the small model gets right, and what reusing the evaluated prefix saves. `--model NAME` measures another.
import { parseArgs } from 'node:util';
import type { LLMResponse, Message, ToolSpec } from '@terno/protocol';
import { local } from '../dist/index.js';

const { values } = parseArgs({ options: { model: { type: 'string' } }, strict: false });
const model = typeof values.model === 'string' ? values.model : 'HuggingFaceTB/SmolLM2-360M-Instruct';

const tool = (name: string, description: string, argument: string): ToolSpec => ({
  name,
  description,
  inputSchema: { type: 'object', properties: { [argument]: { type: 'string' } }, required: [argument] },
});
const tools = [
  tool('read_file', 'Read a text file.', 'path'),
  tool('bash', 'Run a shell command.', 'command'),
  tool('order_status', 'Look up an order by its number.', 'order'),
];
/** Model-labelled: a task, and the call that it needs, if any. */
const tasks: [task: string, name?: string, argument?: string][] = [
  ['Who is the author in book.txt?', 'read_file', 'book.txt'],
  ['Summarise docs/setup.md.', 'read_file', 'docs/setup.md'],
  ['Which port does config.yaml set?', 'read_file', 'config.yaml'],
  ['Run npm test.', 'bash', 'npm test'],
  ['Which git branch am I on?', 'bash', 'git '],
  ['How much disk space is free?', 'bash', 'df'],
  ['Where is order 5512?', 'order_status', '5512'],
  ['Has order 77 shipped?', 'order_status', '77'],
  ['Good morning!'],
  ['What is the largest planet?'],
  ['Translate "cat" into French.'],
  ['What is 6 times 7?'],
];

await using llm = local({ model, threads: 1 });

async function ask(
  text: string,
  withTools: ToolSpec[],
  maxOutputTokens: number,
): Promise<LLMResponse & { ms: number }> {
  const messages: Message[] = [{ role: 'user', content: [{ type: 'text', text }] }];
  const started = performance.now();
  for await (const event of llm.stream({ system: '', messages, tools: withTools, maxOutputTokens })) {
    if (event.type === 'notice') console.log(event.message);
    if (event.type === 'finish') return { ...event.response, ms: performance.now() - started };
  }
  throw new Error('The stream did not finish.');
}

await ask('Hi', [], 1);
const [cold, warm] = [await ask('First question', tools, 1), await ask('Second question', tools, 1)];
console.log(`${model}, one thread`);
console.log(
  `First token: ${cold.ms.toFixed(0)} ms for ${cold.usage.inputTokens} new tokens; ${(cold.ms / warm.ms).toFixed(0)}x sooner with the prefix reused`,
);

const right = { call: 0, none: 0 };
for (const [task, name, argument = ''] of tasks) {
  const call = (await ask(task, tools, 40)).content.find((part) => part.type === 'tool_call');
  if (call?.name === name && JSON.stringify(call?.input ?? '').includes(argument)) right[name ? 'call' : 'none']++;
  else console.log(`  wrong: ${task} -> ${call ? `${call.name} ${JSON.stringify(call.input)}` : 'no call'}`);
}
const needingCalls = tasks.filter(([, name]) => name).length;
console.log(
  `Right call: ${right.call} of ${needingCalls}. Rightly no call: ${right.none} of ${tasks.length - needingCalls}.`,
);
