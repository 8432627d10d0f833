import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, defineTool } from '@terno/core';
import { anthropic } from '@terno/llm-anthropic';
import { openai, openaiCompatible } from '@terno/llm-openai';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { collect, listen, play, serve, serveBehind } from '../support/llm.js';
import { formats } from './formats.js';

const gif = { type: 'image', mediaType: 'image/gif', data: 'R0lGODlhAQABAAAAACw=' };
const look = defineTool({
  name: 'look',
  description: 'Looks.',
  input: z.object({}),
  execute: () => ({ content: [gif] }),
});
const refusal = (message: string) => ({ status: 400, json: { error: { message, type: 'invalid_request_error' } } });

function agentOn(llm, options = {}) {
  const warnings: string[] = [];
  const onEvent = (event) => event.level === 'warning' && warnings.push(event.message);
  return { warnings, agent: new Agent({ llm, tools: [look], onEvent, ...options }) };
}

describe.each(formats)('on $format', ({ connect }) => {
  test('an image that the server refuses is left out, once and for all, with a warning', async () => {
    const noGifs = (_path, body) =>
      JSON.stringify(body ?? '').includes(gif.data) ? refusal('invalid image input') : undefined;
    const { target, bodies } = await serveBehind(noGifs, [{ calls: [{ name: 'look' }] }, 'I saw none.', 'Fine.']);
    const { agent, warnings } = agentOn(connect(target));
    const conversation = agent.conversation();
    expect([(await conversation.run('Look.')).answer, (await conversation.run('And?')).answer]).toEqual([
      'I saw none.',
      'Fine.',
    ]);
    expect(warnings).toEqual([expect.stringMatching(/without its images.*invalid image input/)]);
    expect(bodies.map((body) => body.includes('image left out'))).toEqual([false, false, true, true]);
  });

  test('a refusal that has another cause loses nothing', async () => {
    const no = { raw: { status: 400, body: '{"error":{"message":"No."}}' } };
    const { mock, target } = await serve([{ reasoning: 'Hm.', calls: [{ name: 'look' }] }, no, no, 'Fine.']);
    const conversation = agentOn(connect(target)).agent.conversation();
    await expect(conversation.run('Look.')).rejects.toMatchObject({ code: 'invalid_request' });
    await conversation.run('Again.');
    expect(JSON.stringify(mock.requests.at(-1).body)).toMatch(new RegExp(`Hm\\..*${gif.data}`));
  });

  test.each([
    [503, 'false', false],
    [429, 'false', false],
    [400, 'true', true],
  ])('HTTP %i with x-should-retry: %s is obeyed', async (status, told, retryable) => {
    const { error } = await play(connect, {
      status,
      headers: { 'x-should-retry': told },
      body: '{"error":{"message":"No."}}',
    });
    expect(error.retryable).toBe(retryable);
  });

  test('a 402 that asks for fewer output tokens names the setting', async () => {
    const message =
      'This request requires more credits, or fewer max_tokens. You requested up to 64000 tokens, but can only afford 900.';
    const { error } = await play(connect, { status: 402, body: JSON.stringify({ error: { message, code: 402 } }) });
    expect(error.message).toContain('--max-output-tokens');
  });
});

test.each([
  ['a bad signature', anthropic, /"signature":"/g],
  ["another organisation's encrypted reasoning", openai, /"encrypted_content":"/g],
])('after %s, the conversation goes on without its reasoning', async (_name, connect, field) => {
  const { mock, target } = await serve([
    { reasoning: 'Hm.', text: 'One.' },
    { reasoning: 'So.', text: 'Two.' },
    'Three.',
  ]);
  const { agent, warnings } = agentOn(connect(target));
  const saved = JSON.stringify((await agent.run('First.')).state);
  const conversation = agent.conversation({ state: JSON.parse(saved.replace(field, '$&x')) });
  expect([(await conversation.run('Second.')).answer, (await conversation.run('Third.')).answer]).toEqual([
    'Two.',
    'Three.',
  ]);
  expect(mock.requests.map(({ problem }) => problem !== undefined)).toEqual([false, true, false, false]);
  expect(warnings).toEqual([expect.stringContaining('earlier reasoning')]);
});

test('DeepSeek gets reasoning_content in every reply after the date in the prompt changes', async () => {
  const deepSeek = (_path, body) =>
    body?.messages.some(({ role, reasoning_content }) => role === 'assistant' && reasoning_content === undefined)
      ? refusal('The `reasoning_content` in the thinking mode must be passed back to the API.')
      : undefined;
  const { target } = await serveBehind(deepSeek, [{ reasoning: 'Hm.', text: 'Monday.' }, 'Tuesday.']);
  const on = (instructions: string) => agentOn(openaiCompatible(target), { instructions }).agent;
  const { state } = await on('It is Monday.').run('What day?');
  expect((await on('It is Tuesday.').conversation({ state }).run('And now?')).answer).toBe('Tuesday.');
});

test('Claude writes a large argument once, though that takes longer than the idle limit', async () => {
  const IDLE_MS = 2000;
  const { mock, target } = await serve([{ calls: [{ name: 'look', input: { text: 'x'.repeat(600) } }] }, 'Done.']);
  // As the API does, this holds the argument back until it is whole, unless the tool asks for its pieces.
  const baseURL = await listen(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const frames = (await (await fetch(mock.baseURL + request.url, { method: 'POST', body })).text()).split(
      /(?<=\n\n)/,
    );
    if (!JSON.parse(body.toString()).tools[0].eager_input_streaming) response.cork();
    for (const frame of frames) {
      if (frame.includes('input_json_delta')) await sleep(IDLE_MS / 25);
      response.write(frame);
    }
    response.end();
  });
  const { agent } = agentOn(anthropic({ ...target, baseURL, model: 'claude-test', contextWindow: 200_000 }), {
    idleTimeoutMs: IDLE_MS,
  });
  expect([(await agent.run('Write.')).answer, mock.requests.length]).toEqual(['Done.', 2]);
});

describe.each(formats)('options on $format', ({ format, connect }) => {
  test('sampling and extra fields are sent, and null removes a field', async () => {
    const { mock, target } = await serve(['Hello.']);
    const extraBody = { top_k: 20, max_tokens: null, max_output_tokens: null };
    const { target: front, bodies } = await serveBehind((_path, body) => body && refusal('No.'), []);
    await collect(connect({ ...front, temperature: 0, topP: 0.9, maxOutputTokens: 99, extraBody }));
    expect(JSON.parse(bodies[0])).toMatchObject({ temperature: 0, top_p: 0.9, top_k: 20 });
    expect(bodies[0]).not.toContain('99');
    await collect(connect(target));
    expect(Object.keys(mock.requests[0].body)).not.toContain('temperature');
  });

  test('a model that refuses temperature goes without, with a notice', async () => {
    const refuse = (_path, body) => (body?.temperature ? refusal("Unsupported parameter: 'temperature'") : undefined);
    const { target } = await serveBehind(refuse, ['Hello.']);
    const { text, events } = await collect(connect({ ...target, temperature: 0.5 }));
    expect([text, events.find(({ type }) => type === 'notice').message]).toEqual([
      'Hello.',
      expect.stringContaining('temperature'),
    ]);
  });

  test('a forced tool holds for the first step alone', async () => {
    const lenient = (_path, body) => body && { body: { ...body, tool_choice: undefined } };
    const { target, bodies } = await serveBehind(lenient, [{ calls: [{ name: 'look' }] }, 'Done.']);
    await agentOn(connect(target), { toolChoice: { name: 'look' } }).agent.run('Go.');
    const forced = {
      anthropic: { type: 'tool', name: 'look' },
      responses: { type: 'function', name: 'look' },
      chat: { type: 'function', function: { name: 'look' } },
    };
    expect(bodies.map((body) => JSON.parse(body).tool_choice)).toEqual([forced[format], undefined]);
  });

  test.each([
    { temperature: 3 },
    { extraBody: { messages: [] } },
    { headers: { 'x key: secret': '' } },
    { headers: { a: 'secret\nb' } },
  ])('refuses %j', (options) => {
    const connecting = () => connect({ baseURL: 'http://127.0.0.1:1', apiKey: 'k', model: 'm', ...options });
    expect(connecting).toThrow(/^(?!.*secret).* option/);
  });
});

test('a model that cannot be forced to call a tool is asked freely, and a warning says when it did not', async () => {
  const { target } = await serve(['No call.']);
  const { agent, warnings } = agentOn(anthropic(target), { toolChoice: 'required' });
  expect([(await agent.run('Go.')).answer, warnings]).toEqual(['No call.', ['test-model did not keep to toolChoice.']]);
});

test("the server's own figure is the cost, unless the user gives a price", async () => {
  const chunk = {
    choices: [{ delta: { content: 'Hi' }, finish_reason: 'stop' }],
    usage: { prompt_tokens: 10, completion_tokens: 0, cost: 0.25 },
  };
  const { target } = await serve([], { fallback: { raw: { body: `data: ${JSON.stringify(chunk)}\n\n` } } });
  const costWith = async (prices) =>
    (await new Agent({ llm: openaiCompatible(target), prices, maxCostUsd: 9 }).run('Go.')).costUsd;
  expect([await costWith({}), await costWith({ 'test-model': { input: 1e5, output: 0 } })]).toEqual([0.25, 1]);
});

test('a cap stops the run at the first reply of a server that gives no cost', async () => {
  const { target } = await serve([{ calls: [{ name: 'look' }] }]);
  await expect(agentOn(openaiCompatible(target), { maxCostUsd: 1 }).agent.run('Go.')).rejects.toThrow(
    /needs a price for test-model/,
  );
});
