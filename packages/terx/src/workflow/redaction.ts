import { escapeRegExp, normalize } from '../text.js';
import type { Outputs } from './report.js';
import { mapLiterals, type Variables } from './templates.js';

/** Shorter values turn up everywhere by chance. */
const MIN_LENGTH = 3;
/** From this length a value is recognised inside a word, and in encodings that hide its edges. */
const DISTINCTIVE_LENGTH = 6;
const MAX_PATTERN_LENGTH = 200;

/** Recognises variables' values in text that comes from the page, however the page has encoded them. */
export class Redactor {
  readonly #values: [name: string, value: string][];
  readonly #patterns = new Map<string, RegExp>();

  constructor(variables: Variables) {
    this.#values = [...variables];
  }

  /** For text that was typed without being a variable. */
  add(name: string, value: string): void {
    this.#values.push([name, value]);
  }

  /** Writes `{{name}}` wherever a value shows. */
  redact(text: string): string {
    const longestFirst = this.#values.filter(([, value]) => value.trim().length >= MIN_LENGTH);
    longestFirst.sort((a, b) => b[1].length - a[1].length);
    return longestFirst.reduce((result, [name, value]) => {
      const pattern = this.#patterns.get(value) ?? patternOf(value);
      this.#patterns.set(value, pattern);
      return mapLiterals(result, (literal) =>
        literal.replaceAll(value.length > MAX_PATTERN_LENGTH ? value : '\0', '\0').replace(pattern, `{{${name}}}`),
      );
    }, text);
  }

  redactOutputs(outputs: Outputs): Outputs {
    const entries = Object.entries(outputs);
    return Object.fromEntries(
      entries.map(([name, each]) => [name, typeof each === 'string' ? this.redact(each) : each]),
    );
  }

  shows(text: string): boolean {
    return this.redact(text) !== text;
  }
}

/** Matches a value as it stands: a short one only as a whole word. */
export function plainSource(value: string): string {
  const source = escapeRegExp(value);
  return value.length >= DISTINCTIVE_LENGTH ? source : `(?<![\\p{L}\\p{N}])${source}(?![\\p{L}\\p{N}])`;
}

function patternOf(whole: string): RegExp {
  const value = whole.slice(0, MAX_PATTERN_LENGTH).toWellFormed();
  const sources = [value, normalize(value)].filter(Boolean).map(plainSource);
  if (value.length >= DISTINCTIVE_LENGTH || /[^\p{L}\p{N}]/u.test(value)) {
    // A plain word in another case is just a word: the password "password" must not hide the label "Password".
    const anyCase = !/^[\p{L} ]{1,10}$/u.test(value);
    sources.push(Array.from(value, (character) => spellingsOf(character, anyCase)).join(''));
  }
  if (value.length >= DISTINCTIVE_LENGTH) sources.push(...binarySources(Buffer.from(value)));
  return new RegExp([...sources, '\\0'].join('|'), 'gu');
}

/** One character: plain, percent-encoded once or twice, or escaped for HTML or JSON. */
function spellingsOf(character: string, anyCase: boolean): string {
  const code = character.codePointAt(0) as number;
  const cases = anyCase ? [character.toLowerCase(), character.toUpperCase()] : [];
  const spellings = [...new Set([character, ...cases])].map(escapeRegExp);
  spellings.push(Array.from(Buffer.from(character), (byte) => `%(?:25)?${hexSource(byte, 2)}`).join(''));
  if (!/[A-Za-z0-9]/.test(character)) {
    spellings.push(`&#${code};`, `&#x${hexSource(code, 1)};`, '&[a-z]{2,6};', `\\\\u${hexSource(code, 4)}`);
    spellings.push(character === ' ' ? '\\+' : `\\\\${escapeRegExp(character)}`);
  }
  return `(?:${spellings.join('|')})`;
}

function hexSource(number: number, width: number): string {
  return number
    .toString(16)
    .padStart(width, '0')
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}

/** Hexadecimal, and Base64 at each of the three offsets at which a value can start inside a longer text. */
function binarySources(bytes: Buffer): string[] {
  const base64 = [0, 1, 2].map((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
    const core = encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
    return core.replace(/[+/]/g, (sign) => (sign === '+' ? '(?:[+-]|%2B)' : '(?:[/_]|%2F)'));
  });
  return [Array.from(bytes, (byte) => hexSource(byte, 2)).join(''), ...base64];
}
