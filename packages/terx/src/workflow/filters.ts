import { Stop } from './report.js';

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** How a part of a date is written: `05`, `5`, `March` or `Mar`. */
export const PART_STYLES = ['padded', 'unpadded', 'month', 'mon'] as const;
export type PartStyle = (typeof PART_STYLES)[number];

/** The mark between thousands, the decimal mark, and the decimals: so many zeros, or `#` for those that the value has. */
const NUMBER_FORMAT = "#([,.' \\u00a0\\u202f]?)###([.,])(0+|#)";
export const PLAIN_NUMBER = /^(-?)(\d+)(?:\.(\d+))?$/;

/** The source of a pattern for what may follow the `|` of a placeholder. */
export const FILTER = [
  'lower|upper',
  `part \\d+/\\d+(?: (?:${PART_STYLES.join('|')}))?`,
  'chars \\d+-\\d+/\\d+',
  `number ${NUMBER_FORMAT.replaceAll('(', '(?:')}`,
].join('|');

/** The runs of letters and digits in a value, such as a date's day, month and year. */
export function partsOf(value: string): string[] {
  return value.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** `part 2/3` is the second of three parts, and `chars 1-2/6` the first two of six characters. */
export function applyFilter(name: string, value: string, filter: string | undefined): string {
  if (filter === undefined) return value;
  if (filter === 'lower') return value.toLowerCase();
  if (filter === 'upper') return value.toUpperCase();
  if (filter.startsWith('number')) {
    const text = formatNumber(value, filter);
    if (text !== undefined) return text;
    throw new Stop('invalid_variable', `${name} must be a plain number, such as 1250.5, that fits the ${filter}.`);
  }
  const numbers = (filter.match(/\d+/g) as string[]).map(Number);
  const [unit, pieces] = filter.startsWith('part') ? ['parts', partsOf(value)] : ['characters', Array.from(value)];
  const count = numbers.pop();
  if (pieces.length !== count)
    throw new Stop('invalid_variable', `${name} was recorded with ${count} ${unit}, and has ${pieces.length}.`);
  const piece = pieces.slice((numbers[0] as number) - 1, numbers.at(-1)).join('');
  const text = stylePart(piece, filter.split(' ')[2] as PartStyle | undefined);
  if (text !== undefined) return text;
  throw new Stop('invalid_variable', `${name} must be a date in numbers, in the same order as when it was recorded.`);
}

/** Undefined if the part can't be written so. */
export function stylePart(part: string, style: PartStyle | undefined): string | undefined {
  if (style === undefined) return part;
  if (!/^\d{1,2}$/.test(part)) return undefined;
  if (style === 'padded') return part.padStart(2, '0');
  if (style === 'unpadded') return String(Number(part));
  return MONTHS[Number(part) - 1]?.slice(0, style === 'mon' ? 3 : undefined);
}

/** Undefined for a value that is no plain number, or that would have to be rounded. */
export function formatNumber(value: string, filter: string): string | undefined {
  const [, group = '', point, decimals = ''] = new RegExp(NUMBER_FORMAT).exec(filter) ?? [];
  const [, sign, whole, given = ''] = PLAIN_NUMBER.exec(value) ?? [];
  const fraction = decimals === '#' ? given : given.replace(/0+$/, '').padEnd(decimals.length, '0');
  if (whole === undefined || (decimals !== '#' && fraction.length > decimals.length)) return undefined;
  return sign + whole.replace(/\B(?=(\d{3})+$)/g, group) + (fraction && point + fraction);
}
