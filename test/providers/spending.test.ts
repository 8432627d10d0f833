import { Agent, defineTool } from '@terno/core';
import { anthropic } from '@terno/llm-anthropic';
import { openai, openaiCompatible } from '@terno/llm-openai';
import { TernoError } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { serve } from '../support/llm.js';
import { formats } from './formats.js';

const look = defineTool({ name: 'look', description: 'Looks.', input: z.object({}), execute: () => 'Seen.' });
const usage = { inputTokens: 1000, cacheReadTokens: 2000, cacheWriteTokens: 400, outputTokens: 100 };
const step = { calls: [{ name: 'look' }], usage };
const price = { input: 10, output: 50, cacheRead: 1, cacheWrite: 12.5 };
const STEP_COST = 0.022;
const down = { error: new TernoError('provider_error', 'Overloaded.', { retryable: true, retryAfterMs: 0 }) };
const LONG_TASK = 'tern '.repeat(40_000);

describe.each(formats)('usage on $format', ({ connect }) => {
  test('counts an attempt that was aborted, as an estimate', async () => {
    const { target } = await serve([{ fault: 'stall', text: 'Half a reply' }]);
    const controller = new AbortController();
    const onEvent = ({ type }) => type === 'text_delta' && controller.abort();
    const agent = new Agent({ llm: connect(target), onEvent, prices: { [target.model]: price } });
    const run = await agent.run(LONG_TASK, { signal: controller.signal });
    expect([run.stopReason, run.usage.estimated]).toEqual(['aborted', true]);
    expect(run.usage.inputTokens / 50_000).toBeCloseTo(1, 0);
    expect(run.usage.outputTokens).toBeGreaterThan(0);
    expect(run.costUsd).toBeGreaterThan(0.5);
  });

  test('counts an attempt that was cut, beside the one that followed', async () => {
    const { target } = await serve([
      { fault: 'cut_socket', text: 'Half' },
      { text: 'Done.', usage: { inputTokens: 50_000 } },
    ]);
    const run = await new Agent({ llm: connect(target) }).run(LONG_TASK);
    expect(run.usage.inputTokens).toBeGreaterThanOrEqual(100_000);
    expect(run.usage.estimated).toBe(true);
  });

  test('counts nothing for a request that was turned down', async () => {
    const { target } = await serve([
      { fault: 'rate_limit', retryAfterMs: 0 },
      { text: 'Done.', usage },
    ]);
    expect((await new Agent({ llm: connect(target) }).run('Go.')).usage).toEqual({ ...usage, reasoningTokens: 0 });
  });

  test('is on the error of a run that throws', async () => {
    const { target } = await serve([step, { fault: 'quota' }]);
    const agent = new Agent({ llm: connect(target), tools: [look], prices: { [target.model]: price } });
    await expect(agent.run('Go.')).rejects.toMatchObject({
      code: 'quota_exceeded',
      usage,
      usageByModel: { [target.model]: usage },
      costUsd: expect.closeTo(STEP_COST, 9),
    });
  });
});

describe('cost', () => {
  test('is undefined, and not zero, without a price', async () => {
    const run = await new Agent({ llm: scriptedModel([{ text: 'Done.', usage }]) }).run('Go.');
    expect([run.costUsd, run.usageByModel]).toEqual([undefined, { scripted: run.usage }]);
  });

  test('adds up over subagents, runs and conversations', async () => {
    const spawn = { calls: [{ name: 'spawn_agent', input: { prompt: 'Help.', task: 'Look.' } }], usage };
    const llm = scriptedModel([spawn], { fallback: { text: 'Done.', usage } });
    const agent = new Agent({ llm, tools: [look], prices: { scripted: price } });
    const conversation = agent.conversation();
    const costs = [(await conversation.run('Go.')).costUsd, (await conversation.run('More.')).costUsd];
    await agent.run('Other.');
    const steps = [...costs, conversation.costUsd, agent.costUsd].map((cost) => Math.round(cost / STEP_COST));
    expect(steps).toEqual([3, 1, 4, 5]);
  });

  test('stops the run at maxCostUsd', async () => {
    const llm = scriptedModel([], { fallback: step });
    const run = await new Agent({ llm, tools: [look], prices: { scripted: price }, maxCostUsd: 0.05 }).run('Go.');
    expect(run).toMatchObject({
      stopReason: 'limit',
      iterations: 3,
      stopMessage: expect.stringContaining('maxCostUsd (0.05)'),
    });
  });

  test('ends the retries of attempts that break off at maxCostUsd', async () => {
    const llm = scriptedModel([], { fallback: { text: 'Half', ...down } });
    const agent = new Agent({ llm, prices: { scripted: price }, maxCostUsd: 1 });
    await expect(agent.run(LONG_TASK)).rejects.toThrow(/after 2 attempts: the run has used up maxCostUsd/);
  });

  test.each([
    ['the model', {}],
    ['a fallback', { prices: { scripted: price }, fallback: [scriptedModel([], { model: 'spare' })] }],
  ])('a cap with no price for %s says how to give one, before any request', async (_name, options) => {
    const llm = scriptedModel([]);
    await expect(new Agent({ llm, maxCostUsd: 1, ...options }).run('Go.')).rejects.toThrow(/Set `prices` to/);
    expect(llm.requests).toEqual([]);
  });

  test.each([{ m: { input: 1 } }, { m: { input: 1, output: '2' } }, { m: { ...price, cache_read: 1 } }, { m: 3 }, []])(
    'refuses the prices %j',
    (prices) => expect(() => new Agent({ llm: scriptedModel([]), prices })).toThrow(/million tokens/),
  );
});

describe('fallback', () => {
  test('takes over in order, keeps the run, and gives the next run back', async () => {
    const llm = scriptedModel([step, down, down, 'Back.']);
    const second = scriptedModel([down, down], { model: 'second' });
    const third = scriptedModel([step, { text: 'Done.', usage }], { model: 'third' });
    const notices = [];
    const onEvent = (event) => event.type === 'notice' && notices.push(event.message);
    const prices = { scripted: price, third: { input: 0, output: 0 } };
    const conversation = new Agent({
      llm,
      fallback: [second, third],
      tools: [look],
      maxRetries: 1,
      prices,
      onEvent,
    }).conversation();
    const run = await conversation.run('Go.');
    expect(run.trace.flatMap(({ origin }) => origin?.model ?? [])).toEqual(['scripted', 'third', 'third']);
    expect(run.usageByModel).toMatchObject({ scripted: usage, third: { inputTokens: 2000, costUsd: 0 } });
    expect(notices).toEqual([expect.stringMatching(/with second.*Overloaded/), expect.stringMatching(/with third/)]);
    expect((await conversation.run('Again.')).answer).toBe('Back.');
  });

  test('tells the cause once', async () => {
    const told = [];
    const onEvent = (event) => told.push(event.message ?? event.error?.message);
    const fallback = [scriptedModel(['Here.'])];
    await new Agent({ llm: scriptedModel([down]), fallback, maxRetries: 0, onEvent }).run('Go.');
    expect(told.filter((text) => /Overloaded/.test(text))).toHaveLength(1);
  });

  test('does not hide a wrong key', async () => {
    const { target } = await serve([], { apiKey: 'another' });
    const agent = new Agent({ llm: openai(target), fallback: [scriptedModel(['Done.'])] });
    await expect(agent.run('Go.')).rejects.toMatchObject({ code: 'authentication' });
  });

  test('crosses formats in mid run, and back, with signed reasoning intact', async () => {
    const first = await serve([{ reasoning: 'Mine.', ...step }, { fault: 'quota' }, 'Back.']);
    const second = await serve([{ reasoning: 'Spare.', calls: [{ name: 'look', id: 'b' }] }, 'Done.']);
    const fallback = [openaiCompatible({ ...second.target, model: 'spare' })];
    const conversation = new Agent({ llm: anthropic(first.target), fallback, tools: [look] }).conversation();
    expect([(await conversation.run('Go.')).answer, (await conversation.run('Again.')).answer]).toEqual([
      'Done.',
      'Back.',
    ]);
    for (const { mock } of [first, second]) mock.assertDone();
  });
});
