import { existsSync } from 'node:fs';
import { TernoError } from '@terno/protocol';
import { iconv } from '../files/decode-text.js';

export type DateOrder = 'dmy' | 'mdy' | 'ymd';
export type DecimalMark = 'point' | 'comma';

/** What a user says of a table, where the file itself leaves it open. */
export interface TableOptions {
  dates?: DateOrder;
  decimal?: DecimalMark;
  encoding?: string;
  /** The character itself, or empty for a file of one column. */
  separator?: string;
  /** The header's line, or 0 for none. */
  header?: number;
  /** `all` reads totals and footers as data. */
  rows?: 'all';
  /** Columns, in lower case, whose values are numbers though they look like codes. */
  numbers?: string[];
}

const SEPARATORS: Record<string, string> = { comma: ',', semicolon: ';', tab: '\t', pipe: '|', space: ' ', none: '' };

export const separatorName = (separator: string): string | undefined =>
  Object.keys(SEPARATORS).find((name) => SEPARATORS[name] === separator);

const oneOf = (...choices: string[]): Option => ({
  takes: choices.join(' or '),
  parse: (text) => (choices.includes(text) ? text : undefined),
});

interface Option {
  takes: string;
  parse(text: string): string | string[] | number | undefined;
}

const OPTIONS: Record<keyof TableOptions, Option> = {
  dates: oneOf('dmy', 'mdy', 'ymd'),
  decimal: oneOf('point', 'comma'),
  rows: oneOf('all'),
  numbers: { takes: 'names of columns', parse: (text) => (text ? [text, ...text.split(',')] : undefined) },
  encoding: {
    takes: 'a name such as windows-1250',
    parse: (text) => (iconv().encodingExists(text) ? text : undefined),
  },
  separator: {
    takes: Object.keys(SEPARATORS).join(', '),
    parse: (text) => (Object.hasOwn(SEPARATORS, text) ? SEPARATORS[text] : undefined),
  },
  header: {
    takes: 'a line number, or none',
    parse: (text) => (text === 'none' ? 0 : /^[1-9]\d*$/.test(text) ? Number(text) : undefined),
  },
};

/** Splits `sales.csv?dates=dmy&decimal=comma`. A file that really has such a name is left alone. */
export function splitTableOptions(
  given: string,
  exists: (path: string) => boolean = existsSync,
): { path: string; options: TableOptions } {
  const [, path, query] = /^(.+)\?(\w+=[^?/]*)$/s.exec(given) ?? [];
  if (path === undefined || exists(given) || !exists(path)) return { path: given, options: {} };
  return { path, options: parseTableOptions(query ?? '') };
}

export function parseTableOptions(query: string): TableOptions {
  const entries = [...new URLSearchParams(query)].map(([name, text]) => {
    const option = Object.hasOwn(OPTIONS, name) ? OPTIONS[name as keyof TableOptions] : undefined;
    const value = option?.parse(text.toLowerCase());
    if (value !== undefined) return [name, value];
    throw new TernoError(
      'invalid_input',
      option
        ? `The table option ${name} takes ${option.takes}.`
        : `There is no table option ${name}. Use ${Object.keys(OPTIONS).join(', ')}.`,
    );
  });
  return Object.fromEntries(entries);
}

/** How a message tells the user to give an option. */
export const optionAdvice = (...settings: string[]): string =>
  `add ${settings.map((setting) => `?${setting}`).join(' or ')} to the path`;
