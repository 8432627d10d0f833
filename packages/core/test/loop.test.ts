import { Agent, defineTool, TernoError, textOf } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { calls, resultsIn, tool, untilAborted } from './support.js';

describe('a run', () => {
  test('calls a tool, answers, and sums usage', async () => {
    const usage = { inputTokens: 10, cacheReadTokens: 5, cacheWriteTokens: 1, outputTokens: 4, reasoningTokens: 2 };
    const llm = scriptedModel([
      { ...calls({ name: 'weather', input: { city: 'Oslo' } }), usage },
      { text: 'Cold.', usage },
    ]);
    const weather = defineTool({
      name: 'weather',
      description: '',
      input: z.object({ city: z.string() }),
      execute: ({ city }) => ({ city, degrees: -3 }),
    });
    const events = [];
    await using agent = new Agent({
      llm,
      instructions: 'Be brief.',
      tools: [weather],
      onEvent: (event) => events.push(event),
    });
    const run = await agent.ask('Weather?');

    expect(run).toMatchObject({ answer: 'Cold.', iterations: 2, stopReason: 'done' });
    expect(run.usage).toEqual({
      inputTokens: 20,
      cacheReadTokens: 10,
      cacheWriteTokens: 2,
      outputTokens: 8,
      reasoningTokens: 4,
    });
    expect(agent.usage).toEqual(run.usage);
    expect(textOf(resultsIn(run.trace)[0])).toBe('{"city":"Oslo","degrees":-3}');
    expect(llm.requests[0].system).toBe('Be brief.');
    expect(events.map(({ type }) => type).filter((type) => type !== 'text_delta')).toEqual([
      'iteration_start',
      'turn_end',
      'tool_call',
      'tool_result',
      'iteration_start',
      'turn_end',
      'run_end',
    ]);
    expect(new Set(events.map((event) => event.agent))).toEqual(new Set(['main']));
  });

  test('starts afresh each time, also many at once on one signal', async () => {
    const warned = vi.spyOn(process, 'emitWarning');
    const agent = new Agent({ llm: scriptedModel([], { fallback: ({ messages }) => messages.map(textOf).join() }) });
    const { signal } = new AbortController();
    const tasks = Array.from({ length: 30 }, (_, index) => `task ${index}`);
    const runs = await Promise.all(tasks.map((task) => agent.run(task, { signal })));
    expect(runs.map((run) => run.answer)).toEqual(tasks);
    expect(warned).not.toHaveBeenCalled();
  });

  test.each([
    ['length', 'length'],
    ['refusal', 'refused'],
    ['a_new_reason', 'length'],
  ])('a reply that ends by %s is not done', async (finishReason, stopReason) => {
    const run = await new Agent({ llm: scriptedModel([{ text: 'Well', finishReason }]) }).run('Go');
    expect(run).toMatchObject({ answer: 'Well', stopReason });
  });

  test('the calls of a refused reply get results, and do not run', async () => {
    const execute = vi.fn();
    const run = await new Agent({
      llm: scriptedModel([{ ...calls('act'), finishReason: 'refusal' }]),
      tools: [tool('act', execute)],
    }).run('Go');
    expect(execute).not.toHaveBeenCalled();
    expect(textOf(resultsIn(run.trace)[0])).toMatch(/Not run/);
  });

  test('a paused turn is sent back as it is', async () => {
    const llm = scriptedModel([{ text: 'Searching', finishReason: 'continue' }, 'Found']);
    expect((await new Agent({ llm }).run('Go')).answer).toBe('Found');
    expect(llm.requests[1].messages.at(-1).role).toBe('assistant');
  });

  test('an empty reply is left out and asked for again, within a bound', async () => {
    const run = await new Agent({ llm: scriptedModel([{ reasoning: 'Hm' }, 'Here']) }).run('Go');
    expect(run.trace.filter(({ role }) => role === 'assistant').map(textOf)).toEqual(['Here']);
    expect((await new Agent({ llm: scriptedModel([], { fallback: ' ' }) }).run('Go')).stopReason).toBe('stuck');
  });

  test('an image needs no text; nothing at all, or an oversized image, is refused', async () => {
    const image = { type: 'image', mediaType: 'image/png', data: 'aGk=' };
    const llm = scriptedModel(['A dot']);
    const agent = new Agent({ llm });
    await agent.run([{ type: 'text', text: '' }, image]);
    expect(llm.requests[0].messages[0].content).toEqual([image]);
    await expect(agent.run('  ')).rejects.toMatchObject({ code: 'invalid_input' });
    await expect(agent.run([{ ...image, data: 'a'.repeat(6e6) }])).rejects.toThrow(/over 5 MB/);
  });

  test('attachments that nothing reads are an error, not a silent loss', async () => {
    await expect(new Agent({ llm: scriptedModel([]) }).run('Go', { attachments: ['a.pdf'] })).rejects.toThrow(
      /attachments\(\)/,
    );
  });
});

describe('calls', () => {
  test('overlap where they may, and the rest keep their order', async () => {
    const log = [];
    const step = (name) => async () => {
      log.push(`${name}+`);
      await new Promise(setImmediate);
      log.push(`${name}-`);
      return name;
    };
    const tools = [tool('read', step('read'), { effect: 'none' }), tool('write', step('write'))];
    const run = await new Agent({
      llm: scriptedModel([calls('read', 'read', 'write', 'write', 'read'), 'ok']),
      tools,
    }).run('Go');
    expect(log.join(' ')).toBe('read+ read+ read- read- write+ write- write+ write- read+ read-');
    expect(resultsIn(run.trace).map(textOf)).toEqual(['read', 'read', 'write', 'write', 'read']);
  });

  const jsonSchema = { type: 'object', properties: { overwrite: { type: 'boolean' } } };
  test.each([
    ['an unknown tool', { name: 'wrte', input: {} }, /no tool named wrte.*write/],
    ['a wrong type', { name: 'write', input: { overwrite: 'false' } }, /overwrite.*boolean/],
    ['a wrong type under JSON Schema', { name: 'plain', input: { overwrite: 'false' } }, /overwrite.*boolean/],
    ['broken JSON', { name: 'write', input: '{"overwrite": tr' }, /Not run.*JSON/],
  ])('%s gets an error that the model can act on', async (_, call, expected) => {
    const execute = vi.fn();
    const tools = [
      tool('write', execute, { input: z.object({ overwrite: z.boolean().optional() }) }),
      tool('plain', execute, { input: jsonSchema }),
    ];
    const run = await new Agent({ llm: scriptedModel([calls(call), 'ok']), tools }).run('Go');
    expect(resultsIn(run.trace)[0].isError).toBe(true);
    expect(textOf(resultsIn(run.trace)[0])).toMatch(expected);
    expect(execute).not.toHaveBeenCalled();
  });

  test.each([
    ['nothing', undefined, '(no output)'],
    ['a big integer', { id: 2n ** 62n }, '{"id":"4611686018427387904"}'],
    ['data with a content field', { title: 'T', content: 'C' }, '{"title":"T","content":"C"}'],
    ['a reply', { content: 'C', display: { type: 'text', text: 'D' } }, 'C'],
    ['half a character', 'a\ud83d', 'a\ufffd'],
    [
      'an image that no provider takes',
      { content: [{ type: 'image', mediaType: 'image/bmp', data: 'aa' }] },
      '[Left out: an image must be JPEG, PNG, GIF or WebP, not image/bmp.]',
    ],
  ])('a tool may return %s', async (_, output, expected) => {
    const run = await new Agent({ llm: scriptedModel([calls('get'), 'ok']), tools: [tool('get', () => output)] }).run(
      'Go',
    );
    expect(textOf(resultsIn(run.trace)[0])).toBe(expected);
  });

  test('a huge result is cut between whole characters', async () => {
    const run = await new Agent({
      llm: scriptedModel([calls('get'), 'ok']),
      tools: [tool('get', () => `a${'😀'.repeat(300_000)}b`)],
    }).run('Go');
    expect(textOf(resultsIn(run.trace)[0])).toMatch(/^a(😀)+\n\[.*left out.*\]\n(😀)+b$/u);
  });

  test('a tool cannot change the transcript through its input', async () => {
    const meddle = tool('meddle', (input) => input.list.push(2), { input: { type: 'object' } });
    const run = await new Agent({
      llm: scriptedModel([calls({ name: 'meddle', input: { list: [1] } }), 'ok']),
      tools: [meddle],
    }).run('Go');
    expect(run.trace[1].content[0].input).toEqual({ list: [1] });
  });

  test('ids that a server repeats are made distinct', async () => {
    const same = { name: 'get', input: {}, id: 'call_0' };
    const run = await new Agent({
      llm: scriptedModel([calls(same, same), calls(same), 'ok']),
      tools: [tool('get', () => 'x')],
    }).run('Go');
    expect(new Set(resultsIn(run.trace).map((result) => result.callId)).size).toBe(3);
  });
});

describe('limits', () => {
  const fail = tool('test', () => {
    throw new Error('3 tests failed');
  });

  test('the same failing call stops the run, and it says why', async () => {
    const llm = scriptedModel([], { fallback: calls('look', 'test') });
    const run = await new Agent({ llm, tools: [fail, tool('look', () => 'x', { effect: 'none' })] }).run('Go');
    expect(run).toMatchObject({
      stopReason: 'stuck',
      iterations: 4,
      stopMessage: expect.stringMatching(/test failed 4 times: 3 tests/),
    });
  });

  test('failing again after a change is not being stuck', async () => {
    const llm = scriptedModel([], { fallback: calls('edit', 'test') });
    const run = await new Agent({ llm, tools: [fail, tool('edit', () => 'x')], maxIterations: 9 }).run('Go');
    expect(run).toMatchObject({
      stopReason: 'limit',
      iterations: 9,
      stopMessage: expect.stringContaining('maxIterations'),
    });
    expect(run.trace.at(-1).role).toBe('tool');
  });

  test('tokens', async () => {
    const llm = scriptedModel([], { fallback: { ...calls('edit'), usage: { inputTokens: 400 } } });
    const run = await new Agent({ llm, tools: [tool('edit', () => 'x')], maxTokens: 1000 }).run('Go');
    expect(run).toMatchObject({
      stopReason: 'limit',
      iterations: 3,
      stopMessage: expect.stringContaining('maxTokens'),
    });
  });
});

describe('typed output', () => {
  const output = z.object({ total: z.number() });

  test('is parsed, after a correction if need be', async () => {
    const llm = scriptedModel(['{"total":"3"}', '```json\n{"total":3}\n```']);
    expect((await new Agent({ llm }).run('Sum', { output })).output).toEqual({ total: 3 });
    expect(llm.requests[0].outputSchema.required).toEqual(['total']);
    expect(textOf(llm.requests[1].messages.at(-1))).toMatch(/total.*number/);
  });

  test('that never fits is not done', async () => {
    const run = await new Agent({ llm: scriptedModel([], { fallback: 'three' }) }).run('Sum', { output });
    expect(run).toMatchObject({ stopReason: 'stuck', output: undefined, iterations: 3 });
  });
});

describe('abort', () => {
  test.each([
    ['heeds', (_, { signal }) => untilAborted(signal)],
    ['ignores', () => new Promise(() => {})],
  ])('during the first of two calls, whose tool %s it: each has a result, and the next run works', async (_, wait) => {
    const controller = new AbortController();
    const second = vi.fn();
    const first = tool('first', (...args) => {
      setImmediate(() => controller.abort());
      return wait(...args);
    });
    const chat = new Agent({
      llm: scriptedModel([calls('first', 'second'), 'Back']),
      tools: [first, tool('second', second)],
    }).conversation();
    const run = await chat.run('Go', { signal: controller.signal });
    expect(run.stopReason).toBe('aborted');
    expect(resultsIn(run.trace).map(textOf)).toEqual([
      expect.stringMatching(/outcome unknown/),
      expect.stringMatching(/Not run/),
    ]);
    expect(second).not.toHaveBeenCalled();
    expect((await chat.run('Again')).answer).toBe('Back');
  });

  test('before the start sends nothing', async () => {
    const run = await new Agent({ llm: scriptedModel([]) }).run('Go', { signal: AbortSignal.abort() });
    expect(run).toMatchObject({ stopReason: 'aborted', trace: [] });
  });

  test('leaving a stream early stops the run', async () => {
    const execute = vi.fn((_, { signal }) => untilAborted(signal));
    const chat = new Agent({
      llm: scriptedModel([calls('wait'), 'Back']),
      tools: [tool('wait', execute)],
    }).conversation();
    for await (const event of chat.stream('Go')) if (event.type === 'tool_call') break;
    expect((await chat.run('Again')).answer).toBe('Back');
  });

  test("a listener's error ends the run with that error, and the history stays whole", async () => {
    const onEvent = vi.fn().mockImplementation((event) => {
      if (event.type === 'tool_call') throw new Error('listener broke');
    });
    const chat = new Agent({
      llm: scriptedModel([calls('get'), 'Back']),
      tools: [tool('get', () => 'x')],
      onEvent,
    }).conversation();
    await expect(chat.run('Go')).rejects.toThrow('listener broke');
    expect((await chat.run('Again')).answer).toBe('Back');
  });
});

describe('recovery', () => {
  const passing = new TernoError('rate_limited', 'Slow down.', { retryable: true, retryAfterMs: 1 });

  test('a retry names the attempt whose deltas to discard', async () => {
    const events = [];
    for await (const event of new Agent({ llm: scriptedModel([{ text: 'Hel', error: passing }, 'Hello']) }).stream(
      'Go',
    ))
      events.push(event);
    const dropped = events.find(({ type }) => type === 'retry').attempt;
    expect(
      events
        .filter((event) => event.type === 'text_delta' && event.attempt !== dropped)
        .map(({ text }) => text)
        .join(''),
    ).toBe('Hello');
    expect(events.at(-1).result.answer).toBe('Hello');
  });

  test('retries are bounded, and a stream throws what run would', async () => {
    const llm = scriptedModel([], { fallback: { error: passing } });
    const drain = async () => {
      for await (const _ of new Agent({ llm, maxRetries: 2 }).stream('Go'));
    };
    await expect(drain()).rejects.toThrow(/Slow down. Gave up after 3 attempts/);
    expect(llm.requests).toHaveLength(3);
  });

  test('a stall is retried, even if the client ignores its signal', async () => {
    const llm = scriptedModel([() => new Promise(() => {})], { fallback: 'Awake' });
    expect((await new Agent({ llm, idleTimeoutMs: 50 }).run('Go')).answer).toBe('Awake');
  });

  test('an input that the provider refuses does not poison the conversation', async () => {
    const llm = scriptedModel(['Hi', { error: new TernoError('invalid_request', 'Bad image.') }, 'Fine']);
    const chat = new Agent({ llm }).conversation();
    await chat.run('Hello');
    await expect(chat.run('Poison')).rejects.toThrow('Bad image.');
    expect((await chat.run('Next')).trace.map(textOf)).toEqual(['Hello', 'Hi', 'Next', 'Fine']);
  });
});

test.each([
  [{ llm: undefined }, /`llm` must be/],
  [{ maxIterations: 0 }, /maxIterations must be/],
  [{ hooks: { preToolCall() {} } }, /no hook named preToolCall/],
  [{ plugins: [() => {}] }, /`setup`/],
])('bad options are refused at once: %#', (options, message) => {
  expect(() => new Agent({ llm: scriptedModel([]), ...options })).toThrow(message);
});

test.each([
  [{ code: 5, message: 'No such row.' }, 'No such row.'],
  [{ status: 404 }, '{"status":404}'],
  [Object.create(null), '{}'],
])('a tool that throws %o, which is no Error, gives a result that can be read', async (thrown, text) => {
  const run = await new Agent({
    llm: scriptedModel([calls('get'), 'Done']),
    tools: [tool('get', () => Promise.reject(thrown))],
  }).run('Go');
  expect(resultsIn(run.trace).map(textOf)).toEqual([text]);
});

test('a Map, a Set or an Error in what a tool returns is not lost', async () => {
  const get = tool('get', () => [new Map([['a', 1n]]), new Set([2]), new Error('No.')]);
  const run = await new Agent({ llm: scriptedModel([calls('get'), 'Done']), tools: [get] }).run('Go');
  expect(resultsIn(run.trace).map(textOf)).toEqual(['[[["a","1"]],[2],"Error: No."]']);
});

test.each([
  ['iVBORw0KGgoAAAANSUhEUgAABQAAAC7gCAYAAAA=', '[Left out: the image is 1280x12000, over 8000 px a side.]'],
  ['data:image/png;base64,iVBORw0KGgo=', '[Left out: an image needs bare base64, not a data URL.]'],
  ['iVBORw0KGgoAAAANSUhEUgAABQAAAB9ACAYAAAA=', ''],
])('an image from a tool enters history only if providers take it: %s', async (data, text) => {
  const get = tool('get', () => ({ content: [{ type: 'image', mediaType: 'image/png', data }] }));
  const run = await new Agent({ llm: scriptedModel([calls('get'), 'Done']), tools: [get] }).run('Go');
  expect(resultsIn(run.trace).map(textOf)).toEqual([text]);
});
