import { readFileSync } from 'node:fs';
import { Agent, defineTool } from '@terno/core';
import { anthropic } from '@terno/llm-anthropic';
import { openaiCompatible } from '@terno/llm-openai';
import { textOf } from '@terno/protocol';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { collect, serve, serveBehind } from '../support/llm.js';
import { formats } from './formats.js';

const TASK = 'Find the word that the terns say, and tell me.';
const prose = (tokens: number) => 'The tern is a sea bird. '.repeat(tokens / 6);
const read = defineTool({
  name: 'read',
  description: 'Reads.',
  input: z.object({ size: z.number() }),
  execute: ({ size }) => prose(size),
});
const reading = (size: number) => ({ calls: [{ name: 'read', input: { size } }] });
const isSummary = ({ system }) => system.startsWith('You summarise');
const ollamaWith = (context_length: number) => (path) =>
  path === '/api/ps' ? { json: { models: [{ name: 'test-model:latest', context_length }] } } : undefined;

test.each([
  [
    'vLLM',
    '/v1/models',
    {
      data: [
        { id: 'other', max_model_len: 1 },
        { id: 'test-model', max_model_len: 9000 },
      ],
    },
  ],
  ['OpenRouter', '/v1/models', { data: [{ id: 'test-model', context_length: 9000 }] }],
  ['Groq', '/v1/models', { data: [{ id: 'test-model', context_window: 9000 }] }],
  ['Together', '/v1/models', [{ id: 'test-model', context_length: 9000 }]],
  [
    'LM Studio',
    '/api/v0/models',
    { data: [{ id: 'test-model', max_context_length: 99_000, loaded_context_length: 9000 }] },
  ],
])("the window is learned from %s's list", async (_name, where, json) => {
  const { target } = await serveBehind((path) => (path === where ? { json } : undefined), ['Hello.']);
  const llm = openaiCompatible(target);
  expect(llm.limits).toMatchObject({ contextWindow: 128_000, windowSource: 'assumed' });
  await collect(llm);
  expect(llm.limits).toMatchObject({ contextWindow: 9000, windowSource: 'server' });
});

test.each([
  [
    'stands against a list',
    (path) => (path === '/v1/models' ? { json: { data: [{ id: 'test-model', context_length: 4096 }] } } : undefined),
    32_000,
    0,
  ],
  ['yields, with a warning, to a server that would drop text', ollamaWith(4096), 4096, 1],
])("the user's window %s", async (_name, server, window, warnings) => {
  const { target } = await serveBehind(server, ['Hello.']);
  const llm = openaiCompatible({ ...target, contextWindow: 32_000 });
  const { events } = await collect(llm, { system: prose(300) });
  expect([llm.limits.contextWindow, events.filter(({ level }) => level === 'warning').length]).toEqual([
    window,
    warnings,
  ]);
});

/** A model on a server that keeps the system prompt and as many of the last messages as fit, and counts what it kept. */
function forgetful(window: number, sizes: number[], charactersPerToken = 4) {
  const left = [...sizes];
  const count = (value) => Math.ceil(JSON.stringify(value).length / charactersPerToken);
  return (request) => {
    const kept = request.messages.map((message) =>
      message.role === 'tool' ? message.content.map(textOf) : textOf(message),
    );
    while (kept.length > 1 && count([request.system, request.tools, kept]) > window) kept.shift();
    const inputTokens = count([request.system, request.tools, kept]);
    const usage = { inputTokens: Math.min(window, inputTokens), outputTokens: 1 };
    if (isSummary(request)) return { text: 'It read some files.', usage };
    if (inputTokens > window || !kept.join().includes(TASK)) return { text: 'What was the task?', usage };
    return left.length > 0 ? { ...reading(left.shift()), usage } : { text: 'Kee-arr.', usage };
  };
}

describe.each(formats)('on $format', ({ connect }) => {
  test('a server that lists no window is found out by its counts, and the run compacts', async () => {
    const { target } = await serveBehind(
      (path) => (path.includes('/models') ? { status: 404, json: {} } : undefined),
      [],
      { fallback: forgetful(4096, [6000]) },
    );
    const llm = connect(target);
    const run = await new Agent({ llm, instructions: prose(1500), tools: [read] }).run(TASK);
    expect([run.answer, llm.limits.contextWindow]).toEqual(['Kee-arr.', 4096]);
  });

  test('a task that is longer than such a window stops the run, and its tokens are counted', async () => {
    const { target } = await serve([], { fallback: forgetful(4096, []) });
    await expect(new Agent({ llm: connect(target) }).run(TASK + prose(9000))).rejects.toMatchObject({
      code: 'context_overflow',
      message: expect.stringMatching(/counted 4096 tokens.*larger context window/),
      usage: { inputTokens: 2 * 4096 },
    });
  });
});

test('a small cut, to a window that the server does not list, stops the run too', async () => {
  const { target } = await serve([], { fallback: forgetful(4096, []) });
  await expect(new Agent({ llm: openaiCompatible(target) }).run(TASK + prose(4500))).rejects.toMatchObject({
    code: 'context_overflow',
    message: expect.stringContaining('counted 4096 tokens'),
  });
});

describe('on a server that lists no window', () => {
  const unlisted = (path) => (path.includes('/models') ? { status: 404, json: {} } : undefined);
  /** Keeps the end of a prompt that is too long, so the task goes first. */
  const clipping = (window, sizes, charactersPerToken) => (request) => {
    const texts = request.messages.map((each) => (each.role === 'tool' ? each.content.map(textOf) : textOf(each)));
    const sent = Math.ceil(JSON.stringify([request.system, request.tools, texts]).length / charactersPerToken);
    const usage = { inputTokens: Math.min(window, sent), outputTokens: 1 };
    if (isSummary(request)) return { text: 'It read some files.', usage };
    if (sent > window) return { text: 'What was the task?', usage };
    return sizes.length > 0 ? { ...reading(sizes.shift()), usage } : { text: 'Kee-arr.', usage };
  };
  const runOn = async (fallback, task = TASK) => {
    const { target } = await serveBehind(unlisted, [], { fallback });
    const llm = openaiCompatible(target);
    const { answer } = await new Agent({ llm, instructions: prose(1200), tools: [read] }).run(task);
    return [answer, llm.limits.contextWindow];
  };

  test.each([
    [4090, [3600], 4],
    [4321, [2400, 1200], 4],
    [4096, [2400], 3],
    [5000, [3000], 3],
    [6144, [2400, 2400], 3.2],
  ])('a cut of a fifth, to %i tokens, is found from the earlier counts', async (window, sizes, characters) => {
    expect(await runOn(clipping(window, sizes, characters))).toEqual(['Kee-arr.', window]);
  });

  test('a cut of a fifth stops a first request', async () => {
    await expect(runOn(clipping(4090, [], 4), TASK + prose(3900))).rejects.toThrow('counted 4090 tokens');
  });

  test('a count that stays the same while the request grows is a cut', async () => {
    const usage = { inputTokens: 3333 };
    const steps = [{ ...reading(6), usage }];
    const fallback = () => steps.shift() ?? { text: 'What was the task?', usage };
    await expect(runOn(fallback)).rejects.toThrow('counted 3333 tokens');
  });

  test('whatever the sizes and the tokenizer, a large window is never taken for a small one', async () => {
    const sizes = fc.array(fc.integer({ min: 6, max: 6000 }), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(sizes, fc.integer({ min: 20, max: 52 }), async (reads, tenths) => {
      expect(await runOn(clipping(128_000, [...reads], tenths / 10))).toEqual(['Kee-arr.', 128_000]);
    });
    await fc.assert(property, { seed: 17, numRuns: 30 });
  });
});

test('whatever the sizes and the tokenizer, a run on a server like Ollama never answers without its task', async () => {
  const outcomes = { answered: 0, stopped: 0 };
  const sizes = fc.array(fc.integer({ min: 6, max: 3000 }), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(
    sizes,
    fc.integer({ min: 0, max: 1500 }),
    fc.integer({ min: 20, max: 50 }),
    async (reads, fixed, tenths) => {
      const { target } = await serveBehind(ollamaWith(2048), [], { fallback: forgetful(2048, reads, tenths / 10) });
      const agent = new Agent({
        llm: openaiCompatible(target),
        instructions: prose(fixed),
        tools: [read],
        maxSubagentDepth: 0,
      });
      const outcome = await agent.run(TASK).then(
        ({ answer }) => answer,
        ({ message }) => message,
      );
      expect(outcome).toMatch(/^Kee-arr\.$|OLLAMA_CONTEXT_LENGTH/);
      outcomes[outcome === 'Kee-arr.' ? 'answered' : 'stopped']++;
    },
  );
  await fc.assert(property, { seed: 17, numRuns: 40, examples: [[[6, 702], 882, 20]] });
  expect(outcomes.answered).toBeGreaterThan(outcomes.stopped);
});

test.each([
  ['spaces', `a${' '.repeat(40_000)}b`, 700],
  ['rules of dashes', `${'-'.repeat(79)}\n`.repeat(500), 1100],
  ['a lockfile', readFileSync(new URL('../../pnpm-lock.yaml', import.meta.url), 'utf8').slice(0, 40_000), 10_000],
])('%s, which cost few tokens, are not taken for truncation', async (_name, text, inputTokens) => {
  const { target } = await serve([{ text: 'Fine.', usage: { inputTokens } }]);
  expect((await new Agent({ llm: openaiCompatible(target) }).run(text)).answer).toBe('Fine.');
});

test('a long result that fits such a server sets off no compaction, then or later', async () => {
  const steps = forgetful(32_768, [5000, 13_000, 60, 60, 60]);
  const { target, bodies } = await serveBehind(ollamaWith(32_768), [], { fallback: steps });
  const run = await new Agent({ llm: openaiCompatible(target), instructions: prose(3000), tools: [read] }).run(TASK);
  expect([run.answer, bodies.length]).toEqual(['Kee-arr.', 6]);
});

test('a window that is raised is taken up', async () => {
  let window = 4096;
  const { target } = await serveBehind((path) => ollamaWith(window)(path), ['One.', 'Two.']);
  const llm = openaiCompatible(target);
  await collect(llm);
  window = 32_768;
  await collect(llm);
  expect(llm.limits.contextWindow).toBe(32_768);
});

test('a count that no window could explain gets one warning', async () => {
  const usage = { inputTokens: 10 };
  const { target } = await serve([
    { ...reading(3000), usage },
    { ...reading(3000), usage },
    { text: 'Done.', usage },
  ]);
  const warnings = [];
  const onEvent = (event) => event.level === 'warning' && warnings.push(event.message);
  const run = await new Agent({ llm: openaiCompatible(target), tools: [read], onEvent }).run(TASK);
  expect([run.answer, warnings]).toEqual(['Done.', [expect.stringContaining('counted 10 tokens')]]);
});

describe('a reply that fills the window', () => {
  const cut = { text: 'They sa', finishReason: 'model_context_window_exceeded' };

  test('is asked for again after a compaction', async () => {
    const { mock, target } = await serve([reading(3000), reading(3000), cut, 'A summary.', 'Kee-arr.']);
    expect((await new Agent({ llm: anthropic(target), tools: [read] }).run(TASK)).answer).toBe('Kee-arr.');
    mock.assertDone();
  });

  test('names the window when there is nothing to compact', async () => {
    const { target } = await serve([cut]);
    expect(await new Agent({ llm: anthropic(target) }).run(TASK)).toMatchObject({
      answer: 'They sa',
      stopReason: 'length',
      stopMessage: expect.stringContaining('context window'),
    });
  });
});
