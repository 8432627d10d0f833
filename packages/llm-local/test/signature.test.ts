import { expect, it } from 'vitest';
import { z } from 'zod';
import { signatureOf } from '../src/chat/signature.js';

const shown = (shape) =>
  signatureOf({ name: 'ship', description: 'Ship it.', inputSchema: z.toJSONSchema(z.object(shape)) });

it('marks optional arguments, and leaves out plain types and bounds', () => {
  expect(shown({ to: z.string().min(1), count: z.int().optional() })).toBe('- ship(to, count?): Ship it.');
});

it.each([
  ['description', z.string().describe('A port'), 'A port'],
  ['choices', z.enum(['air', 'sea']), '["air","sea"]'],
  ['pattern', z.string().regex(/^[A-Z]{3}$/), '^[A-Z]{3}$'],
  ['nested fields', z.array(z.object({ street: z.string() })), 'street'],
])("keeps an argument's %s", (_kind, to, text) => {
  expect(shown({ to }).split('\n  to: ')[1]).toContain(text);
});

it('shows a tool whose schema has no properties', () => {
  expect(signatureOf({ name: 'now', description: 'The time.', inputSchema: {} })).toBe('- now(): The time.');
});
