import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../src/files/decode-text.js';
import { formatFrontMatter, parseFrontMatter } from '../src/formats/front-matter.js';

test.each([
  'Rule: use UTC',
  'before --- after',
  '---',
  'post in #general # always',
  '[draft] a plan',
  '"quoted" and more',
  '> 5 items',
  '*bold* & !loud',
  '007',
  'true',
])('reads the unquoted description %s', (description) => {
  const file = parseFrontMatter(
    `---\nname: a\ndescription: ${description}\nmetadata:\n  type: user\n---\n\nBody\n---\n`,
  );
  expect(file).toEqual({ fields: { name: 'a', description, metadata: { type: 'user' } }, body: 'Body\n---' });
});

test('reads a byte order mark, CRLF, folded text, lists and comments', () => {
  const text =
    '\ufeff---\n# note\nname: a # why\ndescription: >\n  one\n  two: 2\ntools:\n- x\n- y\nhint: a: b\n---\nBody';
  expect(parseFrontMatter(text.replaceAll('\n', '\r\n'))).toEqual({
    fields: { name: 'a', description: 'one two: 2', tools: ['x', 'y'], hint: 'a: b' },
    body: 'Body',
  });
});

test('a file with no front matter is all body; an unclosed block is an error', () => {
  expect(parseFrontMatter('# Title\n')).toEqual({ fields: {}, body: '# Title' });
  expect(() => parseFrontMatter('---\nname: a\n')).toThrow(/never closed/);
});

test('reads no-break spaces and a missing space', () => {
  const { fields } = parseFrontMatter('---\nname:\u00a0a\ndescription:b\nmetadata:\n\u00a0\u00a0type:\u00a0user\n---');
  expect(fields).toEqual({ name: 'a', description: 'b', metadata: { type: 'user' } });
});

test('decodes UTF-16 and Windows-1252', () => {
  expect(decodeText(Buffer.from('\ufeffcafé', 'utf16le'))).toBe('café');
  expect(decodeText(Buffer.from('café au lait', 'latin1'))).toBe('café au lait');
});

test('what is written is read back', () => {
  const text = fc.string({ unit: fc.constantFrom(...' \n\t#:-"\'\\>|[{a1é中', '---', ': ', ' # ') });
  fc.assert(
    fc.property(text, text, text, (name, description, note) => {
      const file = { fields: { name, description, metadata: { note } }, body: 'Body' };
      expect(parseFrontMatter(formatFrontMatter(file))).toEqual(file);
    }),
    { seed: 1, numRuns: 500 },
  );
});
