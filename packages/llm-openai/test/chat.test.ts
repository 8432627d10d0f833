import { openaiCompatible } from '@terno/llm-openai';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { collect, hello, outline, play, replayed, serve, sse, testRecordings } from '../../../test/support/llm.js';

const chunk = (delta, finish_reason = null, rest = {}) => ({ choices: [{ index: 0, delta, finish_reason }], ...rest });
const piece = (index, id, name, text) => chunk({ tool_calls: [{ index, id, function: { name, arguments: text } }] });
const stop = chunk({}, 'stop');
const _ = undefined;
const none = 'estimated';

afterEach(() => vi.unstubAllEnvs());

describe('recordings', () => {
  testRecordings('openai-chat', openaiCompatible, {
    'deepseek-reasoning-tool.jsonl': 'reasoning:191 weather(location) tool_calls 19/320/0/83/39',
    'groq-error-in-stream.sse': 'provider_error, retryable',
    'groq-tool-no-args.jsonl': 'weather() tool_calls 210/0/0/15/0',
    'mistral-thinking-array.jsonl': 'reasoning:60 text:9 stop 10/0/0/46/0',
    'mistral-tool.jsonl': 'weather(location) tool_calls 124/0/0/22/0',
    'openai-length.sse': 'text:2 length 79/0/0/1/0',
    'openai-parallel-tools.sse':
      'GetWeatherArgs(city,country,units) get_stock_price(ticker,exchange) tool_calls 149/0/0/60/0',
    'openai-refusal.sse': 'text:44 refusal 79/0/0/11/0',
    'openai-text.sse': 'text:159 stop 14/0/0/30/0',
    'openrouter-error-in-stream.sse': 'invalid_request',
    'qwen-tool.jsonl': 'weather(location) tool_calls 295/0/0/22/0',
    'xai-reasoning-tool.jsonl': 'reasoning:18 weather(location) tool_calls 1/290/0/222/196',
  });
});

test.each([
  [
    'two calls at index 0',
    [piece(0, 'x', 'f', '{"a":1}'), piece(0, 'y', 'f', '{"b"'), piece(0, _, _, ':1}')],
    'f(a) f(b)',
  ],
  ['two calls with no index', [piece(_, 'x', 'f', '{"a":1}'), piece(_, 'y', 'f', '{"b":1}')], 'f(a) f(b)'],
  [
    'two calls with no index or id',
    [piece(_, _, 'f', '{"a":1}'), piece(_, _, 'f', ''), piece(_, _, _, '{"a":1}')],
    'f(a) f(a)',
  ],
  [
    'two calls with one id',
    [piece(0, 'x', 'f', '{"a":1}'), piece(1, 'x', 'f', '{"b"'), piece(1, _, _, ':1}')],
    'f(a) f(b)',
  ],
  [
    'interleaved calls',
    [piece(0, 'x', 'f', '{"a"'), piece(1, 'y', 'g', '{"b"'), piece(0, _, _, ':1}'), piece(1, _, _, ':1}')],
    'f(a) g(b)',
  ],
  [
    'interleaved calls, told apart by id',
    [piece(0, 'x', 'f', '{"a"'), piece(0, 'y', 'g', '{"b":1}'), piece(0, 'x', _, ':1}')],
    'f(a) g(b)',
  ],
  [
    'empty ids and names on later pieces',
    [piece(0, 'x', 'f', ''), piece(0, '', '', '{"a":1}'), piece(0, '', '', '')],
    'f(a)',
  ],
  ['a new id on each piece', [piece(0, 'x', 'f', '{"a"'), piece(0, 'y', null, ':1}')], 'f(a)'],
  [
    'the name on each piece',
    [piece(0, _, 'f', '{"a":[{}'), piece(0, _, 'f', ','), piece(0, _, 'f', '{}]}'), piece(0, _, 'f', '')],
    'f(a)',
  ],
  ['the name after the id', [piece(0, 'x', _, ''), piece(0, _, 'f', '{"a":1}')], 'f(a)'],
  ['a rising index within one call', [piece(0, 'x', 'f', '{"a"'), piece(1, _, _, ':1}')], 'f(a)'],
  ['the whole call again', [piece(0, 'x', 'f', '{"a"'), piece(0, _, _, ':1}'), piece(0, 'x', 'f', '{"a":1}')], 'f(a)'],
  ['{} before the arguments', [piece(0, 'x', 'f', '{}'), piece(0, _, _, '{"a":1}')], 'f(a)'],
  ['arguments as an object, or null', [piece(0, 'x', 'f', { a: 1 }), piece(1, 'y', 'g', 'null')], 'f(a) g()'],
  ['arguments that are a list', [piece(0, 'x', 'f', '[1]')], 'f(invalid)'],
])('%s', async (_name, chunks, expected) => {
  const outcome = await play(openaiCompatible, sse(...chunks, stop, '[DONE]'));
  expect(outline(outcome)).toBe(`${expected} tool_calls ${none}`);
  const ids = outcome.response.content.map(({ id }) => id);
  expect([...new Set(ids)].filter(Boolean)).toEqual(ids);
});

const hi = chunk({ content: 'Hi' });
const usage = (counts) => ({ choices: [], usage: { prompt_tokens: 10, completion_tokens: 2, ...counts } });
test.each([
  ['no [DONE], and no last blank line', sse(hi, stop).trim(), `text:2 stop ${none}`],
  [
    'CRLF, a BOM and comments',
    `\ufeff: wait\n\n${sse(hi, stop, '[DONE]')}`.replaceAll('\n', '\r\n'),
    `text:2 stop ${none}`,
  ],
  ['no finish reason, but usage and [DONE]', sse(hi, usage(), '[DONE]'), 'text:2 stop 10/0/0/2/0'],
  ['no finish reason, and only [DONE]', sse(hi, '[DONE]'), 'stream_interrupted, retryable'],
  ['an empty body', '', 'stream_interrupted, retryable'],
  ['reasoning outside the output count', sse(hi, stop, usage({ total_tokens: 42 })), 'text:2 stop 10/0/0/32/30'],
  ["DeepSeek's cache count", sse(hi, stop, usage({ prompt_cache_hit_tokens: 8 })), 'text:2 stop 2/8/0/2/0'],
  [
    'reasoning under both names',
    sse(chunk({ reasoning: 'Hm', reasoning_content: 'Hm' }), stop),
    `reasoning:2 stop ${none}`,
  ],
  ['a refusal', sse(chunk({ refusal: 'No' }), stop), `text:2 refusal ${none}`],
  [
    'an error after the finish reason',
    sse(chunk({}, 'length'), { error: { code: 502, message: 'Gone' } }),
    'provider_error, retryable',
  ],
  ['the finish reason "error"', sse(hi, chunk({}, 'error'), '[DONE]'), 'provider_error, retryable'],
  [
    'a call that the server rejects',
    sse({ error: { code: 'tool_use_failed', status_code: 400, message: 'Bad' } }),
    'provider_error, retryable',
  ],
  [
    "llama.cpp's error field",
    'error: {"code":400,"message":"the request exceeds the available context size"}\n\n',
    'context_overflow',
  ],
  [
    'an unstreamed reply',
    JSON.stringify({ choices: [{ message: { content: 'Hi' }, finish_reason: 'stop' }] }),
    `text:2 stop ${none}`,
  ],
  ['an unstreamed error with status 200', '{"error":{"code":429,"message":"Busy"}}', 'rate_limited, retryable'],
  ['a web page', '<!doctype html><title>Sign in</title>', 'configuration'],
])('%s', async (_name, body, expected) => {
  expect(outline(await play(openaiCompatible, body))).toBe(expected);
});

test('comments and argument pieces are heartbeats, at most one a chunk', async () => {
  const pieces = sse(piece(0, 'x', 'f', ''), ...Array.from({ length: 50 }, () => piece(0, _, _, ' ')));
  const { events } = await play(openaiCompatible, { body: [': wait\n\n', pieces] });
  expect(events.map(({ type }) => type).join()).toMatch(/^heartbeat(,heartbeat)?$/);
});

test('where the network cuts the bytes makes no difference', async () => {
  const texts = fc.array(fc.string({ unit: 'grapheme', minLength: 1 }), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(texts, fc.array(fc.nat(), { maxLength: 12 }), async (said, places) => {
    const input = { said };
    const bytes = Buffer.from(
      sse(...said.map((content) => chunk({ content })), piece(0, 'x', 'f', JSON.stringify(input)), stop),
    );
    const cuts = [0, ...places.map((place) => place % bytes.length).sort((a, b) => a - b)];
    const { text, response } = await play(openaiCompatible, {
      body: cuts.map((cut, index) => bytes.subarray(cut, cuts[index + 1])),
    });
    expect([text, response.content[1].input]).toEqual([said.join(''), input]);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

describe('reasoning goes back as it came', () => {
  const detail = (fields) =>
    chunk({ reasoning: fields.text, reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }] });
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'Hm' }] };
  const signed = {
    id: 'x',
    function: { name: 'f', arguments: '{}' },
    extra_content: { google: { thought_signature: 's' } },
  };
  test.each([
    ['reasoning', [chunk({ reasoning: 'Hm' })], { reasoning: 'Hm' }],
    [
      'reasoning_details',
      [detail({ text: 'H' }), detail({ text: 'm' }), detail({ signature: 's' })],
      { reasoning_details: [{ text: 'Hm', signature: 's' }] },
    ],
    [
      'thinking in the content',
      [chunk({ content: [thinking] })],
      { content: [thinking, { type: 'text', text: 'Hi' }] },
    ],
    ['a signature on a call', [chunk({ tool_calls: [signed] })], { tool_calls: [signed] }],
  ])('%s', async (_name, chunks, expected) => {
    expect((await replayed(openaiCompatible, sse(...chunks, hi, stop))).messages[1]).toMatchObject(expected);
  });
});

describe('a feature that the server refuses is dropped, for good', () => {
  const withPart = (part) => ({ messages: [{ role: 'user', content: [part] }] });
  const image = withPart({ type: 'image', mediaType: 'image/png', data: 'AAAA' });
  const refusal = (message, status = 400) => ({ raw: { status, body: JSON.stringify({ error: { message } }) } });
  test.each([
    ['stream_options', {}, refusal('Unknown field: stream_options', 422), 0],
    ['"max_tokens"', { maxOutputTokens: 9 }, refusal("'max_tokens' is not supported. Use 'max_completion_tokens'."), 0],
    ['response_format', { outputSchema: { type: 'object' } }, refusal('This response_format type is unavailable'), 0],
    ['image_url', image, refusal('image input is not supported', 500), 1],
    [
      'file_data',
      withPart({ type: 'document', mediaType: 'application/pdf', data: 'AAAA' }),
      refusal('Unknown part type: file'),
      1,
    ],
  ])('%s', async (marker, request, refused, notices) => {
    const { mock, target } = await serve([refused, 'One.', 'Two.']);
    const llm = openaiCompatible(target);
    const events = [...(await collect(llm, request)).events, ...(await collect(llm, request)).events];
    mock.assertDone();
    expect(mock.requests.map(({ body }) => JSON.stringify(body).includes(marker))).toEqual([true, false, false]);
    expect(events.filter(({ type }) => type === 'notice')).toHaveLength(notices);
  });

  test('calls without reasoning', async () => {
    const { mock, target } = await serve([
      refusal('Missing `reasoning_content` field in the assistant message'),
      'One.',
    ]);
    const messages = [
      ...hello.messages,
      { role: 'assistant', content: [{ type: 'tool_call', id: 'x', name: 'f', input: {} }] },
      {
        role: 'tool',
        content: [{ type: 'tool_result', callId: 'x', name: 'f', isError: true, content: hello.messages[0].content }],
      },
    ];
    expect((await collect(openaiCompatible(target), { messages })).text).toBe('One.');
    expect(mock.requests[1].body.messages.slice(1)).toMatchObject([
      { reasoning_content: '(empty)' },
      { content: 'Error: Hello' },
    ]);
  });

  test("Mistral's rules on call ids, and on what follows a result", async () => {
    const { mock, target } = await serve([
      refusal("Unexpected role 'user' after role 'tool'"),
      refusal('Tool call id was call_1 but must be a-z, A-Z, 0-9, with a length of 9.'),
      'One.',
    ]);
    const step = (id, content) => [
      { role: 'assistant', content: [{ type: 'tool_call', id, name: 'f', input: {} }] },
      { role: 'tool', content: [{ type: 'tool_result', callId: id, name: 'f', isError: false, content }] },
    ];
    const [user] = hello.messages;
    const messages = [user, ...step('call_1', user.content), user, ...step('abcDEF123', image.messages[0].content)];
    expect((await collect(openaiCompatible(target), { messages })).text).toBe('One.');
    const sent = mock.requests[2].body.messages;
    expect(sent.map(({ role }) => role).join(' ')).toBe(
      'user assistant tool assistant user assistant tool assistant user',
    );
    expect([sent[2].tool_call_id, sent[6].tool_call_id]).toEqual([expect.stringMatching(/^[a-z0-9]{9}$/), 'abcDEF123']);
  });

  test('but not when dropping it did not help', async () => {
    const { mock, target } = await serve([refusal('images are not supported'), refusal('Something else'), 'One.']);
    const llm = openaiCompatible(target);
    expect((await collect(llm, image)).error.message).toContain('Something else');
    await collect(llm, image);
    expect(JSON.stringify(mock.requests[2].body)).toContain('image_url');
  });
});

test('an output schema is sent only where it cannot block a call', async () => {
  const { mock, target } = await serve(['{}', '{}']);
  const outputSchema = { type: 'object' };
  await collect(openaiCompatible(target), { outputSchema });
  await collect(openaiCompatible(target), { outputSchema, tools: [{ name: 'f', description: '', inputSchema: {} }] });
  expect(mock.requests.map(({ request }) => request.outputSchema)).toEqual([outputSchema, undefined]);
});

test('user messages in a row become one', async () => {
  const { mock, target } = await serve(['Hi.']);
  await collect(openaiCompatible(target), { messages: [...hello.messages, ...hello.messages] });
  expect(mock.requests[0].body.messages).toEqual([{ role: 'user', content: 'Hello\n\nHello' }]);
});

test("nothing of OpenAI's in the environment reaches a compatible server", async () => {
  for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID']) vi.stubEnv(`OPENAI_${name}`, 'private');
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Gateway: private\nAuthorization: Bearer private');
  const { mock } = await serve(['Hi.']);
  await collect(openaiCompatible({ baseURL: mock.baseURL, model: 'm' }));
  expect(mock.requests[0].headers.authorization).toBeUndefined();
  expect(JSON.stringify(mock.requests[0].headers)).not.toContain('private');
});
