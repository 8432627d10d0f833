import { anthropic } from '@terno/llm-anthropic';
import { openai, openaiCompatible } from '@terno/llm-openai';
import { scriptedModel } from '@terno/testing';
import { llmContract } from '@terno/testing/llm-contract';
import { describe, expect, test } from 'vitest';
import { collect, hello, serve } from '../../../test/support/llm.js';

const tools = [{ name: 'find', description: '', inputSchema: { type: 'object' } }];
const replace = (from, to) => (body) => JSON.parse(JSON.stringify(body).replace(from, to));
const without = (list, index) => (body) => ({ ...body, [list]: body[list].toSpliced(index, 1) });

const opening = (body) =>
  body.input ? body : { ...body, messages: body.messages.filter(({ role }) => role === 'user').slice(0, 1) };
const listWithoutItems = [
  'a list without items',
  replace('"properties":{}', '"properties":{"a":{"type":"array"}}'),
  /items/,
];
const image = '{"type":"image","source":{"type":"base64","media_type":"image/png","data":"AAAA"}}';
const nullableEnum = { type: 'json_schema', schema: { type: ['string', 'null'], enum: ['a', null] } };

const sampling = ['a sampling field', (body) => ({ ...body, temperature: 0 }), /temperature/];

const everywhere = [
  ['an unknown field', (body) => ({ ...body, colour: 0 }), /colour/],
  ['an empty block', replace('"Found."', '""'), /empty|non-whitespace/],
  ['half a character', replace('Found.', '\\ud83d'), /surrogate/],
  [
    'a union as a tool',
    (body) => replace('"type":"object"', '"type":"object","oneOf":[{}]')(opening(body)),
    /top level/,
  ],
  ['an orphan result', replace(/call_1(?!.*call_1)/, 'call_9'), /not an open call/],
];

describe.each([
  [
    'anthropic',
    anthropic,
    '/v1/messages',
    [
      [
        'an unanswered call',
        replace(/\{"type":"tool_result".*?"ephemeral"\}\}/, '{"type":"text","text":"Next"}'),
        /no result/,
      ],
      sampling,
      ['a changed system prompt', replace('Rules.', 'Other.'), /signature/],
      ['a changed tool', replace('"description":""', '"description":"new"'), /signature/],
      ['a changed message', replace('Hello', 'Hullo'), /signature/],
      ['changed thinking', replace('Hm.', 'Ha.'), /signature/],
      ['another model', replace('test-model', 'other'), /signature/],
      ['an image in a failed result', replace('"Found."}]', `"Found."},${image}],"is_error":true`), /only text/],
      ['an enum of two types', (body) => ({ ...body, output_config: { format: nullableEnum } }), /list of types/],
      ['prefill', without('messages', 2), /prefill/],
      [
        'a bad tool name',
        (body) => replace('"find"', '"a.b"')({ ...body, messages: body.messages.slice(0, 1) }),
        /tool name/,
      ],
    ],
  ],
  [
    'responses',
    openai,
    '/v1/responses',
    [
      ['an unanswered call', without('input', 3), /no result/],
      sampling,
      listWithoutItems,
      ['an orphan reasoning item', without('input', 2), /required following item/],
      ['an item without its reasoning', without('input', 1), /required 'reasoning' item/],
      ['another model', replace('test-model', 'other'), /could not be verified/],
      ['a strict tool with an open schema', replace('"strict":false', '"strict":true'), /additionalProperties/],
      ['a bad tool name', replace('"find"', '"a.b"'), /tool name/],
    ],
  ],
  [
    'chat',
    openaiCompatible,
    '/v1/chat/completions',
    [
      ['an unanswered call', without('messages', 3), /no result/],
      listWithoutItems,
      ['broken arguments', replace('"arguments":"{}"', '"arguments":"{"'), /not a JSON object/],
      ['a bad tool name', replace('"find"', '"a.b"'), /tool name/],
    ],
  ],
])('%s', (format, connect, path, faults) => {
  test.each([...everywhere, ...faults])('%s gets a 400, and uses no step', async (_name, spoil, reason) => {
    const { mock, target } = await serve([{ reasoning: 'Hm.', calls: [{ name: 'find' }] }, 'Done.', 'Again.']);
    const llm = connect(target);
    const { content } = (await collect(llm, { system: 'Rules.', tools })).response;
    const result = {
      type: 'tool_result',
      callId: 'call_1',
      name: 'find',
      isError: false,
      content: [{ type: 'text', text: 'Found.' }],
    };
    const messages = [
      ...hello.messages,
      { role: 'assistant', content, origin: llm },
      { role: 'tool', content: [result] },
    ];
    await collect(llm, { system: 'Rules.', tools, messages });
    const good = mock.requests[1];
    expect(good).toMatchObject({ format, request: { system: 'Rules.', messages: [{}, {}, { content: [result] }] } });

    const post = (body) => fetch(mock.baseURL + path, { method: 'POST', body: JSON.stringify(body) });
    const refused = await post(spoil(good.body));
    expect([refused.status, (await refused.json()).error.message]).toEqual([400, expect.stringMatching(reason)]);
    expect(await (await post(good.body)).text()).toContain('Again.');
    expect(() => mock.assertDone()).toThrow(reason);
  });

  test('a request beyond the window is an overflow', async () => {
    const { target } = await serve([], { contextWindow: 100 });
    expect((await collect(connect(target), { system: 'x'.repeat(500) })).error.code).toBe('context_overflow');
  });
});

test('a step that throws, or a script that runs out, stops the client and fails assertDone', async () => {
  const { mock, target } = await serve([() => Promise.reject(new Error('Unexpected prompt'))]);
  expect((await collect(openai(target))).error).toMatchObject({
    retryable: false,
    message: expect.stringContaining('Unexpected prompt'),
  });
  expect((await collect(openai(target))).error.message).toContain('ran out');
  expect(() => mock.assertDone()).toThrow('Unexpected prompt');
});

test('a client that ignores its provider fails the contract', async () => {
  const outcomes = await Promise.allSettled(
    llmContract(() => scriptedModel([], { fallback: 'Hi.' }))
      .filter(({ name }) => !name.includes('abort'))
      .map(({ run }) => run()),
  );
  expect(outcomes.filter(({ status }) => status === 'fulfilled')).toEqual([]);
});
