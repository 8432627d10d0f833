import Anthropic from '@anthropic-ai/sdk';
import { anthropic } from '@terno/llm-anthropic';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { collect, serve } from '../../../test/support/llm.js';

afterEach(() => vi.unstubAllEnvs());

async function sent(options = {}, request = {}) {
  const { mock, target } = await serve(['Hi.']);
  await collect(anthropic({ ...target, ...options }), request);
  mock.assertDone();
  return mock.requests[0];
}

test('caches by default, and sends no thinking or effort unless asked', async () => {
  const { body } = await sent({}, { system: 'Rules.' });
  expect(Object.keys(body).sort()).toEqual(['max_tokens', 'messages', 'model', 'stream', 'system']);
  expect(body.system).toEqual([{ type: 'text', text: 'Rules.', cache_control: { type: 'ephemeral' } }]);
  expect(JSON.stringify((await sent({ promptCache: false }, { system: 'Rules.' })).body)).not.toContain(
    'cache_control',
  );
});

test('passes its options on', async () => {
  const { body, headers } = await sent({
    effort: 'low',
    showReasoning: true,
    promptCache: '1h',
    maxOutputTokens: 99,
    headers: { 'x-team': 'a' },
  });
  expect(body).toMatchObject({
    output_config: { effort: 'low' },
    thinking: { type: 'adaptive' },
    messages: [{ content: [{ cache_control: { ttl: '1h' } }] }],
    max_tokens: 99,
  });
  expect(headers['x-team']).toBe('a');
});

test('takes a base URL that ends in /v1, and a key from the environment', async () => {
  vi.stubEnv('ANTHROPIC_API_KEY', 'ambient-key\n');
  const { mock } = await serve(['Hi.'], { apiKey: 'ambient-key' });
  expect((await collect(anthropic({ baseURL: `${mock.baseURL}/v1/` }))).text).toBe('Hi.');
});

test('names the variable when there is no key', async () => {
  vi.stubEnv('ANTHROPIC_API_KEY', '');
  vi.stubEnv('ANTHROPIC_AUTH_TOKEN', '');
  const { mock } = await serve([]);
  const { error } = await collect(anthropic({ baseURL: mock.baseURL }));
  expect(error).toMatchObject({ code: 'configuration', message: expect.stringContaining('ANTHROPIC_API_KEY') });
});

describe('limits', () => {
  test('come from the models endpoint on first use', async () => {
    const { mock, target } = await serve(['Hi.'], { contextWindow: 1_000_000 });
    const llm = anthropic(target);
    expect(llm.limits.contextWindow).toBe(200_000);
    await collect(llm);
    expect(llm.limits).toEqual({ contextWindow: 1_000_000, maxOutputTokens: 64_000, windowSource: 'server' });
    expect(mock.requests[0].body.max_tokens).toBe(64_000);
  });

  test.each([
    [404, 1],
    [200, 1],
    [503, 2],
  ])('stay as assumed behind a proxy that answers the lookup with %i', async (status, expectedLookups) => {
    const { target } = await serve([], { fallback: 'Hi.' });
    let lookups = 0;
    const client = new Anthropic({
      ...target,
      async fetch(url, init) {
        if (!String(url).includes('/models/')) return fetch(url, init);
        lookups++;
        return new Response('<html>', { status });
      },
    });
    const llm = anthropic({ client });
    for (let turn = 0; turn < 3; turn++) expect((await collect(llm)).text).toBe('Hi.');
    expect([lookups, llm.limits.contextWindow]).toEqual([expectedLookups, 200_000]);
  });
});

describe('an output schema', () => {
  const format = async (schema) =>
    (await sent({}, { outputSchema: z.toJSONSchema(schema, { io: 'input' }) })).body.output_config?.format;

  test('is closed and loses its bounds', async () => {
    const schema = z.object({
      minimum: z.int().min(1),
      tags: z.array(z.string().max(9)).max(3).optional(),
      shape: z.discriminatedUnion('kind', [z.object({ kind: z.literal('dot') }), z.object({ kind: z.literal('box') })]),
    });
    const shape = (kind) => ({
      type: 'object',
      properties: { kind: { type: 'string', enum: [kind] } },
      required: ['kind'],
      additionalProperties: false,
    });
    expect((await format(schema)).schema).toEqual({
      type: 'object',
      properties: {
        minimum: { type: 'integer' },
        tags: { type: 'array', items: { type: 'string' } },
        shape: { anyOf: [shape('dot'), shape('box')] },
      },
      required: ['minimum', 'shape'],
      additionalProperties: false,
    });
  });

  test('with a list of types beside an enum has one branch a type', async () => {
    const size = { type: ['string', 'integer', 'boolean', 'null'], enum: ['small', 3, null] };
    const { body } = await sent({}, { outputSchema: { type: 'object', properties: { size } } });
    expect(body.output_config.format.schema.properties.size.anyOf).toEqual([
      { type: 'string', enum: ['small'] },
      { type: 'integer', enum: [3] },
      { type: 'null', enum: [null] },
    ]);
  });

  test.each(['The compiled grammar is too large.', 'Schema is too complex for compilation.'])(
    'is left out after "%s"',
    async (message) => {
      const body = JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message } });
      const { mock, target } = await serve([{ raw: { status: 400, body } }, '{}']);
      const outputSchema = z.toJSONSchema(z.object({ name: z.string() }));
      expect((await collect(anthropic({ ...target, effort: 'low' }), { outputSchema })).text).toBe('{}');
      expect(mock.requests.map(({ body }) => Object.keys(body.output_config))).toEqual([
        ['effort', 'format'],
        ['effort'],
      ]);
    },
  );

  const tree = z.object({ children: z.lazy(() => z.array(tree)) });
  test.each([
    ['recursion', tree],
    ['a record', z.object({ counts: z.record(z.string(), z.number()) })],
    ['a tuple', z.object({ point: z.tuple([z.number(), z.string()]) })],
    ['any value', z.object({ value: z.unknown() })],
    ['a list at the root', z.array(z.string())],
  ])('with %s is not enforced', async (_name, schema) => {
    expect(await format(schema)).toBeUndefined();
  });
});
