import { isDeepStrictEqual } from 'node:util';
import { isJson } from '@terno/internal/text';
import type { JsonSchema, JsonValue } from '@terno/protocol';
import { problemWithValue } from '../inputs.js';
import { rewriteValue, scrambler } from './scramble.js';

const MAX_CHOICES = 12;
const HOSTILE = String.raw` it's "x"; $(y) ${'`z`'} | * -- \ w`;
/** A file's name counts without its extension only if it is more than a plain word, which a folder or a table may share. */
const PARTS = [
  /^\S*\/([^/]+\.[a-z]\w{0,4})$/i,
  /(?:^|\/)(?=[^/]*[\d_-])([^/@]{4,})\.[a-z]\w{0,4}$/i,
  /^[^\s@]+@([\w.-]+)$/,
];
const PERSON = /^(?!The )(\p{Lu}\p{Ll}{2,})(?: \p{Lu}[\p{L}.'-]+)? (\p{Lu}[\p{L}'-]{2,})$/u;
/** Inputs whose capitals are those of a heading. */
const PROSE = /title|subject|topic|heading|text|message|label|summary/i;

const all = scrambler('a', {});
const allButSuffix = (text: string): string =>
  text.replace(/^(.*?)(\.\w+)?$/s, (_, stem, suffix = '') => all(stem) + suffix);
const digits = scrambler('b', { words: false });
const nextNumber = (text: string): string =>
  text.replace(/\d(?=\D*$)/, (digit) => String(digit === '9' ? 8 : Number(digit) + 1));

/** Values that the schema allows in place of the example's: all of a list of choices, or else a few like it. */
export function otherValues(schema: JsonSchema, value: JsonValue): JsonValue[] {
  const like = (): JsonValue[] => {
    if (typeof value === 'boolean') return [!value];
    if (typeof value === 'number') return [value + 1, value - 1, value * 3 + 7, Math.floor(value / 3)];
    if (value === '') return ['word', '7'];
    return [all, allButSuffix, digits, nextNumber].map((rewrite) => rewriteValue(value, rewrite));
  };
  const choices = Array.isArray(schema.enum) ? (schema.enum as JsonValue[]) : like();
  const distinct = [...new Map(choices.map((each) => [JSON.stringify(each), each])).values()];
  return distinct
    .filter((each) => !isDeepStrictEqual(each, value) && !problemWithValue(schema, each))
    .slice(0, MAX_CHOICES);
}

/** A value, and the parts that may be written by themselves: a date's year and month, a file's name, a domain, a first or last name. */
export function withParts(value: string, input: string): string[] {
  const [, year, month] = /^(\d{4})-(0[1-9]|1[0-2])(?!\d)/.exec(value) ?? [];
  const names = (!PROSE.test(input) && PERSON.exec(value)?.slice(1)) || [];
  if (!year)
    return [value, ...names, ...joinedForms(value), ...PARTS.flatMap((pattern) => pattern.exec(value)?.[1] ?? [])];
  return [value, year, new Date(2000, Number(month) - 1).toLocaleString('en', { month: 'long' })];
}

/** A few words as an identifier: UserCard and userCard for user-card, and the other way round. */
function joinedForms(value: string): string[] {
  const words = value.split(/[ _-]|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());
  if (words.length < 2 || words.length > 5 || !words.every((word) => /^\p{L}+$/u.test(word))) return [];
  const capitals = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  const forms = [capitals.join(''), words[0] + capitals.slice(1).join('')];
  if (!/[ _-]/.test(value)) forms.push(words.join('-'), words.join('_'), words.join('_').toUpperCase());
  return forms.filter((form) => form !== value);
}

/** The value with quotes and semicolons in each text, if it has text and the schema lets that through. */
export function hostileValue(schema: JsonSchema, value: JsonValue): JsonValue | undefined {
  const loose = JSON.parse(JSON.stringify(schema, (key, each) => (key === 'maxLength' ? undefined : each)));
  const hostile = JSON.parse(JSON.stringify(value), (_, each) => (typeof each === 'string' ? each + HOSTILE : each));
  return isDeepStrictEqual(hostile, value) || problemWithValue(loose, hostile) ? undefined : hostile;
}

/** Each line of a text, and each item of a list, twice: a filter that passed one then passes two. */
export function repeated(value: JsonValue): JsonValue {
  const twice = (text: string): string =>
    /\S\s*\n\s*\S/.test(text) && !isJson(text) ? `${text.trimEnd()}\n${text}` : text;
  return doubled(rewriteValue(value, twice), (each) => each);
}

/** Each list in a value, and the lines of its text, with as many others after them. */
export function doubled(value: JsonValue, other: (value: JsonValue) => JsonValue): JsonValue {
  if (Array.isArray(value)) return [...value, ...value.map(other)];
  if (typeof value === 'string') {
    if (/^\s*[[{]/.test(value) && isJson(value)) return JSON.stringify(doubled(JSON.parse(value), other));
    const last = value.trimEnd().split('\n').at(-1) ?? '';
    return value.trim() === '' ? value : `${value.trimEnd()}\n${other(last)}${value.endsWith('\n') ? '\n' : ''}`;
  }
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [name, name === 'columns' ? each : doubled(each ?? null, other)]),
  );
}
