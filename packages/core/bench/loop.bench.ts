// The loop alone, on a model that answers at once: CPU a step as a run grows, and the heap over many runs.
import { equal } from 'node:assert/strict';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { LLMClient, LLMResponse } from '@terno/protocol';
import { z } from 'zod';
import { Agent, defineTool } from '../dist/index.js';
import { machine, median, printTable } from './figures.js';

const STEPS = 2000;
const STRETCH = 200;
const ROUNDS = 15;
const RUNS = 10_000;
const SETTLING_RUNS = 1000;

const result = 'lorem ipsum '.repeat(171);
const usage = { inputTokens: 100, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 10, reasoningTokens: 0 };

/** Calls the tool until its last step. It keeps nothing, unlike a scripted model, which records its requests. */
function modelOf(steps: number): LLMClient {
  return {
    provider: 'bench',
    model: 'instant',
    limits: { contextWindow: 10_000_000 },
    async *stream({ messages }) {
      const step = (messages.length + 1) / 2;
      const call = { type: 'tool_call', id: `call_${step}`, name: 'lookup', input: { text: `${step}` } } as const;
      const response: LLMResponse =
        step < steps
          ? { content: [call], finishReason: 'tool_calls', usage }
          : { content: [{ type: 'text', text: 'done' }], finishReason: 'stop', usage };
      yield { type: 'finish', response };
    },
  };
}

const lookup = defineTool({
  name: 'lookup',
  description: 'Looks a text up.',
  input: z.object({ text: z.string() }),
  execute: ({ text }) => `${text} ${result}`,
});

async function runChecked(agent: Agent, steps: number, signal?: AbortSignal): Promise<void> {
  const { answer, trace } = await agent.run('Go.', { signal });
  const results = trace.flatMap((message) => (message.role === 'tool' ? message.content : []));
  equal(answer, 'done');
  equal(results.filter(({ isError }) => !isError).length, steps - 1);
}

/** CPU milliseconds a step, for each stretch of one long run. */
async function stepCosts(): Promise<number[]> {
  const marks: number[] = [];
  const mark = (): void => {
    const { user, system } = process.cpuUsage();
    marks.push((user + system) / 1000);
  };
  const agent = new Agent({
    llm: modelOf(STEPS + 1),
    tools: [lookup],
    maxIterations: STEPS + 1,
    hooks: { preToolUse: () => ({ decision: 'allow' }) },
    onEvent(event) {
      if (event.type === 'iteration_start' && event.iteration % STRETCH === 1) mark();
    },
  });
  await runChecked(agent, STEPS + 1);
  await agent.close();
  return marks.slice(1).map((at, index) => (at - (marks[index] ?? 0)) / STRETCH);
}

/** The live heap in MB after the first runs and after the rest, on one agent and one signal, as a server has them. */
async function heapSizes(): Promise<number[]> {
  setFlagsFromString('--expose-gc');
  const collect: () => void = runInNewContext('gc');
  const agent = new Agent({ llm: modelOf(3), tools: [lookup] });
  const { signal } = new AbortController();
  const sizes: number[] = [];
  for (const runs of [SETTLING_RUNS, RUNS]) {
    for (let run = 0; run < runs; run++) await runChecked(agent, 3, signal);
    collect();
    sizes.push(process.memoryUsage().heapUsed / 2 ** 20);
  }
  await agent.close();
  return sizes;
}

const [early = 0, late = 0] = await heapSizes();
const rounds: number[][] = [];
for (let round = 0; round < ROUNDS; round++) rounds.push(await stepCosts());
const costAt = (stretch: number): number => median(rounds.map((costs) => costs.at(stretch) ?? Number.NaN));
const [first, last] = [costAt(0), costAt(-1)];
const mean = median(rounds.map((costs) => costs.reduce((sum, cost) => sum + cost) / costs.length));

printTable([
  ['The loop alone', 'Measured'],
  ['A step, over 2,000 steps', `${mean.toFixed(3)} ms`],
  [`The last ${STRETCH} steps against the first`, `${last.toFixed(3)} ms against ${first.toFixed(3)} ms`],
  ['Live heap, before and after 10,000 runs', `${early.toFixed(1)} MB, ${late.toFixed(1)} MB`],
]);
console.log(`Medians of ${ROUNDS} runs on ${machine()}.`);
