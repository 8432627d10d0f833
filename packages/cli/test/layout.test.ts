import { stripVTControlCharacters } from 'node:util';
import { visibleWidth } from '@mariozechner/pi-tui';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut, markdownLines } from '../src/chat/screen/layout.js';

const pieces = (...from: string[]) =>
  fc.array(fc.constantFrom('a', 'word', ' ', '|', '界', '😀', '\t', 'x'.repeat(300), ...from), {
    maxLength: 40,
    size: 'max',
  });
const widths = fc.integer({ min: 8, max: 130 });

test('wrapping loses no character, and no line is too wide', () => {
  const property = fc.property(pieces('\x1b[32m', '\x1b[39m'), widths, (parts, width) => {
    const lines = layOut([{ lead: '│ ', hang: '│ ', text: parts.join('') }], width);
    const ink = (text: string) => stripVTControlCharacters(text).replace(/[\s│]/g, '');
    expect(ink(lines.join(''))).toBe(ink(parts.join('')));
    for (const line of lines) expect([line.startsWith('│'), visibleWidth(line) <= width]).toEqual([true, true]);
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

test('a long line keeps the spaces between its words', () => {
  const text = 'abcd '.repeat(1000).trim();
  expect(layOut([{ text }], 63).join(' ').replace(/ +/g, ' ')).toBe(text);
});

test('a list keeps its tables and check boxes, nests with no colours, and wraps under its own text', () => {
  const text = '9. one two three four\n   - [x] done\n   - [ ] open\n10. table\n    | a |\n    |---|\n    | b |';
  expect(markdownLines(text, 18).map(stripVTControlCharacters)).toEqual([
    '9. one two three',
    '   four',
    '   - [x] done',
    '   - [ ] open',
    '10. table',
    '    ┌───┐',
    '    │ a │',
    '    ├───┤',
    '    │ b │',
    '    └───┘',
  ]);
});

test('Markdown fits the screen and carries no escape of its own', () => {
  const marks = [
    '\n',
    '\n\n',
    '# ',
    '- ',
    '> ',
    '```js\n',
    '**',
    '|a|b|\n|-|-|\n',
    '\x1b]2;x\x07',
    '\x9b2J',
    '&#27;',
    '\r',
  ];
  const property = fc.property(pieces(...marks), widths, (parts, width) => {
    for (const line of markdownLines(parts.join(''), width)) {
      expect(visibleWidth(line)).toBeLessThanOrEqual(width);
      expect(line.replace(/\p{Cc}\[[\d;]*m/gu, '')).not.toMatch(/\p{Cc}/u);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});
