import { escapeRegExp } from '../text.js';
import { DATE_FORMATS, type DateFormat, dateKind } from './dates.js';
import { DECIMAL_MARKS, NumberReading, numberKind } from './numbers.js';
import { type CellPattern, COMBINING } from './row.js';

/** These stand for no value among numbers, dates or booleans. In a text column they are text. */
const MISSING =
  /^(?:n\/?a|null|none|nan|\\N|[-–—]|\p{Sc} *-|- *\p{Sc}|#(?:N\/A|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!))$/iu;
const BOOLEAN = 'true|false|True|False|TRUE|FALSE';
const IS_DECOMPOSED = new RegExp(`[${COMBINING}]`);
const IS_BOOLEAN = new RegExp(`^(?:${BOOLEAN})$`);
/** After the cell that made a column text, this many more show whether it is one of values. */
const SAMPLE = 100;

export const isMissing = (text: string): boolean => text === '' || (text.length < 8 && MISSING.test(text));

export function valueKind(text: string): 'number' | 'date' | 'boolean' | undefined {
  return numberKind(text) ?? dateKind(text) ?? (IS_BOOLEAN.test(text) ? 'boolean' : undefined);
}

/** The readings that fit every cell of a column so far. With none left, it is text. */
export class ColumnProfile {
  numbers = DECIMAL_MARKS.map((mark) => new NumberReading(mark));
  dates: readonly DateFormat[] = DATE_FORMATS;
  boolean = true;
  hasTime = false;
  hasEmpty = false;
  /** Whether some accent is a character of its own, as macOS may write it. */
  decomposed = false;
  /** How many cells were seen that are not missing. */
  count = 0;
  readonly missing = new Set<string>();
  /** The first cell that fitted no reading. */
  misfit: { line: number; isCode: boolean; before: number } | undefined;
  #values = 0;
  #sampled = 0;

  get isTyped(): boolean {
    return this.count > 0 && !this.misfit;
  }

  /** Whether it is text only because of a few cells, or because its numbers have units. */
  get isMostlyValues(): boolean {
    return this.#values * 2 > this.#sampled;
  }

  add(text: string, stored: boolean, line: number): void {
    if (isMissing(text)) {
      if (text === '') this.hasEmpty = true;
      else this.missing.add(text);
      return;
    }
    this.count++;
    if (!this.misfit) {
      if (this.numbers.length > 0) {
        this.numbers = this.numbers.filter((each) => each.add(text, stored));
      }
      if (this.dates.length > 0) this.dates = this.dates.filter(({ whole }) => whole.test(text));
      this.boolean &&= IS_BOOLEAN.test(text);
      this.hasTime ||= text.includes(':');
      if (this.numbers.length === 0 && this.dates.length === 0 && !this.boolean) {
        this.misfit = { line, isCode: /^\+?\d+$/.test(text), before: this.count - 1 };
      }
    }
    if (this.misfit) this.decomposed ||= IS_DECOMPOSED.test(text);
    if (this.misfit && this.count > this.misfit.before + SAMPLE) return;
    this.#sampled++;
    if (!this.misfit || valueKind(text) || valueKind(text.replace(/(?<=\d)\s?%$|(?<=\d)\s[^\d\s]{1,5}$/, '')))
      this.#values++;
  }

  /** Whether a cell is text, in a column of values. */
  rejects(text: string): boolean {
    return this.isTyped && !isMissing(text) && !valueKind(text);
  }

  /** Cells that would leave this as it is. */
  pattern(): CellPattern {
    const optional = this.hasEmpty;
    if (this.misfit) return { optional };
    const { value, hasComma } = this.count > 0 ? this.#valuePattern() : { value: '(?!)', hasComma: false };
    return { value: `(?:${[value, ...[...this.missing].map(escapeRegExp)].join('|')})`, hasComma, optional };
  }

  #valuePattern(): Omit<CellPattern, 'optional'> {
    const [first, second] = this.numbers;
    if (first && second && first.scale + second.scale > 0) {
      const mark = first.scale > 0 ? '\\.' : ',';
      return { value: `${first.sign}(?:0|[1-9]\\d{0,2}(?:${mark}\\d{3})?)`, hasComma: mark === ',' };
    }
    // Whole numbers in groups could still settle the mark.
    if (first && second?.grouped) return { value: `${first.sign}(?:0|[1-9]\\d{0,2}(?:[ \\u00a0\\u202f]\\d{3}){0,4})` };
    if (first) return first.pattern();
    if (this.boolean) return { value: BOOLEAN };
    const [own, ...others] = this.dates.map(({ date, time }) => (this.hasTime && time ? `${date}(?:${time})?` : date));
    return {
      value: `${others.map((other) => `(?=${other}(?!\\d))`).join('')}${own}`,
      hasComma: this.dates.some(({ format }) => format?.includes(',')),
    };
  }
}
