import fc from 'fast-check';
import { getLlama } from 'node-llama-cpp';
import { afterAll, expect, it } from 'vitest';
import { z } from 'zod';
import { answerGrammar } from '../src/chat/grammar.js';
import { spacedJson } from '../src/chat/prompt.js';

const llama = await getLlama({ build: 'never', gpu: false });
afterAll(() => llama.dispose());

/** Asks llama.cpp's own matcher, which its types leave out. */
async function allows(schema: Record<string, unknown>, value: unknown): Promise<boolean> {
  const grammar = await llama.createGrammar({ grammar: answerGrammar(schema, false) });
  return (grammar as unknown as { _testText(text: string): boolean })._testText(spacedJson(value));
}

const tree: z.ZodType = z.object({ name: z.string(), children: z.array(z.lazy(() => tree)) });

it.each<[string, z.ZodType, unknown[]]>([
  [
    'optional properties',
    z.strictObject({ a: z.string(), b: z.int().optional(), c: z.boolean().optional() }),
    [{ a: '' }, { a: 'x', c: true }, { b: 1 }, { a: 'x', b: 1.5 }, { a: 'x', d: 1 }],
  ],
  [
    'only optional properties',
    z.strictObject({ a: z.int().positive().optional(), b: z.null().optional() }),
    [{}, { b: null }, { a: 2, b: null }, { a: -1 }],
  ],
  [
    'bounds',
    z.array(z.string().min(1).max(2)).min(2).max(3),
    [['a', 'b'], ['a'], ['a', ''], ['a', 'abc'], ['a', 'b', 'c', 'd']],
  ],
  ['unions', z.union([z.enum(['say "a\\b"', 'é']), z.number()]).nullable(), ['say "a\\b"', 'é', 'e', -1.5, null, true]],
  [
    'records and tuples',
    z.record(z.string(), z.tuple([z.int(), z.string()])),
    [{}, { a: [1, 'x'], b: [2, '\n'] }, { a: ['x', 1] }],
  ],
  [
    'recursion',
    tree,
    [
      { name: 'a', children: [{ name: 'b', children: [] }] },
      { name: 'a', children: [{}] },
    ],
  ],
])('agrees with validation on %s', async (_kind, schema, values) => {
  for (const value of values) {
    expect(await allows(z.toJSONSchema(schema), value), spacedJson(value)).toBe(schema.safeParse(value).success);
  }
});

it('turns any keys and constants into a grammar that allows just them', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), fc.jsonValue({ maxDepth: 2 }), async (key, value) => {
      const schema = { type: 'object', properties: { [`k${key}`]: { const: value } }, required: [`k${key}`] };
      expect(await allows(schema, { [`k${key}`]: value })).toBe(true);
      expect(await allows(schema, { [`k${key}`]: [value] })).toBe(false);
    }),
    { seed: 1, numRuns: 100 },
  );
});
