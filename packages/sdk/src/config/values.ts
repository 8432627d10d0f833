import { homedir } from 'node:os';
import { delimiter, resolve } from 'node:path';
import { isObject } from '@terno/internal/is-object';
import { nearestName } from '@terno/internal/messages/nearest-name';

/** Reads a setting from text or from a typed value. It throws what it expected. `folder` anchors relative paths. */
export type Parser<Value> = (raw: unknown, folder: string) => Value;

export function didYouMean(word: string, known: readonly string[]): string {
  const match = nearestName(word, known);
  return match ? ` Did you mean ${match}?` : '';
}

export const text: Parser<string> = (raw) => {
  if (typeof raw !== 'string') throw new Error('text.');
  return raw.trim();
};

export const flag: Parser<boolean> = (raw) => {
  const word = String(raw).trim().toLowerCase();
  if (['true', '1', 'yes', 'on'].includes(word)) return true;
  if (['false', '0', 'no', 'off'].includes(word)) return false;
  throw new Error('true or false.');
};

export const count: Parser<number> = (raw) => {
  const digits = String(raw).trim();
  if (!/^\d+(_\d{3})*$/.test(digits) || Number(digits.replaceAll('_', '')) < 1)
    throw new Error('a whole number above 0.');
  return Number(digits.replaceAll('_', ''));
};

export const path: Parser<string> = (raw, folder) =>
  resolve(
    folder,
    text(raw, folder).replace(/^~(?=$|[\\/])/, () => homedir()),
  );

export const paths: Parser<string[]> = (raw, folder) =>
  (Array.isArray(raw) ? raw : text(raw, folder).split(delimiter)).filter(Boolean).map((each) => path(each, folder));

/** `a=1,b=2`, or an object. A comma that no `key=` follows belongs to the value. */
export const pairs: Parser<Record<string, string>> = (raw, folder) => {
  if (isObject(raw)) {
    return Object.fromEntries(Object.entries(raw).map(([key, value]) => [key, String(value)]));
  }
  const entries = text(raw, folder)
    .replace(/,$/, '')
    .split(/,(?=\s*[\w.-]+\s*=)/)
    .map((pair) => {
      const match = /^\s*([\w.-]+)\s*=(.*)$/s.exec(pair);
      if (!match) throw new Error('pairs such as image=python:3.13,memory=1g.');
      return [match[1], match[2]?.trim()];
    });
  return Object.fromEntries(entries);
};

export function oneOf<const Choice extends string>(...choices: Choice[]): Parser<Choice> {
  return (raw) => {
    const word = String(raw).trim().toLowerCase();
    const choice = choices.find((each) => each === word);
    if (!choice) throw new Error(`one of ${choices.join(', ')}.${didYouMean(word, choices)}`);
    return choice;
  };
}
