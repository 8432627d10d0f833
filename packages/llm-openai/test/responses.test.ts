import { openai } from '@terno/llm-openai';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { collect, outline, play, replayed, serve, sse, testRecordings } from '../../../test/support/llm.js';

const added = (output_index, item) => ({ type: 'response.output_item.added', output_index, item });
const done = (output_index, item) => ({ type: 'response.output_item.done', output_index, item });
const delta = (kind, output_index, text) => ({ type: `response.${kind}.delta`, output_index, delta: text });
const end = (status = 'completed', response = {}) => ({
  type: `response.${status}`,
  response: { status, ...response },
});
const cutBy = (reason) => end('incomplete', { incomplete_details: { reason } });
const message = (text) => ({
  type: 'message',
  id: 'msg_1',
  role: 'assistant',
  phase: 'commentary',
  content: [{ type: 'output_text', text }],
});
const call = (text) => ({ type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'find', arguments: text });
const reasoning = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'final' };
const none = 'estimated';

describe('recordings', () => {
  testRecordings('openai-responses', openai, {
    'deepseek-tool-call.sse': 'reasoning:61 get_temperature(city) tool_calls 110/256/0/59/14',
    'error-400-orphan-reasoning.json': 'invalid_request',
    'error-in-stream.jsonl': 'quota_exceeded',
    'id-rotation-copilot.jsonl': 'reasoning:34 text:138 stop 19/0/0/105/44',
    'phase-commentary-tool.sse': 'reasoning:0 text:52 get_capital(country) tool_calls 63/0/0/69/26',
    'reasoning-four-turns.jsonl': [
      'reasoning:163 calculator(a,b,op) tool_calls 134/0/0/28/0',
      'calculator(a,b,op) tool_calls 221/0/0/26/0',
      'calculator(a,b,op) tool_calls 260/0/0/26/0',
      'text:28 stop 299/0/0/12/0',
    ],
    'reasoning-then-tool.sse': 'reasoning:0 final_result(result) tool_calls 53/0/0/469/448',
    'text.sse': 'text:31 stop 278/0/0/9/0',
    'tool-call.sse': 'get_capital(country) tool_calls 255/0/0/16/0',
  });
});

test.each([
  [
    'ids that change',
    [added(0, { ...message(''), id: 'a' }), delta('output_text', 0, 'Hi'), done(0, message('Hi')), end()],
    `text:2 stop ${none}`,
  ],
  [
    'items only in the ending',
    [end('completed', { output: [message('Hi'), call('{"q":1}')] })],
    `text:2 find(q) tool_calls ${none}`,
  ],
  [
    'items numbered from 1',
    [done(1, message('Hi')), done(2, call('{}')), end('completed', { output: [message('Hi'), call('{}')] })],
    `text:2 find() tool_calls ${none}`,
  ],
  [
    'arguments only in deltas',
    [added(0, call('')), delta('function_call_arguments', 0, '{"q":1}'), done(0, call('')), end()],
    `find(q) tool_calls ${none}`,
  ],
  [
    'a call that never finishes',
    [added(0, call('')), delta('function_call_arguments', 0, '{"q'), cutBy('max_output_tokens')],
    `find(invalid) length ${none}`,
  ],
  ['a content filter', [delta('output_text', 0, 'Hi'), cutBy('content_filter')], `text:2 refusal ${none}`],
  [
    'a failed response',
    [end('failed', { error: { code: 'server_error', message: 'Oops' } })],
    'provider_error, retryable',
  ],
  [
    'an overflow in the stream',
    [end('failed', { error: { code: 'context_length_exceeded', message: '' } })],
    'context_overflow',
  ],
  [
    'a flat error event',
    [{ type: 'error', code: 'rate_limit_exceeded', message: 'Slow down' }],
    'rate_limited, retryable',
  ],
  ['a nested error event', [{ type: 'error', error: { code: 'insufficient_quota', message: 'No' } }], 'quota_exceeded'],
  ['no credit', [end('failed', { error: { code: 'credit_balance_exhausted', message: 'No' } })], 'quota_exceeded'],
  [
    'the wrong region',
    [end('failed', { error: { code: 'data_residency_mismatch', message: 'No' } })],
    'invalid_request',
  ],
  ['[DONE] with no ending', [done(0, message('Hi')), '[DONE]'], 'stream_interrupted, retryable'],
])('%s', async (_name, events, expected) => {
  expect(outline(await play(openai, sse(...events)))).toBe(expected);
});

test('stores nothing, and replays items as they were finished, with their phase', async () => {
  const items = [reasoning, message('Looking.'), call('{"q":1}')];
  const events = [
    added(0, { ...reasoning, encrypted_content: 'draft' }),
    ...items.map((item, index) => done(index, item)),
  ];
  const body = await replayed(openai, sse(...events, end()));
  expect(body).toMatchObject({ store: false, include: ['reasoning.encrypted_content'] });
  expect(body.input.slice(1, -1)).toEqual(items);
});

test('replays reasoning that carries its text, but none that only the server could look up', async () => {
  const open = { type: 'reasoning', id: 'rs_1', summary: [], content: [{ type: 'reasoning_text', text: 'Hm' }] };
  const replay = async (item) =>
    (await replayed(openai, sse(done(0, item), done(1, call('{}')), end()))).input.slice(1, -1);
  expect(await replay(open)).toEqual([open, call('{}')]);
  expect(await replay({ ...reasoning, encrypted_content: null })).toEqual([{ ...call('{}'), id: undefined }]);
});

test('stops asking for encrypted reasoning from a model that has none', async () => {
  const refusal = { status: 400, body: '{"error":{"message":"Encrypted content is not supported with this model."}}' };
  const { mock, target } = await serve([{ raw: refusal }, 'One.', 'Two.']);
  const llm = openai(target);
  expect([(await collect(llm)).text, (await collect(llm)).text]).toEqual(['One.', 'Two.']);
  expect(mock.requests.map(({ body }) => 'include' in body)).toEqual([true, false, false]);
});

test.each([
  ['required fields: strict', z.object({ count: z.int().min(1), note: z.string().nullable() }), true],
  ['an optional field: not strict', z.object({ note: z.string().optional() }), false],
  ['a tuple: not strict', z.object({ point: z.tuple([z.number(), z.string()]) }), false],
  ['a list: not sent', z.array(z.string()), undefined],
])('an output schema with %s', async (_name, schema, strict) => {
  const { mock, target } = await serve(['{}']);
  await collect(openai(target), { outputSchema: z.toJSONSchema(schema, { io: 'input' }) });
  mock.assertDone();
  expect(mock.requests[0].body.text?.format.strict).toBe(strict);
});

test('passes its options on', async () => {
  const { mock, target } = await serve(['Hi.']);
  await collect(openai({ ...target, effort: 'low', showReasoning: true, maxOutputTokens: 5 }));
  expect(mock.requests[0].body).toMatchObject({ reasoning: { effort: 'low', summary: 'auto' }, max_output_tokens: 16 });
});
