import { Agent, textOf } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { calls, resultsIn, tool } from './support.js';

afterEach(() => vi.useRealTimers());

const remindersIn = (trace) => trace.filter((message) => message.content[0].source === 'loop').map(textOf);
const runWith = (tools, steps, options = {}) =>
  new Agent({ llm: scriptedModel(steps, { fallback: 'Done' }), tools, ...options }).run('Go');

describe('going in circles', () => {
  test('one successful call that is repeated is told so once, and then stuck', async () => {
    const run = await runWith([tool('list', () => 'a.txt')], Array(200).fill(calls('list')));
    expect(run).toMatchObject({ stopReason: 'stuck', iterations: 21, stopMessage: expect.stringContaining('list') });
    expect(remindersIn(run.trace)).toEqual([expect.stringContaining('repeating')]);
  });

  test('so is a circle of several steps', async () => {
    const tools = [
      tool('apply', () => 'ok'),
      tool('test', () => ({ content: 'failed', isError: true })),
      tool('revert', () => 'ok'),
    ];
    const steps = Array(60)
      .fill([calls('apply'), calls('test'), calls('revert')])
      .flat();
    expect(await runWith(tools, steps)).toMatchObject({ stopReason: 'stuck', iterations: 23 });
  });

  test('so is a call whose results differ only in their timings', async () => {
    let turn = 10;
    const check = tool('check', () => `3 passed\nStart at 11:20:${turn++}\nDuration 1.${turn}s (setup ${turn}ms)`);
    expect(await runWith([check], Array(40).fill(calls('check')))).toMatchObject({
      stopReason: 'stuck',
      iterations: 21,
    });
  });

  test('so is a call whose results differ only in a process, a seed or an address', async () => {
    let n = 100_000;
    const check = tool('check', () => `(node:${n++}) Randomized with seed ${n}\n<Cart at 0x7f${n}> PID: ${n}`);
    expect((await runWith([check], Array(40).fill(calls('check')))).stopReason).toBe('stuck');
  });

  test('polling whose result changes is left alone', async () => {
    let percent = 0;
    const run = await runWith([tool('status', () => `${percent++}%`)], Array(100).fill(calls('status')));
    expect([run.stopReason, remindersIn(run.trace)]).toEqual(['done', []]);
  });

  test('polling that waits goes on while nothing changes', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const status = tool('status', () => void vi.setSystemTime(Date.now() + 5000));
    expect((await runWith([status], Array(100).fill(calls('status')))).stopReason).toBe('done');
  });

  test('a slow call that is repeated ends too', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const build = tool('build', () => void vi.setSystemTime(Date.now() + 60_000));
    expect((await runWith([build], Array(200).fill(calls('build')))).stopReason).toBe('stuck');
  });

  test('the same check after each new change is not a circle', async () => {
    const steps = Array.from({ length: 50 }, (_, line) => [calls({ name: 'edit', input: { line } }), calls('test')]);
    const run = await runWith([tool('edit', () => 'ok'), tool('test', () => 'passed')], steps.flat());
    expect([run.stopReason, remindersIn(run.trace)]).toEqual(['done', []]);
  });
});

describe('an endless reply', () => {
  const endless = (event) => ({
    provider: 'test',
    model: 'endless',
    limits: { contextWindow: 200_000 },
    async *stream() {
      for (let count = 1; ; count++) yield event(count);
    },
  });
  const words = 'and so on '.repeat(10);

  test.each([
    ['text', () => ({ type: 'text_delta', text: words })],
    ['reasoning', () => ({ type: 'reasoning_delta', text: words })],
    ['arguments', (count) => ({ type: 'heartbeat', argumentLength: count * 100 })],
  ])('of %s stops at maxTokens', async (_, event) => {
    const run = await new Agent({ llm: endless(event), maxTokens: 10_000 }).run('Go');
    expect(run.stopReason).toBe('limit');
    expect(run.usage.outputTokens).toBeGreaterThan(10_000);
    expect(run.usage.outputTokens).toBeLessThan(12_000);
  });

  test('stops with no limit set, and keeps its text', async () => {
    const run = await new Agent({ llm: endless(() => ({ type: 'text_delta', text: words })) }).run('Go');
    expect(run).toMatchObject({ stopReason: 'length', answer: expect.stringMatching(/^and so on/) });
  });
});

describe('arguments', () => {
  const input = z.object({
    name: z.string(),
    path: z.string().min(1).optional(),
    note: z.string().optional(),
    offset: z.int().optional(),
    items: z.array(z.object({ label: z.string(), size: z.int().optional() })).optional(),
  });
  const replyTo = async (given, extra = {}) => {
    const echo = tool('echo', (value) => value, { input, effect: 'none', ...extra });
    return textOf(resultsIn((await runWith([echo], [calls({ name: 'echo', input: given })])).trace)[0]);
  };

  test.each([
    [{ name: 'a', workdir: 'pkg' }, /no argument named workdir\. Its arguments are: name, path/],
    [{ name: 'a', items: [{ label: 'x', colour: 'red' }] }, /no argument named items\.0\.colour/],
    [{ name: null }, /invalid arguments.*name/],
  ])('%j is refused by name', async (given, message) => {
    expect(await replyTo(given)).toMatch(message);
  });

  test('null or "" for an optional argument is taken as unset, unless it is a valid value', async () => {
    const given = { name: '', path: '', note: '', offset: null, items: [{ label: 'x', size: null }], other: null };
    expect(JSON.parse(await replyTo(given))).toEqual({ name: '', note: '', items: [{ label: 'x' }] });
  });

  test('for a tool with effects, an empty text that it refuses stays refused', async () => {
    expect(await replyTo({ name: 'a', path: '' }, { effect: 'external' })).toMatch(/invalid arguments.*path/);
  });

  test('a plain JSON Schema takes null as unset too', async () => {
    const schema = { type: 'object', properties: { limit: { type: 'integer' } } };
    expect(await replyTo({ limit: null }, { input: schema })).toBe('{}');
  });

  test('nesting 100,000 deep is refused, and the run goes on', async () => {
    const deep = `{"name":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
    expect(await replyTo(deep)).toMatch(/nested over 100 deep/);
  });
});

test('execute gets the preview that was approved, not the one made on resume', async () => {
  let version = 0;
  const seen = [];
  const deploy = tool('deploy', (_, { preview, approved }) => void seen.push([preview.memo, approved]), {
    preview: () => ({ memo: { version: ++version } }),
  });
  const agentFor = (steps, decision) =>
    new Agent({ llm: scriptedModel(steps), tools: [deploy], hooks: { preToolUse: () => ({ decision }) } });
  const { state, approvals } = await agentFor([calls('deploy')], 'pause').run('Go');
  const waiting = await agentFor([], 'pause').conversation({ state }).resume();
  await agentFor(['Done'], 'pause')
    .conversation({ state: waiting.state })
    .resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } });
  await agentFor([calls('deploy'), 'Done'], 'allow').run('Go');
  expect(seen).toEqual([
    [{ version: 1 }, true],
    [{ version: 4 }, false],
  ]);
});
