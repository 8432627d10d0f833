import { TernoError } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { expect, test } from 'vitest';
import { collect, hello, outline } from '../../../test/support/llm.js';

const call = { role: 'assistant', content: [{ type: 'tool_call', id: 'a', name: 'f', input: {} }] };
const result = (text) => ({
  role: 'tool',
  content: [{ type: 'tool_result', callId: 'a', name: 'f', isError: false, content: [{ type: 'text', text }] }],
});
const user = (text) => ({ role: 'user', content: [{ type: 'text', text }] });

test('plays each kind of step in order', async () => {
  const llm = scriptedModel([
    'One two.',
    {
      reasoning: 'Hm.',
      calls: [
        { name: 'f', input: { a: 1 } },
        { name: 'g', input: '{"a' },
      ],
      usage: { inputTokens: 3 },
    },
    async ({ system }) => system,
    { text: 'Half', error: new TernoError('connection', 'Cut.', { retryable: true }) },
  ]);
  expect((await collect(llm)).events.map(({ text }) => text)).toEqual(['One ', 'two.']);
  expect(outline(await collect(llm))).toBe('reasoning:3 f(a) g(invalid) tool_calls 3/0/0/0/0');
  expect((await collect(llm, { system: 'Echo' })).text).toBe('Echo');
  expect(() => llm.assertDone()).toThrow("Only 3 of the script's 4 steps");
  expect(await collect(llm)).toMatchObject({ text: 'Half', error: { code: 'connection' } });
  llm.assertDone();
});

test('fails clearly when the script runs out, unless it has a fallback', async () => {
  const llm = scriptedModel([]);
  expect((await collect(llm)).error.message).toMatch(/ran out.*Hello/);
  expect(() => llm.assertDone()).toThrow('ran out');
  expect((await collect(scriptedModel([], { fallback: 'Again.' }))).text).toBe('Again.');
});

test('records each request as it was', async () => {
  const llm = scriptedModel(['Hi.']);
  const messages = [...hello.messages];
  await collect(llm, { messages });
  messages.push(user('Later'));
  expect(llm.requests).toEqual([hello]);
});

test('an abort ends a step that waits', async () => {
  const controller = new AbortController();
  const llm = scriptedModel([() => new Promise(() => controller.abort())]);
  await expect(llm.stream(hello, controller)[Symbol.asyncIterator]().next()).rejects.toMatchObject({ code: 'aborted' });
});

test.each([
  ['has no result', { messages: [user('a'), call] }],
  ['has no result', { messages: [user('a'), call, user('b'), result('late')] }],
  ['not an open call', { messages: [user('a'), call, result('one'), result('two')] }],
  ['empty block', { messages: [user('a'), call, result('')] }],
  ['empty text', { messages: [user('')] }],
  ['half of a character', { messages: [user('\ud83d')] }],
  ['tool name', { tools: [{ name: 'a.b', description: '', inputSchema: { type: 'object' } }] }],
])('refuses a request, saying "%s"', async (reason, request) => {
  const llm = scriptedModel([], { fallback: 'Hi.' });
  expect((await collect(llm, request)).error).toMatchObject({
    code: 'invalid_request',
    message: expect.stringContaining(reason),
  });
  expect(() => llm.assertDone()).toThrow(reason);
});
