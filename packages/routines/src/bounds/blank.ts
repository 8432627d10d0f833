import { isJson } from '@terno/internal/text';
import { z } from 'zod';
import { missingValueOf } from './sql-rows.js';
import { isArgument, type Token, VALUE_KINDS } from './token.js';

/** A value that may differ from run to run, and how far. What a field allows is refused without it. */
export const blankSchema = z.strictObject({
  any: z.enum(VALUE_KINDS),
  prefix: z.string().optional(),
  suffix: z.string().optional(),
  /** What the part between them must be. */
  form: z.enum(['number', 'json', 'date', 'dated']).optional(),
  /** How many `/` a path's part may hold. Default: none. */
  slashes: z.int().optional(),
  allows: z.array(z.enum(['dash', 'negative', 'empty', 'lines', 'outside', 'hidden', 'placeholder'])).optional(),
  /** Whether a query may have NULL there. */
  nullable: z.boolean().optional(),
  /** One value or more. */
  many: z.boolean().optional(),
  /** What stands between two of them: a comma, or an option. */
  between: z.string().optional(),
  /** Where inputs stand in that part as they are, as in `{client}-x`. They are checked before a run starts. */
  inputs: z.string().optional(),
});
export type Blank = z.infer<typeof blankSchema>;
export type Allowance = NonNullable<Blank['allows']>[number];

export const NUMBER = /^-?\d+(\.\d+)?$/;
/** A path whose first name is a month or a day. A year's folder may hold the month's. */
export const DATED = /^\d{4}[-/](0[1-9]|1[0-2])(-\d\d)?(\/|$)/;

const COMPLAINTS: Record<Allowance, string> = {
  dash: 'starts with -, so it would be taken for an option',
  negative: 'is negative, so it may be taken for an option (an input with a `minimum` below 0 allows that)',
  empty: 'is empty',
  lines: 'has several lines',
  outside: 'leads to another folder',
  hidden: 'names a hidden file',
  placeholder: 'holds undefined, null or NaN, so a value is missing',
};

/** The risky things that a value does. `part` is what stands between the prefix and the suffix. */
export function traitsOf({ any: kind, prefix = '', suffix = '' }: Blank, part: string): Allowance[] {
  if (kind === 'json') return traitsOfJson(part);
  const isWord = isArgument({ kind });
  const isPath = isWord && kind !== 'word';
  // The whole names that the part falls in: `.` and `.txt` are harmless apart.
  const names = `${prefix.replace(/^.*[/\\]/s, '')}${part}${suffix.replace(/[/\\].*$/s, '')}`.split(/[/\\=]/);
  const escapes = names.includes('..') || (isWord && (/(^|=)$/.test(prefix) ? /^([/~]|\.$)/.test(part) : part === '.'));
  const found: Record<Allowance, boolean> = {
    dash: isWord && prefix === '' && part.startsWith('-') && !NUMBER.test(part),
    negative: isWord && prefix === '' && part.startsWith('-') && NUMBER.test(part),
    empty: kind !== 'text' && kind !== 'string' && part.trim() === '',
    lines: kind !== 'text' && kind !== 'string' && /[\r\n]/.test(part),
    outside: escapes && (isWord || !/\s/.test(part)),
    hidden: isPath && names.some((name) => /^\.[^.]/.test(name)),
    placeholder: /\b(undefined|NaN|Invalid Date)\b|\[object \w+\]|^null$/.test(part),
  };
  return (Object.keys(found) as Allowance[]).filter((trait) => found[trait]);
}

function traitsOfJson(json: string): Allowance[] {
  const leaves = (value: unknown): unknown[] =>
    typeof value === 'object' && value !== null ? Object.values(value).flatMap(leaves) : [value];
  const traits = leaves(isJson(json) ? JSON.parse(json) : json).flatMap((leaf) => {
    if (typeof leaf !== 'string' && leaf !== null) return [];
    const isWord = /^\S+$/.test(String(leaf)) && !NUMBER.test(String(leaf));
    return traitsOf({ any: isWord ? 'word' : 'text' }, String(leaf));
  });
  return [...new Set(traits)];
}

/** A day that exists, in ISO's order. A time may follow. */
export function isDate(text: string): boolean {
  const day = /^\d{4}-\d\d-\d\d(?=$|[ T]\d)/.exec(text)?.[0];
  return day !== undefined && new Date(day).toJSON()?.startsWith(day) === true;
}

export function slashesIn(text: string): number {
  return text.split(/[/\\]/).length - 1;
}

/** Whether a token stands where this blank does, whatever its value. */
export function isPlaceOf({ any: kind }: Blank, token: Token): boolean {
  if (missingValueOf(token) && /^(string|number)$/.test(kind)) return true;
  return isArgument({ kind }) ? isArgument(token) : token.kind === kind;
}

/** Why a value is not allowed here, if it isn't. */
export function complaintAbout(blank: Blank, value: string): string | undefined {
  const { any: kind, form, slashes = 0, allows = [] } = blank;
  // A file's text may have either kind of line end.
  const plain = (each = ''): string => (kind === 'text' ? each.replace(/\r(?=\n|$)/g, '') : each);
  const [text, prefix, suffix] = [plain(value), plain(blank.prefix), plain(blank.suffix)];
  if (blank.nullable && text === 'null') return undefined;
  // In a text with nothing between them, the two may share a line break.
  const overlaps = kind !== 'text' && text.length < prefix.length + suffix.length;
  if (overlaps || !text.startsWith(prefix) || !text.endsWith(suffix))
    return `does not fit ${prefix}*${suffix}`.replaceAll('\n', '↵');
  const part = text.slice(prefix.length, text.length - suffix.length);
  const trait = traitsOf(blank, part).find(
    (each) => !allows.includes(each) && !(each === 'negative' && allows.includes('dash')),
  );
  if (trait === 'empty' && part !== text) return `is empty at the * of "${prefix}*${suffix}"`;
  if (trait) return COMPLAINTS[trait];
  if ((kind === 'path' || kind === 'target') && slashesIn(part) > slashes) return COMPLAINTS.outside;
  if (form === 'number' && kind !== 'number' && !NUMBER.test(part)) return 'is no number';
  if (form === 'date' && !isDate(part)) return "is no date in the example's format, YYYY-MM-DD";
  if (form === 'dated' && !DATED.test(part)) return 'has no date where the example had one';
  return form === 'json' && !isJson(text) ? 'is no valid JSON' : undefined;
}
