import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createMistral } from '@ai-sdk/mistral';
import { Agent, defineTool } from '@terno/core';
import { fromAiSdk } from '@terno/llm-ai-sdk';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { freePort } from '../../../test/support/database-server.js';
import { collect, listen, serve, serveBehind, sse } from '../../../test/support/llm.js';

const image = { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgo=' };
const look = defineTool({
  name: 'look',
  description: 'Looks.',
  input: z.object({ at: z.string() }),
  execute: () => ({ content: [image] }),
});

/** A server that gives these answers in order, each a status and a body. */
async function answering(...answers: [number, string][]) {
  const bodies = [];
  const baseURL = await listen(async (request, response) => {
    bodies.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
    const [status, body] = answers.shift();
    response.writeHead(status, { 'content-type': status === 200 ? 'text/event-stream' : 'application/json' }).end(body);
  });
  return { baseURL, bodies };
}

test("Gemini gets a call's thought signature back, and a result's image as an image", async () => {
  const usageMetadata = {
    promptTokenCount: 100,
    cachedContentTokenCount: 60,
    candidatesTokenCount: 5,
    thoughtsTokenCount: 20,
  };
  const reply = (part) => [
    200,
    sse({ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata }),
  ];
  const call = { functionCall: { name: 'look', args: { at: 'sky' } }, thoughtSignature: 'c2ln' };
  const { baseURL, bodies } = await answering(reply(call), reply({ text: 'A tern.' }));
  const llm = fromAiSdk(createGoogleGenerativeAI({ baseURL, apiKey: 'key' })('gemini-2.5-pro'));
  const run = await new Agent({ llm, tools: [look] }).run('Look.');
  expect(run).toMatchObject({
    answer: 'A tern.',
    usage: { inputTokens: 80, cacheReadTokens: 120, outputTokens: 50, reasoningTokens: 40 },
  });
  expect(bodies[1].contents[1].parts).toMatchObject([call]);
  expect(bodies[1].contents.at(-1).parts.at(-1)).toEqual({ inlineData: { mimeType: 'image/png', data: image.data } });
});

test("Gemini's overflow is one that compaction can answer", async () => {
  const message = 'The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).';
  const { baseURL } = await answering([
    400,
    JSON.stringify({ error: { code: 400, message, status: 'INVALID_ARGUMENT' } }),
  ]);
  const { error } = await collect(fromAiSdk(createGoogleGenerativeAI({ baseURL, apiKey: 'key' })('gemini-2.5-pro')));
  expect(error.code).toBe('context_overflow');
});

test('Mistral gets a turn of its own between a result and the image that follows it', async () => {
  const refusal = {
    object: 'error',
    message: "Unexpected role 'user' after role 'tool'",
    type: 'invalid_request_message_order',
  };
  const usage = { prompt_tokens: 9, completion_tokens: 1, total_tokens: 10 };
  const reply = (delta, finish_reason) => [
    200,
    sse({ choices: [{ index: 0, delta, finish_reason }], usage }, '[DONE]'),
  ];
  const { baseURL, bodies } = await answering(
    reply({ tool_calls: [{ id: 'abcdefghi', function: { name: 'look', arguments: '{"at":"sky"}' } }] }, 'tool_calls'),
    [400, JSON.stringify(refusal)],
    reply({ content: 'A tern.' }, 'stop'),
  );
  const llm = fromAiSdk(createMistral({ baseURL, apiKey: 'key' })('mistral-large-latest'));
  expect((await new Agent({ llm, tools: [look] }).run('Look.')).answer).toBe('A tern.');
  expect(bodies[2].messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'assistant', 'user']);
});

test('Claude on Bedrock gets cache points, and throttling is retried', async () => {
  const { baseURL, bodies } = await answering([
    429,
    '{"message":"Too many requests, please wait before trying again."}',
  ]);
  const model = createAmazonBedrock({ baseURL, apiKey: 'key', region: 'us-east-1' })(
    'us.anthropic.claude-sonnet-4-5-20250929-v1:0',
  );
  expect((await collect(fromAiSdk(model), { system: 'Rules.' })).error).toMatchObject({
    code: 'rate_limited',
    retryable: true,
  });
  const point = { cachePoint: { type: 'default' } };
  expect([bodies[0].system.at(-1), bodies[0].messages[0].content.at(-1)]).toEqual([point, point]);
});

test("Claude's requests extend each other, and are marked for caching", async () => {
  const step = { reasoning: 'Hm.', calls: [{ name: 'look', input: { at: 'sky' } }] };
  const { target, bodies } = await serveBehind(() => undefined, [step, step, 'Done.']);
  await new Agent({
    llm: fromAiSdk(createAnthropic(target)('claude-sonnet-4-5')),
    instructions: 'Rules.',
    tools: [look],
  }).run('Go.');
  expect(bodies.map((body) => body.match(/cache_control/g).length)).toEqual([2, 3, 3]);
  const [, second, third] = bodies.map(
    (body) => JSON.parse(body, (key, value) => (key === 'cache_control' ? undefined : value)).messages,
  );
  expect(third.slice(0, second.length)).toEqual(second);
});

test('typed output comes back', async () => {
  const { target } = await serve(['{"count":2}']);
  const llm = fromAiSdk(createAnthropic({ ...target, baseURL: `${target.baseURL}/v1` })('claude-sonnet-4-5'));
  expect((await new Agent({ llm }).run('Count.', { output: z.object({ count: z.number() }) })).output).toEqual({
    count: 2,
  });
});

test('a server that is down is retried', async () => {
  const baseURL = `http://127.0.0.1:${await freePort()}`;
  const { error } = await collect(fromAiSdk(createMistral({ baseURL, apiKey: 'key' })('mistral-large-latest')));
  expect(error).toMatchObject({
    code: 'connection',
    retryable: true,
    message: expect.stringContaining('ECONNREFUSED'),
  });
});

test.each([createMistral(), 'mistral/mistral-large', undefined])('says what it needs in place of %s', (given) => {
  expect(() => fromAiSdk(given)).toThrow(/needs a language model/);
});
