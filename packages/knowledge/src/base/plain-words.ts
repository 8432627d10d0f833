import { headOf } from '@terno/internal/text';
import { redact } from '../privacy/patterns.js';
import { DIRECTIVE_NAMES } from './contents.js';
import { oneLine } from './notes-file.js';

/** A sign before a number, as in `-1` or `> 0`, is part of what is said. */
const STRUCTURE = new RegExp(`^(?:(?![-~]\\d|>=? ?-?\\d)[\\s#>*_\`~-]|(?:${DIRECTIVE_NAMES})[*_]*\\s*:)+`, 'i');

/** A model's words as one line of plain text, which can't pass for a heading or a person's decision. */
export function plainWords(text: string, length = 1000): string {
  const line = oneLine(redact(text));
  const start = /^`[^`]+`/.test(line) ? line : line.replace(STRUCTURE, '');
  return headOf(start.replace(/<(?=[a-z/!])/gi, '< ').replaceAll('![', '! ['), length);
}

/** A model's SQL, without a code fence around it. */
export function plainSql(text: string): string {
  return text
    .trim()
    .replace(/^```(?:\w*\n|sql )?(.*)```$/s, '$1')
    .trim();
}
