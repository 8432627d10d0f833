import { Agent, defineTool } from '@terno/core';
import { openaiCompatible } from '@terno/llm-openai';
import { textOf } from '@terno/protocol';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { serve, sse } from '../support/llm.js';
import { formats } from './formats.js';

const write = (text = 'a') => ({ name: 'write', input: { text } });
const lastResults = (mock) =>
  mock.requests
    .at(-1)
    .request.messages.findLast(({ role }) => role === 'tool')
    .content.map(textOf);
const hasResult = ({ messages }) => messages.some(({ role }) => role === 'tool');

async function setUp(connect, steps, { mock: mockOptions, execute = () => 'Written.', ...options } = {}) {
  const { mock, target } = await serve(steps, mockOptions);
  const ran: string[] = [];
  const events = [];
  const tool = defineTool({
    name: 'write',
    description: 'Writes.',
    input: z.object({ text: z.string(), overwrite: z.boolean().optional() }),
    execute({ text }, context) {
      ran.push(text);
      return execute(text, context);
    },
  });
  const agent = new Agent({
    llm: connect(target),
    instructions: 'Work.',
    tools: [tool],
    onEvent: (event) => events.push(event),
    ...options,
  });
  onTestFinished(() => agent.close());
  return { agent, mock, target, ran, eventsOf: (type) => events.filter((event) => event.type === type) };
}

const picture = {
  type: 'image',
  mediaType: 'image/png',
  data: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
};
const picturesIn = ({ messages }) => JSON.stringify(messages).split(picture.data).length - 1;

describe.each(formats)('an agent on $format', ({ connect, keyVariable }) => {
  test('shows the model a failed result that holds an image', async () => {
    const execute = () => ({ content: [{ type: 'text', text: 'No such button.' }, picture], isError: true });
    const { agent, mock } = await setUp(connect, [{ calls: [write()] }, 'Done.'], { execute });
    expect((await agent.run('Go')).answer).toBe('Done.');
    expect(lastResults(mock)[0]).toContain('Error: No such button.');
    expect(picturesIn(mock.requests[1].request)).toBe(1);
  });

  test('compacts when its images are more than a request may hold', async () => {
    const body = JSON.stringify({ error: { message: 'Too much media: 0 document pages + 7 images > 6' } });
    let calls = 0;
    const fallback = (request) => {
      if (picturesIn(request) > 6) return { raw: { status: 400, body } };
      return request.tools.length > 0 && calls < 8 ? { calls: [write(`${calls++}`)] } : 'Done.';
    };
    const { agent, eventsOf } = await setUp(connect, [], {
      mock: { fallback },
      execute: () => ({ content: [picture] }),
    });
    expect((await agent.run('Go')).answer).toBe('Done.');
    expect(eventsOf('compaction')).toMatchObject([{ reason: 'overflow' }]);
  });

  test('offers a tool whose input is a union, with a tuple in it, and still validates the original', async () => {
    const input = z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('move'), to: z.tuple([z.number(), z.number()]) }).meta({ id: 'Move' }),
      z.object({ kind: z.literal('say'), text: z.string() }),
    ]);
    const tools = [defineTool({ name: 'act', description: 'Acts.', input, execute: ({ kind }) => `Did ${kind}.` })];
    const calls = [{ kind: 'move', to: [1, 2] }, { kind: 'say' }].map((given) => ({ name: 'act', input: given }));
    const { agent, mock } = await setUp(connect, [{ calls }, 'Done.'], { tools });
    expect((await agent.run('Go')).answer).toBe('Done.');
    expect(mock.requests[0].request.tools.find(({ name }) => name === 'act')).toMatchObject({
      description: 'Acts.\n\nGive one of these sets of arguments: (kind, to) or (kind, text).',
      inputSchema: {
        properties: { kind: { anyOf: [{ const: 'move' }, { const: 'say' }] }, to: { maxItems: 2 }, text: {} },
        required: ['kind'],
      },
    });
    expect(lastResults(mock)).toEqual(['Did move.', expect.stringContaining('text:')]);
  });

  test.each([
    ['rate_limit', 'rate_limited'],
    ['overloaded', 'provider_error'],
    ['error_event', 'provider_error'],
    ['cut_socket', 'stream_interrupted'],
    ['early_end', 'stream_interrupted'],
  ])('recovers from %s, with no call or text doubled', async (fault, code) => {
    const calling = { reasoning: 'Hm.', calls: [write()] };
    const steps = [{ ...calling, fault, retryAfterMs: 3 }, calling, { text: 'All done.', fault }, 'All done.'];
    const { agent, mock, ran, eventsOf } = await setUp(connect, steps);
    expect(await agent.run('Go')).toMatchObject({ answer: 'All done.', stopReason: 'done', iterations: 2 });
    expect(ran).toEqual(['a']);
    expect(eventsOf('retry').map(({ error }) => error.code)).toEqual([code, code]);
    if (fault === 'rate_limit') expect(eventsOf('retry')[0].delayMs).toBe(3);
    const kept = eventsOf('text_delta').filter(({ attempt }) => attempt === 2);
    expect(kept.map(({ text }) => text).join('')).toBe('All done.');
    mock.assertDone();
  });

  test('recovers from a stall', async () => {
    // A slow machine may add stalls of its own, so the replies follow from the request.
    const fallback = (request) => (hasResult(request) ? 'Done.' : { calls: [write()] });
    const { agent, ran, eventsOf } = await setUp(connect, [{ calls: [write()], fault: 'stall' }], {
      mock: { fallback },
      idleTimeoutMs: 800,
    });
    expect([(await agent.run('Go')).answer, ran]).toEqual(['Done.', ['a']]);
    expect(eventsOf('retry')[0].error.code).toBe('stream_stalled');
  });

  test('gives up after a bounded number of attempts', async () => {
    const { agent, mock } = await setUp(connect, [], { mock: { fallback: { fault: 'overloaded' } }, maxRetries: 2 });
    await expect(agent.run('Go')).rejects.toMatchObject({ code: 'provider_error' });
    expect(mock.requests).toHaveLength(3);
  });

  test.each([
    ['authentication', { apiKey: 'another' }, keyVariable],
    ['model_not_found', { models: [] }, '--model, TERNO_LLM_MODEL'],
    ['quota_exceeded', { fallback: { fault: 'quota' } }, keyVariable],
  ])('does not retry %s, and names the setting', async (code, options, setting) => {
    const { agent, mock } = await setUp(connect, [], { mock: options });
    await expect(agent.run('Go')).rejects.toMatchObject({ code, message: expect.stringContaining(setting) });
    expect(mock.requests).toHaveLength(1);
  });

  test.each([
    ['one reply that brings 50 large results', 1, 50],
    ['results that outgrow the window step by step', 12, 2],
  ])('compacts inside the run after %s', async (_name, turns, width) => {
    let turn = 0;
    const fallback = ({ tools }) => {
      if (tools.length === 0) return 'A summary.';
      if (++turn > turns) return 'Done.';
      return {
        reasoning: 'More.',
        text: 'Writing.',
        calls: Array.from({ length: width }, (_, n) => write(`${turn}.${n}`)),
      };
    };
    const execute = () => '😀 word '.repeat(900);
    const { agent, mock, ran, eventsOf } = await setUp(connect, [], {
      mock: { fallback, contextWindow: 16_000 },
      execute,
    });
    expect((await agent.run('The exact task')).answer).toBe('Done.');
    expect([ran.length, new Set(ran).size]).toEqual([turns * width, turns * width]);
    expect(eventsOf('compaction')).not.toEqual([]);
    expect(textOf(mock.requests.at(-1).request.messages[0])).toContain('The exact task');
    mock.assertDone();
  });

  test.each([
    ['cut off', { name: 'write', input: '{"text": "rm -r' }, 'length', /cut off/],
    ['not JSON', { name: 'write', input: "{text: 'a'}" }, 'tool_calls', /not valid JSON/],
    ['of the wrong type', { name: 'write', input: { text: 'a', overwrite: 'false' } }, 'tool_calls', /overwrite/],
    ['for an unknown tool', { name: 'functions.writ' }, 'tool_calls', /write/],
  ])('answers arguments that are %s with an error, and runs nothing', async (_name, call, finishReason, told) => {
    const { agent, mock, ran } = await setUp(connect, [{ reasoning: 'Hm.', calls: [call], finishReason }, 'Sorry.']);
    expect([(await agent.run('Go')).answer, ran, lastResults(mock)]).toEqual([
      'Sorry.',
      [],
      [expect.stringMatching(told)],
    ]);
  });

  test('runs again after an abort during the first of two calls', async () => {
    const controller = new AbortController();
    const execute = () => new Promise((resolve) => controller.abort() ?? resolve('Late.'));
    const { agent, mock, ran } = await setUp(
      connect,
      [{ reasoning: 'Hm.', calls: [write('a'), write('b')] }, 'Back.'],
      { execute },
    );
    const chat = agent.conversation();
    expect((await chat.run('Go', { signal: controller.signal })).stopReason).toBe('aborted');
    expect([(await chat.run('Again')).answer, ran, lastResults(mock).length]).toEqual(['Back.', ['a'], 2]);
  });

  test('runs calls that come with finish reason stop, or with an id used before', async () => {
    const reply = (text) => ({ reasoning: 'Hm.', calls: [{ ...write(text), id: 'call_0' }], finishReason: 'stop' });
    const { agent, ran } = await setUp(connect, [reply('a'), reply('b'), 'Done.']);
    expect([(await agent.run('Go')).answer, ran]).toEqual(['Done.', ['a', 'b']]);
  });

  test.each(formats)('leaves its reasoning behind on a switch to another model on $format', async (next) => {
    const steps = [
      { reasoning: 'Private.', calls: [{ ...write(), id: 'call_a' }] },
      { reasoning: 'Private.', text: 'One.' },
      'Two.',
    ];
    const { agent, mock, target } = await setUp(connect, steps);
    const { state } = await agent.run('Go');
    const chat = agent.conversation({
      state: JSON.parse(JSON.stringify(state)),
      llm: next.connect({ ...target, model: 'next' }),
    });
    expect((await chat.run('More')).answer).toBe('Two.');
    expect(mock.requests.map(({ body }) => JSON.stringify(body).includes('Private'))).toEqual([false, true, false]);
  });

  test('keeps signed reasoning valid through saving and loading', async () => {
    const { agent, mock, target } = await setUp(connect, [{ reasoning: 'Private.', calls: [write()] }, 'One.', 'Two.']);
    const state = JSON.parse(JSON.stringify((await agent.run('Go')).state));
    expect((await agent.conversation({ state, llm: connect(target) }).run('More')).answer).toBe('Two.');
    expect(JSON.stringify(mock.requests[2].body)).toContain('Private');
  });

  test('sends no empty block for an empty reply, an empty result or a lone image', async () => {
    const steps = [{ text: '' }, { text: '\n\n', calls: [write('')] }, 'Done.'];
    const { agent, mock } = await setUp(connect, steps, { execute: (text) => text });
    expect((await agent.run([{ type: 'image', mediaType: 'image/png', data: 'AAAA' }])).answer).toBe('Done.');
    mock.assertDone();
  });

  test('sends well-formed text when an emoji is cut', async () => {
    const execute = (text) => (text === 'half' ? '😀'.slice(0, 1) : `${text}${'😀'.repeat(100_000)}`);
    const { agent } = await setUp(connect, [{ calls: [write('half'), write(''), write('a')] }, 'Done.'], { execute });
    expect((await agent.run('Go')).answer).toBe('Done.');
  });

  test('stops on the same failing call, and says why', async () => {
    const execute = () => Promise.reject(new Error('Disk full'));
    const { agent } = await setUp(connect, [], { mock: { fallback: { calls: [write()] } }, execute });
    expect(await agent.run('Go')).toMatchObject({ stopReason: 'stuck', stopMessage: expect.stringContaining('write') });
  });

  test("counts a subagent's tokens", async () => {
    const usage = { inputTokens: 10, cacheReadTokens: 100, outputTokens: 1 };
    const spawn = { name: 'spawn_agent', input: { prompt: 'Help.', task: 'Write.' } };
    const steps = [{ calls: [spawn] }, { calls: [write()] }, { text: 'Written.' }, { text: 'Done.' }];
    const { agent } = await setUp(
      connect,
      steps.map((step) => ({ ...step, usage })),
    );
    expect((await agent.run('Go')).usage).toMatchObject({ inputTokens: 40, cacheReadTokens: 400, outputTokens: 4 });
  });

  test('gives typed output after a call, and runs no call of a refusal', async () => {
    const steps = [
      { calls: [write()] },
      '{"count":1}',
      { text: 'No.', calls: [write('b')], finishReason: 'refusal' },
      'Fine.',
    ];
    const { agent, ran } = await setUp(connect, steps);
    const chat = agent.conversation();
    expect((await chat.run('Go', { output: z.object({ count: z.int().min(1) }) })).output).toEqual({ count: 1 });
    expect((await chat.run('Again')).stopReason).toBe('refused');
    expect([(await chat.run('Else')).answer, ran]).toEqual(['Fine.', ['a']]);
  });
});

test('a paused turn goes back to Anthropic as it is', async () => {
  const { agent, mock } = await setUp(formats[0].connect, [
    { reasoning: 'Hm.', text: 'Searching.', finishReason: 'continue' },
    'Found.',
  ]);
  expect((await agent.run('Go')).answer).toBe('Found.');
  expect(mock.requests[1].request.messages.at(-1).role).toBe('assistant');
});

test('calls that share index 0, or lack an index or an id, each run once', async () => {
  const piece = (call) => ({ choices: [{ delta: { tool_calls: [call] } }] });
  const whole = (text) => ({ name: 'write', arguments: JSON.stringify({ text }) });
  const body = sse(
    piece({ index: 0, id: 'x', function: whole('a') }),
    piece({ index: 0, id: 'y', function: { name: 'write', arguments: '{"text":' } }),
    piece({ index: 0, id: '', function: { arguments: '"b"}' } }),
    piece({ function: whole('c') }),
    { choices: [{ delta: {}, finish_reason: 'stop' }] },
  );
  const { agent, ran } = await setUp(openaiCompatible, [{ raw: { body } }, 'Done.']);
  expect([(await agent.run('Go')).answer, ran]).toEqual(['Done.', ['a', 'b', 'c']]);
});
