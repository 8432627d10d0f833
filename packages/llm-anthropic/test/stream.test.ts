import { anthropic } from '@terno/llm-anthropic';
import { describe, expect, test } from 'vitest';
import { outline, play, replayed, sse, testRecordings } from '../../../test/support/llm.js';

const start = (id = 'msg_1') => ({
  type: 'message_start',
  message: { id, content: [], usage: { input_tokens: 9, output_tokens: 1 } },
});
const block = (index, content_block, ...deltas) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
];
const text = (index, said) => block(index, { type: 'text', text: '' }, { type: 'text_delta', text: said });
const json = (partial_json) => ({ type: 'input_json_delta', partial_json });
const call = (index, ...pieces) =>
  block(index, { type: 'tool_use', id: `toolu_${index}`, name: 'find', input: {} }, ...pieces.map(json));
const end = (stop_reason, delta = {}, usage = {}) => [
  { type: 'message_delta', delta: { stop_reason, ...delta }, usage: { output_tokens: 5, ...usage } },
  { type: 'message_stop' },
];
const failure = (type, message = 'No.') => ({ type: 'error', error: { type, message } });

describe('recordings', () => {
  testRecordings('anthropic', anthropic, {
    'adaptive-thinking.sse': 'text:2 reasoning:40 text:34 stop 34/0/0/44/0',
    'error-400-effort.json': 'invalid_request',
    'max-tokens-mid-tool.sse': 'text:135 make_file(invalid) length 450/0/0/124/0',
    'parallel-tools.sse': 'pelican_name_generator() pelican_name_generator() tool_calls 542/0/0/62/0',
    'redacted-thinking.sse': 'reasoning:0 reasoning:0 text:359 stop 92/0/0/189/0',
    'refusal.jsonl': 'refusal 18/0/0/5/0',
    'server-tool-cache-usage.jsonl': 'opaque opaque opaque opaque text:62 stop 6/6289/3337/198/0',
    'spliced-message-start.jsonl': 'reasoning:21 test-tool(value) tool_calls 17/0/0/65/0',
    'stop-sequence.sse': 'text:102 stop 16/0/0/28/0',
    'text-then-tool.jsonl': 'text:35 json(elements) tool_calls 849/0/0/47/0',
    'text.jsonl': 'text:108 stop 12/0/0/30/0',
    'thinking-then-tool.sse': 'reasoning:180 fixed_version() tool_calls 598/0/0/92/53',
    'tool-no-args.jsonl': 'text:35 updateIssueList() tool_calls 565/0/0/48/0',
  });
});

test.each([
  ['a call whose only piece is empty', [...call(0, ''), ...end('tool_use')], 'find() tool_calls 9/0/0/5/0'],
  ['a call with end_turn', [...call(0, '{"q"', ':1}'), ...end('end_turn')], 'find(q) tool_calls 9/0/0/5/0'],
  [
    'a call given whole',
    [...block(0, { type: 'tool_use', id: 't', name: 'find', input: { q: 1 } }), ...end('tool_use')],
    'find(q) tool_calls 9/0/0/5/0',
  ],
  ['the limit before any argument', [...call(0), ...end('max_tokens')], 'find(invalid) length 9/0/0/5/0'],
  ['a full window', [...text(0, 'Hi'), ...end('model_context_window_exceeded')], 'text:2 length 9/0/0/5/0'],
  [
    'failed schema enforcement',
    [...call(0, '{}'), ...end('schema_enforcement_failed')],
    'find(invalid) tool_calls 9/0/0/5/0',
  ],
  ['a refusal after a call', [...call(0, '{}'), ...end('refusal')], 'find(invalid) refusal 9/0/0/5/0'],
  ['a stop sequence', [...text(0, 'Hi'), ...end('stop_sequence')], 'text:2 stop 9/0/0/5/0'],
  ['a pause', [...text(0, 'Hi'), ...end('pause_turn')], 'text:2 continue 9/0/0/5/0'],
  ['new events and reasons', [{ type: 'novel' }, ...text(0, 'Hi'), ...end('novel')], 'text:2 novel 9/0/0/5/0'],
  [
    'cumulative usage',
    end('end_turn', {}, { input_tokens: 12, cache_read_input_tokens: 70, cache_creation_input_tokens: null }),
    'stop 12/70/0/5/0',
  ],
  ['a repeated start', [...text(0, 'Hi'), start(), ...end('end_turn')], 'text:2 stop 9/0/0/5/0'],
  [
    'a second message, before any text',
    [...call(1, '{"a'), start('msg_2'), ...call(0, '{"b":1}'), ...end('tool_use')],
    'find(b) tool_calls 9/0/0/5/0',
  ],
  [
    'a second message, after text',
    [...text(0, 'Hi'), start('msg_2'), ...end('end_turn')],
    'stream_interrupted, retryable',
  ],
  ['no message_stop', [...text(0, 'Hi'), end('end_turn')[0]], 'stream_interrupted, retryable'],
  ['a damaged event', ['{"type":"content_bl', ...end('end_turn')], 'stream_interrupted, retryable'],
  ['api_error', [failure('api_error')], 'provider_error, retryable'],
  ['rate_limit_error', [failure('rate_limit_error')], 'rate_limited, retryable'],
  ['billing_error', [failure('billing_error')], 'quota_exceeded'],
  ['invalid_request_error', [failure('invalid_request_error')], 'invalid_request'],
])('%s', async (_name, events, expected) => {
  expect(outline(await play(anthropic, sse(start(), ...events)))).toBe(expected);
});

test("a refusal's explanation is a notice", async () => {
  const { events } = await play(
    anthropic,
    sse(start(), ...end('refusal', { stop_details: { explanation: 'Policy.' } })),
  );
  expect(events).toContainEqual({ type: 'notice', message: 'Policy.' });
});

test('empty and redacted thinking and server tool blocks go back unchanged', async () => {
  const redacted = { type: 'redacted_thinking', data: 'secret' };
  const search = { type: 'server_tool_use', id: 'srv_1', name: 'web_search', input: {} };
  const found = { type: 'web_search_tool_result', tool_use_id: 'srv_1', content: [] };
  const body = await replayed(
    anthropic,
    sse(
      start(),
      ...text(0, '\n\n'),
      ...block(1, { type: 'thinking', thinking: '', signature: '' }, { type: 'signature_delta', signature: 'sig' }),
      ...block(2, redacted),
      ...block(3, search, json('{"query":'), json('"terns"}')),
      ...block(4, found),
      ...text(5, 'None.'),
      ...end('end_turn'),
    ),
  );
  expect(body.messages[1].content).toEqual([
    { type: 'thinking', thinking: '', signature: 'sig' },
    redacted,
    { ...search, input: { query: 'terns' } },
    found,
    { type: 'text', text: 'None.' },
  ]);
});
