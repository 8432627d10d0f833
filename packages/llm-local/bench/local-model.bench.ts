// What reusing the evaluated prefix saves. `--model NAME` measures another model; `terno eval` measures skill.
import { parseArgs } from 'node:util';
import type { Message } from '@terno/protocol';
import { local } from '../dist/index.js';

const { values } = parseArgs({ options: { model: { type: 'string' } }, strict: false });
const model = typeof values.model === 'string' ? values.model : 'HuggingFaceTB/SmolLM2-360M-Instruct';
const PREFIX = 'Answer briefly, and say what is unchecked. '.repeat(45);

await using llm = local({ model, threads: 1 });

async function firstToken(system: string, text: string): Promise<{ ms: number; newTokens: number }> {
  const messages: Message[] = [{ role: 'user', content: [{ type: 'text', text }] }];
  const started = process.cpuUsage();
  for await (const event of llm.stream({ system, messages, tools: [], maxOutputTokens: 1 })) {
    if (event.type === 'notice') console.log(event.message);
    if (event.type !== 'finish') continue;
    const { user, system: kernel } = process.cpuUsage(started);
    return { ms: (user + kernel) / 1000, newTokens: event.response.usage.inputTokens };
  }
  throw new Error('The stream did not finish.');
}

await firstToken('', 'Hi');
const cold = await firstToken(PREFIX, 'First question');
const warm = await firstToken(PREFIX, 'Second question');
console.log(`${model}, one thread`);
console.log(
  `First token: ${cold.ms.toFixed(0)} ms of CPU for ${cold.newTokens} new tokens; ${(cold.ms / warm.ms).toFixed(0)}x less with the prefix reused`,
);
