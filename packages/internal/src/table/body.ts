import { ColumnProfile, isMissing, valueKind } from './column.js';
import type { Top } from './header.js';
import { parseNumber } from './numbers.js';
import { optionAdvice, type TableOptions } from './options.js';
import {
  type CellPattern,
  filledCount,
  lineWord,
  MAX_IRREGULAR_ROWS,
  type Row,
  type RowSource,
  type Shortcut,
  storedCell,
  tableError,
} from './row.js';

const FIRST_ROWS = 20;
const MAX_FOOTER_ROWS = 30;
/** Up to here every row is parsed. */
const PARSED_ROWS = 5000;
const MAX_SHORTCUT_COLUMNS = 300;
/** A smaller whole number may well be the sum of those above it by chance, as the id 3 is. */
const TELLING_SUM = 20;
/** Among thousands of rows, a total is at least this many times the others. */
const TOWERING = 10;

const SUM =
  '(?:grand |sub[- ]?)?totals?|sum|(?:zwischen|gesamt)?summe|gesamt(?:ergebnis)?|insgesamt|totale|(?:eind|sub)?totaal|totalt|totalsumma|hovedtotal|yhteensä|összesen|végösszeg|somme|sous-total|suma|soma|summa|razem|celkem|toplam|итого|всего|合計|合计|总计|總計|総計|小計|小计|(?:총)?합계';
const TOTAL = new RegExp(`^(?:${SUM}|average|mean):?$`, 'i');
const NAMED_TOTAL = new RegExp(`^(?:${SUM})[\\s:(]|\\s(?:${SUM}):?$|^(?:over)?all(?: |$)`, 'i');
const MENTIONS_TOTAL = new RegExp(SUM, 'i');
const SUBTOTAL = /^(?:sub|sous|zwischen|小)/i;
const NOTE =
  /^(?:[#*©†]|-{3}|={3}|(?:sources?|notes?|quelle|stand)\s*:|(?:generated|exported|printed|created|end of|page \d)\b|\(?\d+ (?:rows?|records?)\b)/i;
const ONE_WORD = /^\S*[\p{L}\d]$/u;
const SUM_FORMULA = /^=(?:SUM|SUBTOTAL)\(/i;
/** A line that is drawn, or a Markdown fence. */
const RULE = /^(?:[-=+]{3,}|```\w*)$/;

export type ApartKind = 'title' | 'header' | 'units' | 'total' | 'note' | 'repeated header';

const labelOf = (row: Row): string => row.cells.find((cell) => cell !== '' && !valueKind(cell)) ?? '';

/** Takes the rows below the header in order, and tells data from totals, notes and footers. */
export class Body implements Shortcut {
  readonly profiles: ColumnProfile[];
  readonly apart: { kind: ApartKind; row: Row }[] = [];
  readonly first: Row[] = [];
  last: Row | undefined;
  count = 0;
  /** Rows that end early. */
  readonly short = { count: 0, line: 0 };
  /** The first rows that have more or fewer cells than the header. */
  readonly uneven: Row[] = [];
  /** The line of a last row that is named like a total, and doesn't add up. */
  keptTotal: number | undefined;
  /** Set once totals are expected. */
  sum: Shortcut['sum'];
  /** Rows that are a footer if no data follows. */
  #held: { kind: ApartKind; row: Row }[] = [];
  #secondTable = false;
  #summed = true;
  #patterns: { cells: CellPattern[]; key: string; at: number } | undefined;
  #parsed = 0;
  /** Whether the last row of data has a total's name, a new gap or a towering number. */
  #lastInDoubt = false;

  constructor(
    private readonly source: RowSource,
    private readonly top: Top,
    private readonly width: number,
    private readonly options: TableOptions,
    /** Whether rows that are passed over are added up, which takes twice as long. */
    summing: boolean,
  ) {
    if (summing) this.sum = (match) => this.#addUp(match);
    this.profiles = Array.from({ length: width }, () => new ColumnProfile());
  }

  add(row: Row): void {
    const label = labelOf(row);
    const certain = this.#certainKind(row, label);
    const kind = certain ?? (this.options.rows === 'all' ? undefined : this.#footerKind(row, label));
    if (certain) this.apart.push({ kind: certain, row });
    else if (kind) this.#held.push({ kind, row });
    else {
      this.#lastInDoubt = !this.#summed && (NAMED_TOTAL.test(label) || this.#hasGaps(row) || this.#towers(row));
      this.#release(row);
    }
    if (this.#held.length <= MAX_FOOTER_ROWS) return;
    if (!this.#secondTable) this.#release();
    else
      this.#fail(
        this.#held[0]?.row ?? row,
        `starts a second table. Save each by itself, or ${optionAdvice('rows=all')}.`,
      );
  }

  end(): void {
    if (this.keptTotal !== this.last?.line) this.keptTotal = undefined;
    this.apart.push(...this.#held);
    this.apart.sort((a, b) => a.row.line - b.row.line);
  }

  /** After `end`: whether rows were passed over, and the last ones hint at totals that only the sums can tell. */
  get needsSums(): boolean {
    if (this.#summed || this.options.rows === 'all') return false;
    const totals = this.apart.filter(({ kind }) => kind === 'total');
    return this.#lastInDoubt || totals.length > 1 || totals.some(({ row }) => SUBTOTAL.test(labelOf(row)));
  }

  cells(): CellPattern[] | undefined {
    const ready = this.count >= PARSED_ROWS && this.#held.length === 0;
    if (!ready || this.width > MAX_SHORTCUT_COLUMNS) return undefined;
    // Older patterns stay right, since a profile only loses readings. They are made afresh now and then, to match more.
    if (!this.#patterns || this.#parsed > this.#patterns.at + 100) {
      const cells = this.profiles.map(
        (profile): CellPattern => ({ ...profile.pattern(), capture: this.sum !== undefined }),
      );
      if (cells[0] && cells[0].value === undefined) cells[0].except = this.top.header?.cells[0];
      const key = JSON.stringify(cells);
      this.#patterns = { cells: key === this.#patterns?.key ? this.#patterns.cells : cells, key, at: this.#parsed };
    }
    return this.#patterns.cells;
  }

  skipped(count: number): void {
    this.count += count;
    this.#summed &&= this.sum !== undefined;
    this.#lastInDoubt = false;
  }

  #addUp(match: RegExpExecArray): boolean {
    if (MENTIONS_TOTAL.test(match[0])) return false;
    for (let index = 0; index < this.width; index++) {
      for (const reading of (this.profiles[index] as ColumnProfile).numbers) reading.addToSums(match[index + 1]);
    }
    return true;
  }

  /** What is no data, wherever it stands. */
  #certainKind(row: Row, label: string): ApartKind | undefined {
    const { header } = this.top;
    if (this.options.rows === 'all' || label === '' || this.#secondTable) return undefined;
    if (RULE.test(label) && row.cells.every((cell) => /^-*$/.test(cell) || RULE.test(cell))) return 'note';
    if (header && this.width > 1 && row.cells.every((cell, index) => cell === (header.cells[index] ?? ''))) {
      return 'repeated header';
    }
    if ((TOTAL.test(label) || NAMED_TOTAL.test(label)) && this.#isTotal(row, label)) {
      if (this.#summed && !this.sum) {
        this.sum = (match) => this.#addUp(match);
        this.#patterns = undefined;
      }
      for (const { numbers } of this.profiles) for (const reading of numbers) reading.sectionSum = 0;
      return 'total';
    }
    const lone = this.width > 1 && filledCount(row) === 1;
    const among = this.profiles[row.cells.indexOf(label)];
    return lone && ((among?.rejects(label) && this.#hasGaps(row)) || (row.cells.length === 1 && NOTE.test(label)))
      ? 'note'
      : undefined;
  }

  /** A firm may be called Total, so the name alone is not enough. */
  #isTotal(row: Row, label: string): boolean {
    const exact = TOTAL.test(label);
    if (this.count === 0 || (exact && this.profiles[row.cells.indexOf(label)]?.rejects(label))) return this.count > 0;
    const sums = this.#sums(row);
    if (sums.some((sum) => sum !== 'no')) {
      return exact || (this.count > 1 && (sums.includes('telling') || !sums.includes('no') || this.#hasGaps(row)));
    }
    if (exact && row.cells.some((cell) => SUM_FORMULA.test(cell))) return true;
    const figures = row.cells.filter((cell) => cell !== label && !isMissing(cell));
    const describes = this.profiles.filter(({ isTyped, count }) => count > 0 && !isTyped).length > 1;
    const bare = figures.every((cell) => valueKind(cell) === 'number' || /\d\s?%$/.test(cell));
    return exact && bare && figures.length > 0 && describes && this.#hasGaps(row);
  }

  /** What is no data if nothing but such rows follows. */
  #footerKind(row: Row, label: string): ApartKind | undefined {
    if (this.#secondTable) return 'note';
    if (this.count === 0) return undefined;
    const filled = filledCount(row);
    if (TOTAL.test(label)) {
      const alone = row.cells.every((cell) => cell === label || isMissing(cell) || /\d/.test(cell));
      if (alone && (!this.#summed || this.#hasGaps(row) || row.afterGap || /^(av|mean)|[ :]/i.test(label)))
        return 'total';
      this.keptTotal = row.line;
    }
    if (this.#held.length === 0 && this.#addsUp(row, label)) return 'total';
    if (label === '') return undefined;
    if (this.width === 1)
      return row.afterGap && (NOTE.test(label) || this.profiles[0]?.rejects(label)) ? 'note' : undefined;
    const misfits = (): number => this.profiles.filter((profile, at) => profile.rejects(storedCell(row, at))).length;
    if (row.afterGap && misfits() > 1 && row.cells.every((cell) => !valueKind(cell))) {
      this.#secondTable = true;
      return 'note';
    }
    const ends = this.source.separator !== undefined && row.cells.length < this.width && this.short.count === 0;
    if (filled > 2 && !ends) return undefined;
    const setOff = row.afterGap || this.#held.length > 0 || this.apart.at(-1)?.row.line === row.line - 1;
    if (NOTE.test(label) && (setOff || ends || (this.#hasGaps(row) && !ONE_WORD.test(label)) || misfits() > 0))
      return 'note';
    if (!this.#hasGaps(row)) return undefined;
    if (filled > 1) return setOff && (misfits() > 0 || label.endsWith(':')) ? 'note' : undefined;
    // Where other rows have gaps too, a word or two alone may well be a row.
    const sparse = this.count < 3 || this.profiles.some(({ hasEmpty }) => hasEmpty);
    const words = label.split(' ').length;
    return words > 3 || (ends && this.width > 2) || (setOff && (ends || words > 2 || !sparse)) ? 'note' : undefined;
  }

  /** Whether it lacks a cell that every row so far has had. */
  #hasGaps(row: Row): boolean {
    return this.profiles.some(({ hasEmpty, count }, index) => count > 0 && !hasEmpty && !row.cells[index]);
  }

  /** Whether arithmetic alone shows a total. The fewer rows there are, the more of its numbers must add up. */
  #addsUp(row: Row, label: string): boolean {
    const sums = this.count > 1 ? this.#sums(row) : [];
    const telling = sums.filter((sum) => sum === 'telling').length;
    if (telling === 0) return label === '' && this.count > 2 && sums.includes('small') && this.#hasGaps(row);
    return this.count + telling > 3 && (telling > 1 || this.count > 9 || !sums.includes('no') || this.#hasGaps(row));
  }

  #towers(row: Row): boolean {
    return this.profiles.some(({ numbers }, index) =>
      numbers.some(({ mark, least, greatest }) => {
        const value = Number(parseNumber(storedCell(row, index), mark)?.plain);
        return Math.abs(value) > TOWERING * Math.max(-least, greatest);
      }),
    );
  }

  /** For each of its numbers, whether it is the sum of those above. */
  #sums(row: Row): ('no' | 'small' | 'telling')[] {
    if (!this.#summed) return [];
    return this.profiles.flatMap(({ numbers }, index) => {
      const verdicts = numbers.flatMap(({ mark, sum, sectionSum, least, greatest }) => {
        const number = parseNumber(storedCell(row, index), row.values?.[index] ? 'point' : mark);
        const value = Number(number?.plain);
        if (!number || value === 0) return [];
        // Each figure may have been rounded.
        const slack = number.fraction ? (Math.sqrt(this.count) + 1) * 0.5 * 10 ** -number.fraction.length : 0;
        const near = (other: number): boolean => Math.abs(other - value) <= slack + 1e-9 * Math.abs(value);
        if (!near(sum) && !near(sectionSum)) return 'no' as const;
        // Among zeros, a number that is repeated is also the sum of those above.
        const telling = (number.fraction || Math.abs(value) >= TELLING_SUM) && !near(least) && !near(greatest);
        return telling ? ('telling' as const) : ('small' as const);
      });
      return verdicts.find((verdict) => verdict !== 'no') ?? verdicts.slice(0, 1);
    });
  }

  /** Data goes on, so the rows that were held are data too. */
  #release(next?: Row): void {
    for (const { row } of this.#held.splice(0)) this.#take(row);
    if (next) this.#take(next);
  }

  #take(row: Row): void {
    if (this.source.separator !== undefined && row.cells.length !== this.width) this.#checkWidth(row);
    for (let index = 0; index < this.width; index++) {
      this.profiles[index]?.add(storedCell(row, index), row.values?.[index] !== undefined, row.line);
    }
    if (this.first.length < FIRST_ROWS) this.first.push(row);
    this.last = row;
    this.count++;
    this.#parsed++;
  }

  #checkWidth(row: Row): void {
    const { width, last } = this;
    const { length } = row.cells;
    const counts = `has ${length} cells, and the ${this.top.header ? 'header' : 'first row'} has ${width}.`;
    const shifted = this.profiles.some((profile, index) => profile.rejects(storedCell(row, index)));
    if (this.uneven.length <= MAX_IRREGULAR_ROWS) this.uneven.push(row);
    if (length > width) {
      // An empty cell at the end is a stray separator, unless something shows that the others have moved.
      const suspect = last?.cells.length !== length && (shifted || (row.padded && !(last ?? this.top.header)?.padded));
      if (suspect || row.cells.slice(width).some(Boolean))
        this.#fail(row, `${counts} Quote a value that holds the separator.`);
    } else if (length <= this.top.names.findLastIndex(Boolean) || !this.top.header) {
      if (shifted || (last && last.cells.length + length === width + 1 && this.short.line === last.line)) {
        this.#fail(row, `${counts} Add the missing separators, or quote a value that holds a line break.`);
      }
      this.short.line ||= row.line;
      this.short.count++;
    }
  }

  #fail(row: Row, problem: string): never {
    throw tableError(this.source.name, `${lineWord(this.source)} ${row.line} ${problem}`);
  }
}
