import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandTokens } from '../src/bounds/command-tokens.js';
import { valueAt } from '../src/bounds/shell-values.js';
import { js } from './support/shop.js';

const textOf = (...marks) => fc.string({ unit: fc.constantFrom(...marks), minLength: 1, maxLength: 6 });
const trim = fc
  .tuple(fc.constantFrom('#', '##', '%', '%%'), textOf('*', '.', '/', 'a', '_', '-'))
  .map(([operator, pattern]) => js`#{f`.concat(operator, pattern, '}'));
const piece = fc.oneof(trim, fc.constantFrom(js`#{f}`, '$(basename "$f")', '$(basename -- "$f" .a)', 'old/', '.gz'));
const word = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => `"${pieces.join('')}"`);
const item = fc
  .tuple(fc.constantFrom('a', 'in/a', 'a.a/b c'), textOf('.', 'a', '_', '-', ' '))
  .map((parts) => parts.join(''));

test("a word that is made from a loop's item comes to what bash makes of it", () => {
  const cases = fc.sample(fc.tuple(word, item), { seed: 21, numRuns: 500 });
  const script = cases.map(([text, value]) => `f='${value}'; printf '%s\\n' ${text}`).join('\n');
  const variables = new Map([['f', { place: 0, textFor: (value) => value }]]);
  const ours = cases.map(([text, value]) => valueAt(commandTokens(`echo ${text}`), 1, variables)?.textFor(value));
  expect(ours).toEqual(execFileSync('bash', { input: script, encoding: 'utf8' }).split('\n').slice(0, -1));
});
