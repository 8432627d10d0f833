import type { AgentEvent } from '@terno/protocol';
import fc from 'fast-check';
import colors from 'picocolors';
import { expect, it } from 'vitest';
import { eventRevealer, revealingPrompter } from '../src/output/reveal.js';
import { widthOf } from '../src/output/rows.js';
import { tableLines } from '../src/output/table.js';

const TOKEN = '[pii:abcdefghij]';
const reveal = (text: string) =>
  text.replace(/(?<!\/\/\S*)(\[pii:abcdefghij\]|\\\[pii:abcdefghij\\\]|(?<![\w[])pii:abcdefghij\b)/g, 'Ada Okonkwo');
const OTHER_FORMS = ['\\[pii:abcdefghij\\]', ' pii:abcdefghij '];

it('streams the same text as it reveals at once, however the reply is cut', () => {
  const words = fc.array(
    fc.constantFrom(TOKEN, ...OTHER_FORMS, ' ', '\n', '[', '[pii', 'https://a/', '王', ', ', 'x'.repeat(60)),
  );
  const property = fc.property(words, fc.integer({ min: 1, max: 30 }), (parts, size) => {
    const text = parts.join('');
    const toShow = eventRevealer(reveal);
    const deltas = (text.match(new RegExp(`.{1,${size}}`, 'gs')) ?? []).map((piece) => ({
      type: 'text_delta',
      text: piece,
    }));
    const shown = [...deltas, { type: 'turn_end', message: { role: 'assistant', content: [] } }].flatMap((event) =>
      toShow({ ...event, agent: 'main', depth: 0 } as AgentEvent),
    );
    expect(shown.map((event) => (event.type === 'text_delta' ? event.text : '')).join('')).toBe(reveal(text));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it('asks with real values, and answers with tokens', async () => {
  const ask = async ({ options }: { options: { label: string }[] }) => ({
    selected: options.map(({ label }) => label).filter((label) => label === 'Ada Okonkwo'),
  });
  const question = { question: 'Who?', options: [{ label: 'Nobody' }, { label: TOKEN }] };
  expect(await revealingPrompter({ ask }, reveal).ask(question)).toEqual({ selected: [TOKEN] });
});

it('fits a table to any terminal, loses no character, and lets none control it', () => {
  const cell = fc
    .array(fc.constantFrom('q', 'qqqqqqq ', '王', '\n', '\t', '\x1b[2J'), { maxLength: 20 })
    .map((parts) => parts.join(''));
  const table = fc
    .integer({ min: 1, max: 8 })
    .chain((count) => fc.array(fc.array(cell, { minLength: count, maxLength: count }), { minLength: 1, maxLength: 3 }));
  const property = fc.property(table, fc.integer({ min: 30, max: 120 }), (rows, width) => {
    const columns = (rows[0] ?? []).map((_, at) => `c${at}`);
    const lines = tableLines({ type: 'table', sql: '', columns, rows, note: '' }, colors.createColors(false), width);
    const count = (texts: string[]) => texts.join('').match(/[q王]/g)?.length;
    expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(width);
    expect([count(lines), /\p{Cc}/u.test(lines.join(''))]).toEqual([count(rows.flat()), false]);
  });
  fc.assert(property, { seed: 1 });
});
