import { createHmac } from 'node:crypto';
import { isObject } from '@terno/internal/is-object';
import { escapeRegExp } from '@terno/internal/text';
import type { JsonValue } from '@terno/protocol';
import type { Outcome } from '../script/engine.js';

export type Rewrite = (text: string) => string;

const PIECE = /\\(?:u[\da-f]{4}|[nrtbf])|(\d{4})-([01]\d)(?:-([0-3]\d))?(?!\d)|(\d\d(?::\d\d){1,2})|(\d+)|(\p{L}+)/gu;
/** Of the built-in tools' data. */
const FIELDS = ['output', 'exitCode', 'columns', 'rows'];
/** Parsers know these without naming them. */
const COMMON = 'true false null t z e am pm utc gmt jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

export function wordsIn(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/\p{L}+|\d+/gu));
}

/**
 * Replaces each word and number by another of the same form, the same one wherever it stands. Code can only depend on
 * words that it names, so with those kept, it goes the same way.
 */
export function scrambler(
  key: string,
  { keep, words = true, numbers = 'all' }: { keep?: Set<string>; words?: boolean; numbers?: 'all' | 'long' },
): Rewrite {
  const known = new Map<string, Buffer>();
  const pick = (text: string, at: number, among: number): number => {
    const bytes = known.get(text) ?? createHmac('sha256', key).update(text).digest();
    known.set(text, bytes);
    return (bytes[at % bytes.length] ?? 0) % among;
  };
  const other = (text: string, at: number, alphabet: string, char: string): string =>
    alphabet.replace(char, '')[pick(text, at, alphabet.length - 1)] ?? char;
  const two = (value: number): string => String(value).padStart(2, '0');

  const ofWord = (word: string): string => {
    const lower = word.toLowerCase();
    if (!words || keep?.has(lower) || COMMON.includes(lower)) return word;
    const letters = [...word].map((char, at) => {
      const small = char.toLowerCase();
      // A hash stays hexadecimal.
      const next = other(lower, at, /[a-f]/.test(small) ? 'abcdef' : 'ghijklmnopqrstuvwxyz', small);
      return char === small ? next : next.toUpperCase();
    });
    return letters.join('');
  };
  return (text) =>
    text.replace(
      PIECE,
      (all, year?: string, month?: string, day?: string, time?: string, digits?: string, word?: string) => {
        if (word) return ofWord(word);
        if (numbers === 'long' && (digits ?? '').length < 3) return all;
        if (year) {
          const shifted = `${Number(year) - 1 - pick(year, 0, 5)}-${two(((Number(month) + pick(year, 1, 11)) % 12) + 1)}`;
          return day ? `${shifted}-${two(((Number(day) + pick(year, 2, 27)) % 28) + 1)}` : shifted;
        }
        if (time) return time.replace(/\d\d/g, (_, at: number) => two(pick(time, at, 24)));
        return digits?.replace(/\d/g, (digit, at: number) => other(digits, at, '123456789', digit)) ?? all;
      },
    );
}

/** A rewrite that leaves these values as they are. */
export function sparing(values: readonly string[], rewrite: Rewrite): Rewrite {
  const any = new RegExp(`(${values.map((value) => wholeValue(value).source).join('|')})`, 'iu');
  return (text) =>
    text
      .split(any)
      .map((piece, at) => (at % 2 === 1 ? piece : rewrite(piece)))
      .join('');
}

/** Rewrites the text and the numbers in a value. A table's columns and an exit code stay, and so do field names without `keys`. */
export function rewriteValue(value: JsonValue, rewrite: Rewrite, keys?: Rewrite): JsonValue {
  if (typeof value === 'string') return rewrite(value);
  if (typeof value === 'number') {
    const next = Number(rewrite(String(value)));
    return Number.isFinite(next) ? next : value;
  }
  if (Array.isArray(value)) return value.map((each) => rewriteValue(each, rewrite, keys));
  if (!isObject(value)) return value;
  const fields = Object.entries(value) as [string, JsonValue][];
  return Object.fromEntries(
    fields.map(([name, each]) => [
      keys && !FIELDS.includes(name) ? keys(name) : name,
      name === 'columns' || name === 'exitCode' ? each : rewriteValue(each, rewrite, keys),
    ]),
  );
}

export function mapOutcome({ value = null, text, error }: Outcome, change: (value: JsonValue) => JsonValue): Outcome {
  const next = change(value);
  return {
    value: next,
    ...(text !== undefined && { text: JSON.stringify(next) }),
    ...(error && { error: String(change(error)) }),
  };
}

/** Finds a value where it stands whole: not `12` in `120` or `1.12`, nor `Acme` in `Acmeville`. A version may follow a `v`. */
export function wholeValue(value: string): RegExp {
  const body = escapeRegExp(value).replace(/(?<=\p{L})[ _-](?=\p{L})/gu, '[ _-]');
  const before = /^\d/.test(value) ? String.raw`(?<![\d$]|\d[.:-]|(?!v)\p{L}|\p{L}v)` : String.raw`(?<![\p{L}\d])`;
  const after = /\d$/.test(value)
    ? String.raw`(?!\d|[.:]\d${/^\d+$/.test(value) ? '|-\\d' : ''})`
    : String.raw`(?![\p{L}\d])`;
  return new RegExp(before + body + after, 'giu');
}

export function holds(text: string, value: string): boolean {
  return value.trim() !== '' && wholeValue(value).test(text);
}

/** The strings and numbers in a value, as text. */
export function leavesOf(value: JsonValue | undefined): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(leavesOf);
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
}
