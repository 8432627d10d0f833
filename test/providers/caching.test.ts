import { Agent, defineTool } from '@terno/core';
import { anthropic } from '@terno/llm-anthropic';
import { openai, openaiCompatible } from '@terno/llm-openai';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { serve, serveBehind } from '../support/llm.js';

const image = { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgo=' };
const look = defineTool({
  name: 'look',
  description: 'Looks.',
  input: z.object({ at: z.number() }),
  execute({ at }) {
    if (at % 7 === 3) throw new Error('Too dark.');
    return at % 5 === 4 ? { content: [{ type: 'text', text: 'A picture.' }, image] } : `Seen ${at}: "é" 🐦 }]}`;
  },
});
const steps = (count: number) =>
  Array.from({ length: count }, (_, at) => ({
    ...(at % 2 === 0 && { reasoning: `Step ${at}.`, text: 'Looking.' }),
    calls: Array.from({ length: 1 + (at % 3) }, () => ({ name: 'look', input: { at } })),
  }));

const MARK = ',"cache_control":{"type":"ephemeral"}';
const viaGateway = (target) => openaiCompatible({ ...target, model: 'anthropic/claude-sonnet-5.6' });
const pass = () => undefined;

async function converse(connect) {
  const { mock, target, bodies } = await serveBehind(pass, [...steps(27), 'Done.', ...steps(1), 'Done again.']);
  const conversation = new Agent({ llm: connect(target), instructions: 'Be brief.', tools: [look] }).conversation();
  await conversation.run('Look around.');
  // Saved and loaded, with a client that has seen none of it.
  const state = JSON.parse(JSON.stringify(conversation.state));
  await new Agent({ llm: connect(target), instructions: 'Be brief.', tools: [look] })
    .conversation({ state })
    .run('More.');
  mock.assertDone();
  return bodies;
}

test.each([
  ['Messages', anthropic],
  ['Responses', openai],
  ['Chat Completions', openaiCompatible],
  ['Chat Completions for Claude', viaGateway],
])(
  'in %s, each of 30 requests extends the one before, byte for byte, but for the cache marks',
  async (_name, connect) => {
    const bodies = (await converse(connect)).map((body) => body.replaceAll(MARK, ''));
    expect(bodies).toHaveLength(30);
    for (const [index, body] of bodies.slice(1).entries()) {
      const before = `${bodies[index].slice(0, -']}'.length)},`;
      expect(body.slice(0, before.length)).toBe(before);
    }
  },
);

describe.each([
  ['Anthropic', anthropic],
  ['Claude behind a gateway', viaGateway],
])('for %s', (_name, connect) => {
  test('a request marks its system prompt, where the last one ended, and its own end, and nothing at its top level', async () => {
    const bodies = await converse(connect);
    const marksIn = (body: string) =>
      body
        .split(MARK)
        .slice(0, -1)
        .map((_, index, pieces) => pieces.slice(0, index + 1).join('').length);
    for (const [index, body] of bodies.slice(1).entries()) {
      const before = marksIn(bodies[index]);
      expect(marksIn(body)).toEqual([before[0], before.at(-1), body.replaceAll(MARK, '').length - '}]}]}'.length]);
      expect(JSON.parse(body).cache_control).toBeUndefined();
    }
  });
});

test.each([
  ['Anthropic', anthropic, (body) => expect(JSON.stringify(body)).not.toContain('cache_control')],
  ['Claude behind a gateway', viaGateway, (body) => expect(JSON.stringify(body)).not.toContain('cache_control')],
  ['OpenAI', openai, (body) => expect(body.prompt_cache_options).toEqual({ mode: 'explicit' })],
])("a compaction's request to %s writes nothing to the cache", async (_name, connect, check) => {
  const { mock, target } = await serve([...steps(8), 'Done.', 'A summary.']);
  const conversation = new Agent({ llm: connect(target), tools: [look] }).conversation();
  await conversation.run('Look around.');
  await conversation.compact();
  mock.assertDone();
  check(mock.requests.at(-1).body);
});

test('OpenAI gets one cache key for each conversation', async () => {
  const { mock, target } = await serve([...steps(1), 'Done.', 'Other.']);
  const agent = new Agent({ llm: openai(target), tools: [look] });
  await agent.run('One.');
  await agent.run('Two.');
  const [first, second, other] = mock.requests.map(({ body }) => body.prompt_cache_key);
  expect([typeof first, first === second, first === other]).toEqual(['string', true, false]);
});

test.each([
  ['cache_control', viaGateway],
  ['prompt_cache_key', openai],
  ['eager_input_streaming', anthropic],
])('a server that refuses %s is asked without it, and only once with it', async (field, connect) => {
  const refuse = (_path, body) =>
    JSON.stringify(body ?? '').includes(field)
      ? { status: 400, json: { error: { message: `${field}: Extra inputs are not permitted` } } }
      : undefined;
  const { target, bodies } = await serveBehind(refuse, [...steps(1), 'Done.']);
  expect((await new Agent({ llm: connect(target), tools: [look] }).run('Go.')).answer).toBe('Done.');
  expect(bodies.map((body) => body.includes(field))).toEqual([true, false, false]);
});
