import { escapeRegExp } from '../text.js';
import type { DecimalMark } from './options.js';
import type { CellPattern } from './row.js';

export const DECIMAL_MARKS: readonly DecimalMark[] = ['point', 'comma'];
/** A double holds this many digits exactly. */
const EXACT_DIGITS = 15;
const MAX_SPELLINGS = 10_000;

const CURRENCY = '[A-Z]{0,2}\\p{Sc}|(?:USD|EUR|GBP|CHF|kr\\.?|zł|Kč)';
const SIGNED = new RegExp(
  `^(?<open>\\()?(?<sign>[-+−])?(?:(?<before>${CURRENCY})\\s?)?(?<inner>[-−(])?(?<digits>[\\d.,][\\d.,'’\\s]*?(?:[eE][-+]?\\d{1,3})?)(?:\\s?(?<after>${CURRENCY}))?(?<close>[-)])?$`,
  'u',
);
const SPACED = "[1-9]\\d{0,2}(?:[ '’\\u00a0\\u202f\\u2009]\\d{3})+";
const GROUPED = {
  // The second is the Indian 12,34,567.
  point: `[1-9]\\d{0,2}(?:,\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3}|${SPACED}`,
  comma: `[1-9]\\d{0,2}(?:\\.\\d{3})+|${SPACED}`,
};
// Ledgers pad amounts with zeros. Without a fraction, as in `007`, that is a code.
const DIGITS = {
  point: new RegExp(`^(0|0\\d+(?=\\.)|[1-9]\\d*|${GROUPED.point}|(?=\\.))(?:\\.(\\d+))?([eE].+)?$`),
  comma: new RegExp(`^(0|0\\d+(?=,)|[1-9]\\d*|${GROUPED.comma})(?:,(\\d+))?([eE].+)?$`),
};
/** Numbers that may be codes: a seat `12E3`, a class `005.13`, a phone number `+4930123456`. */
const CODE = /^(?:\d+E\d+|0\d\d?\.\d+|\+\d(?:\s?\d){6,})$/;
const SMALL_INTEGER = /^-?(?:0|[1-9]\d{0,14})$/;

export interface ParsedNumber {
  /** As in `-1234.5`. */
  plain: string;
  whole: string;
  fraction: string;
  exponent: boolean;
  grouped: boolean;
  currency: string;
}

/** Undefined for what is no number under this mark. A code such as `007` is none. */
export function parseNumber(text: string, mark: DecimalMark): ParsedNumber | undefined {
  if (SMALL_INTEGER.test(text)) {
    return { plain: text, whole: text.replace('-', ''), fraction: '', exponent: false, grouped: false, currency: '' };
  }
  const parts = text.length < 80 ? SIGNED.exec(text)?.groups : undefined;
  const digits = parts && DIGITS[mark].exec(parts.digits ?? '');
  if (!parts || !digits) return undefined;
  const [, spelt = '', fraction = '', exponent = ''] = digits;
  const signs = [parts.open, parts.sign, parts.inner, parts.close].join('');
  const padded = spelt.replace(/\D/g, '');
  const whole = padded.replace(/^0+\B/, '');
  if (!/^([-+−]|\(\))?$/.test(signs)) return undefined;
  const plain = `${signs && signs !== '+' ? '-' : ''}${whole || '0'}${fraction && `.${fraction}`}${exponent}`;
  if (!Number.isFinite(Number(plain)) && exponent) return undefined;
  const currency = `${parts.before ?? ''}${parts.after ?? ''}`;
  return { plain, whole, fraction, exponent: exponent !== '', grouped: padded !== spelt, currency };
}

export function numberKind(text: string): 'number' | undefined {
  return DECIMAL_MARKS.some((mark) => parseNumber(text, mark)) ? 'number' : undefined;
}

const significant = (plain: string): string => plain.replace(/e.*|\D/g, '').replace(/^0+|0+$/g, '');

export interface NumberType {
  kind: 'number';
  mark: DecimalMark;
  /** A `decimal` has more digits than a double holds. */
  storage: 'integer' | 'double' | 'decimal';
  /** The most digits after the mark. */
  scale: number;
  /** Whether all are written as `-1234.5`. */
  plain: boolean;
  currency: string;
}

/** What a column's cells add up to when they are read under one decimal mark. */
export class NumberReading {
  sum = 0;
  /** Since the last subtotal. */
  sectionSum = 0;
  grouped = false;
  scale = 0;
  /** Whether a cell of text had this mark. What a sheet stores says nothing of how its text is spelt. */
  marked = false;
  least = Infinity;
  greatest = -Infinity;
  /** Whether two spellings, such as 1.1 and 1.10, gave one number. */
  merges = false;
  hasWhole = false;
  hasTrailingZero = false;
  #code = false;
  #digits = 0;
  #exponent = false;
  #long = false;
  #inexact = false;
  #plain = true;
  #currency = '';
  readonly #fractions = new Map<number, string>();

  constructor(readonly mark: DecimalMark) {}

  /** Whether some are spelt like codes, and none is negative. */
  get mayBeCodes(): boolean {
    return this.#code && this.least >= 0;
  }

  /** The pattern of a sign that would tell nothing new. */
  get sign(): string {
    return this.least < 0 ? '-?' : '';
  }

  /** For a cell that fits `pattern`, with its quotes. */
  addToSums(cell = ''): void {
    let value = this.mark === 'point' ? Number(cell) : cell.includes('.') ? NaN : Number(cell.replace(',', '.'));
    if (Number.isNaN(value)) value = Number(parseNumber(cell.replaceAll('"', ''), this.mark)?.plain ?? 0);
    this.sum += value;
    this.sectionSum += value;
  }

  /** False when the cell is no number, or is in another currency. */
  add(text: string, stored: boolean): boolean {
    const number = parseNumber(text, stored ? 'point' : this.mark);
    if (!number || (number.currency && this.#currency && number.currency !== this.#currency)) return false;
    const { plain, whole, fraction } = number;
    const value = Number(plain);
    this.sum += value;
    this.sectionSum += value;
    this.least = Math.min(this.least, value);
    this.greatest = Math.max(this.greatest, value);
    this.grouped ||= number.grouped;
    this.scale = Math.max(this.scale, fraction.length);
    this.#digits = Math.max(this.#digits, whole.length);
    this.#exponent ||= number.exponent;
    this.#plain &&= plain === text;
    this.#currency ||= number.currency;
    if (!number.exponent && whole.length + fraction.length > EXACT_DIGITS) {
      this.#long = true;
      // Programs print a double with as few digits as will do, or with up to 17.
      const digits = significant(plain);
      const printed = [String(value), value.toPrecision(Math.min(17, digits.length || 1))];
      this.#inexact ||= !printed.map(significant).includes(digits);
    }
    if (stored) return true;
    this.#code ||= plain !== text || number.exponent ? CODE.test(text) : false;
    this.marked ||= fraction !== '';
    if (fraction === '') this.hasWhole = true;
    else if (!number.exponent && /[1-9]/.test(fraction)) {
      this.hasTrailingZero ||= fraction.endsWith('0');
      this.merges ||= (this.#fractions.get(value) ?? fraction) !== fraction;
      if (this.#fractions.size < MAX_SPELLINGS) this.#fractions.set(value, fraction);
    }
    return true;
  }

  /** Undefined when no type holds the numbers exactly, as with ids of twenty digits. */
  type(): NumberType | undefined {
    const base = {
      kind: 'number',
      mark: this.mark,
      scale: this.scale,
      plain: this.#plain,
      currency: this.#currency,
    } as const;
    if (this.scale === 0 && !this.#exponent) return this.#digits <= 18 ? { ...base, storage: 'integer' } : undefined;
    if (!this.#inexact || this.#exponent) return { ...base, storage: 'double' };
    return this.#digits + this.scale <= 38 ? { ...base, storage: 'decimal' } : undefined;
  }

  /** Numbers that would change nothing here but the sums. */
  pattern(): Omit<CellPattern, 'optional'> {
    const digits = Math.max(this.#digits, this.#long ? 0 : EXACT_DIGITS - this.scale);
    const whole = `0|[1-9]\\d{0,${digits - 1}}${this.grouped ? `|(?=[^"\\t;|\\r\\n]{1,${EXACT_DIGITS + 3}}(?![\\d.,]))(?:${GROUPED[this.mark]})` : ''}`;
    const mark = this.mark === 'point' ? '\\.' : ',';
    const fraction = this.scale > 0 ? `(?:${mark}\\d{1,${this.scale}})?` : '';
    const currency = this.#currency && `(?:${escapeRegExp(this.#currency)})?`;
    const settled = this.#code || this.least < 0;
    const sign = settled && !this.#plain ? `(?:\\+|${this.sign})` : this.sign;
    const zeros =
      !this.#plain && fraction ? `(?:(?=\\d{${settled || this.mark === 'comma' ? 2 : 4},}${mark}\\d)0+)?` : '';
    const exponent = this.#exponent ? `(?:(?:[eE][-+]|e|${settled ? '' : '(?<=\\.\\d+)'}E)\\d\\d?)?` : '';
    return {
      value: `${sign}${currency}${zeros}(?:${whole})${fraction}${exponent}`,
      hasComma: this.mark === 'comma' ? this.scale > 0 : this.grouped,
    };
  }
}
