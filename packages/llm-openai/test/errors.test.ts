import { getEventListeners } from 'node:events';
import { inspect } from 'node:util';
import { openai, openaiCompatible } from '@terno/llm-openai';
import { expect, test } from 'vitest';
import { collect, hello, listen, outline, play, serve } from '../../../test/support/llm.js';

const answer = (status, body, headers = {}) =>
  play(openaiCompatible, { status, headers, body: typeof body === 'string' ? body : JSON.stringify(body) });
const says = (message, rest = {}) => ({ error: { message, ...rest } });

test.each([
  ['Anthropic', 400, says('input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000')],
  ['Bedrock', 400, { message: 'Input is too long for requested model.' }],
  ['vLLM', 400, { object: 'error', message: "This model's maximum context length is 4096 tokens." }],
  [
    'Mistral',
    400,
    { object: 'error', message: 'Prompt contains 40000 tokens, too large for model with 32768 maximum context length' },
  ],
  ['Gemini', 400, [says('The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).')]],
  ['llama.cpp', 500, says('request (5000 tokens) exceeds the available context size (4096 tokens)')],
  [
    'LM Studio',
    400,
    { error: 'The number of tokens to keep from the initial prompt is greater than the context length' },
  ],
  ['Ollama', 400, says('prompt too long; exceeded max context length by 12 tokens')],
  ['xAI', 400, { error: "This model's maximum prompt length is 131072 but the request contains 200000 tokens." }],
  ['Groq', 400, says('Please reduce the length of the messages or completion.')],
  ['Copilot', 400, says('prompt token count of 130000 exceeds the limit of 128000')],
  ['Kimi', 400, says('Your request exceeded model token limit: 262144')],
  ['SGLang', 400, { detail: "The input (9000 tokens) is longer than the model's context length (8192 tokens)." }],
  ['OpenRouter', 400, says('Provider returned error', { metadata: { raw: 'prompt is too long: 9 > 8' } })],
  ['Anthropic on media', 400, says('Too much media: 0 document pages + 101 images > 100')],
  ['Anthropic on pages', 400, says('A maximum of 100 PDF pages may be provided.')],
  ['Anthropic on sizes', 400, says('Image dimensions exceed max allowed size for many-image requests: 2000 pixels')],
  ['Anthropic on documents', 400, says('No.', { details: { error_code: 'document_text_limit_exceeded' } })],
  ['Anthropic on values', 400, says('No.', { details: { error_code: 'request_json_values_limit_exceeded' } })],
  ['Azure on images', 400, says('Exceeded maximum number of images (50) allowed in the request.')],
  ['a proxy', 413, '<html>Request Entity Too Large</html>'],
])("%s's wording of an overflow", async (_vendor, status, body) => {
  expect(outline(await answer(status, body))).toBe('context_overflow');
});

test.each([
  [429, says('Too many tokens. Reduce the length of the prompt, or see /settings/billing.'), 'rate_limited, retryable'],
  [429, says('You exceeded your current quota. Please retry in 20s.'), 'rate_limited, retryable'],
  [429, says('Limit reached', { details: { error_code: 'enforced_spend_limit_reached' } }), 'quota_exceeded'],
  [402, says('Insufficient Balance'), 'quota_exceeded'],
  [400, [says('API key not valid.')], 'authentication'],
  [403, says('Project has no access', { code: 'model_not_found' }), 'model_not_found'],
  [404, says('model "llama" not found, try pulling it first'), 'model_not_found'],
  [400, says('x/y is not a valid model ID'), 'model_not_found'],
  [400, says('Image dimensions exceed max allowed size: 8000 pixels'), 'invalid_request'],
  [404, '404 page not found', 'configuration'],
  [408, '', 'provider_error, retryable'],
  [502, '<html>Bad Gateway</html>', 'provider_error, retryable'],
  [422, { detail: [{ msg: 'Field required' }] }, 'invalid_request'],
])('%i %j is %s', async (status, body, expected) => {
  expect(outline(await answer(status, body))).toBe(expected);
});

test.each([
  [{ 'retry-after': '3' }, '', 3000],
  [{ 'retry-after': '1', 'retry-after-ms': '250' }, '', 250],
  [{ 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, '', 0],
  [{}, 'Please try again in 1.5s.', 1500],
  [{ 'retry-after': 'soon' }, '', undefined],
])('the wait for %j %s is %s', async (headers, message, expected) => {
  expect((await answer(429, says(message), headers)).error.retryAfterMs).toBe(expected);
});

test('an error holds neither the key nor terminal escapes, and is short', async () => {
  const { error } = await answer(401, says(`Bad key test-key-0123456789 \x1b[2J${'x'.repeat(5000)}`));
  expect(inspect(error, { depth: 9 })).not.toContain('test-key');
  expect(error.message).not.toContain('\x1b');
  expect(error.message.length).toBeLessThan(900);
});

test('a server that is down is a retryable error that names the setting', async () => {
  const { mock, target } = await serve([]);
  await mock.close();
  const { error } = await collect(openaiCompatible(target));
  expect(error).toMatchObject({
    code: 'connection',
    retryable: true,
    message: expect.stringMatching(/ECONNREFUSED.*--base-url/),
  });
});

test.each([
  [{ model: 'm' }, /needs the baseURL/],
  [{ baseURL: 'http://127.0.0.1' }, /needs the model/],
  [{ model: 'm', baseURL: 'localhost:11434' }, /http:\/\//],
  [{ model: 'm', baseURL: 'http://me:hunter2@127.0.0.1' }, /^(?!.*hunter2).*password/],
  [{ model: 'm', baseURL: 'http://127.0.0.1', contextWindow: Number.NaN }, /contextWindow/],
  [{ model: 'm', baseURL: 'http://127.0.0.1', apiKey: 'sk-…hunter2' }, /^(?!.*hunter2).*API key/],
])('%j is refused at once', (options, message) => {
  expect(() => openaiCompatible(options)).toThrow(message);
});

test('leaving a stream early closes its request', async () => {
  let server: AbortSignal | undefined;
  const { target } = await serve([
    (_request, { signal }) => {
      server = signal;
      return { text: 'Half', fault: 'stall' };
    },
  ]);
  for await (const event of openai(target).stream(hello)) if (event.type === 'text_delta') break;
  await expect.poll(() => server?.aborted, { timeout: 20_000 }).toBe(true);
});

test('listeners do not pile up on a signal that many requests share', async () => {
  const { target } = await serve([], { fallback: 'Hi.' });
  const llm = openai(target);
  const { signal } = new AbortController();
  for (let turn = 0; turn < 4; turn++) for await (const _event of llm.stream(hello, { signal }));
  expect(getEventListeners(signal, 'abort').length).toBeLessThanOrEqual(1);
});

test.each([
  [500, 'failed to process inputs: image: unknown format', 'invalid_request'],
  [500, 'this model is missing data required for image input', 'invalid_request'],
  [500, 'Failed to load image or audio file', 'invalid_request'],
  [500, 'cannot identify image file <_io.BytesIO object>', 'invalid_request'],
  [500, 'The worker for qwen-image has crashed', 'provider_error, retryable'],
  [503, 'No capacity to process images', 'provider_error, retryable'],
])('%i "%s" is %s', async (status, message, code) => {
  expect(outline(await answer(status, says(message)))).toBe(code);
});

test.each([
  [{ effort: 'high' }, '"gemma" does not support thinking', '--effort'],
  [{ extraBody: { top_k: 20 } }, 'Unrecognized request argument supplied: top_k', 'extraBody'],
  [{ effort: 'high', extraBody: { top_k: 20 } }, 'Invalid signature in thinking block', 'unchanged'],
])('with %j, the refusal "%s" advises %s', async (options, message, advice) => {
  const baseURL = await listen((_request, response) =>
    response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify(says(message))),
  );
  const events = openaiCompatible({ baseURL, model: 'gemma', ...options }).stream(hello);
  await expect(events[Symbol.asyncIterator]().next()).rejects.toThrow(advice);
});
