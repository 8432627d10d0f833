import { escapeRegExp } from '@terno/internal/text';
import type { EvalTask } from './task.js';

/** Letters of scripts that put spaces between words. */
const LETTER = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{sc=Arabic}\\p{sc=Hebrew}]';
const GROUPED_NUMBER = /(?<![\d.,])\d{1,3}(?:,\d{3})+(?!\d)/g;

const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('\u2212', '-')
    .replace(GROUPED_NUMBER, (number) => number.replaceAll(',', ''))
    .replace(/\s+/g, ' ')
    .trim();

/** Why the answer is not the one that the task expects, if it isn't. */
export function answerProblem({ equals, contains = [], matches }: EvalTask, answer: string): string | undefined {
  const whole = (text: string): string => plain(text).replace(/(?<=.)\.$/, '');
  if (equals !== undefined && whole(answer) !== whole(equals)) return `The answer is not "${equals}".`;
  const missing = [contains].flat().find((part) => !asWhole(plain(part)).test(plain(answer)));
  if (missing !== undefined) return `The answer lacks "${missing}".`;
  if (matches !== undefined && !new RegExp(matches).test(answer)) return `The answer doesn't match /${matches}/.`;
  return undefined;
}

/** So that 42 is not found in 142, 42.5 or -42, nor "no" in "know". */
function asWhole(part: string): RegExp {
  const word = `(?:${LETTER}|\\d)`;
  const has = (pattern: string): boolean => new RegExp(pattern, 'u').test(part);
  const before = has('^\\d') ? `(?<!${word}|\\d\\.|(?<!${word})[-.])` : has(`^${LETTER}`) ? `(?<!${word})` : '';
  const after = has('\\d$') ? '(?!\\d|\\.\\d*[1-9])' : has(`${LETTER}$`) ? `(?!${word})` : '';
  return new RegExp(before + escapeRegExp(part) + after, 'u');
}
