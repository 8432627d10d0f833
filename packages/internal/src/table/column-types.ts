import type { ColumnProfile } from './column.js';
import type { DateFormat } from './dates.js';
import type { NumberReading, NumberType } from './numbers.js';
import { type DateOrder, type DecimalMark, optionAdvice, type TableOptions } from './options.js';
import { lineWord, type RowSource } from './row.js';

export type ColumnType =
  { kind: 'text' | 'boolean' | 'time' } | { kind: 'date' | 'timestamp' | 'zoned'; format?: string } | NumberType;

export interface Column {
  name: string;
  /** Its place in a row's cells. */
  index: number;
  type: ColumnType;
  /** Cells that stand for no value, besides empty ones. */
  missing: string[];
  /** Whether its values can be read in two ways. Then `note` says how to settle it. */
  ambiguous?: boolean;
  /** The decimal mark of its numbers, also where other cells make it text. */
  mark?: DecimalMark;
  /** Whether some accent in it is a character of its own, so that equal words may differ. */
  decomposed: boolean;
  /** What a reader must know of it, as a sentence that quotes no value. */
  note?: string;
}

type Verdict = Pick<Column, 'type' | 'ambiguous' | 'note'>;

const TEXT = { kind: 'text' } as const;
const ORDER_WORDS = { dmy: 'day', mdy: 'month', ymd: 'year' };
const VERSION_NAME = /(?<![a-z])(version|ver|release|section|clause|chapter|revision|rev|code)(?![a-z])/i;
const AMOUNT_NAME = /price|amount|total|cost|sum|value|rate|revenue|sales|balance|weight|qty|quantity|preis|betrag/i;
const DATE_NAME = /date|datum|(?<![a-z])day(?!s)/i;
/** From 1954 to 2064. */
const SERIAL_DAYS = { from: 20_000, to: 60_000 };
const CODE_NAME = /(?<![a-z])(phone|tel|telephone|telefone?|mobile|fax|ip|zip|postcode)(?![a-z])/i;

/** What one column settles, such as that the day comes first, holds for the others. */
export function typeColumns(
  columns: readonly { name: string; index: number; profile: ColumnProfile }[],
  source: RowSource,
  options: TableOptions,
  headerLine = -1,
): Column[] {
  const typed = columns.map(({ profile }) => profile).filter(({ isTyped }) => isTyped);
  const mark =
    options.decimal ?? only(typed.map(({ numbers }) => (numbers.length === 1 ? numbers[0]?.mark : undefined)));
  const order = options.dates ?? only(typed.map(({ dates }) => (dates.length === 1 ? dates[0]?.order : undefined)));
  return columns.map(({ name, index, profile }) => {
    let verdict: Verdict = { type: TEXT };
    if (profile.misfit) {
      if (profile.isMostlyValues && !profile.misfit.isCode) {
        verdict.note = `is text, since ${lineWord(source)} ${profile.misfit.line} is not a number or date like the rest, or has a unit. Convert it before you compare or add.`;
        if (profile.misfit.before === 0 && profile.misfit.line === headerLine + 1) {
          verdict.note += ` If that is the header, ${optionAdvice(`header=${profile.misfit.line}`)}.`;
        }
      }
    } else if (profile.count === 0) verdict = { type: TEXT };
    else if (profile.numbers.length > 0) verdict = numberVerdict(name, profile, mark, source, options);
    else if (profile.dates.length > 0) verdict = dateVerdict(profile, order, options);
    else verdict = { type: { kind: 'boolean' } };

    const missing = verdict.type.kind === 'text' ? [] : [...profile.missing];
    const errors = missing.filter((text) => text.startsWith('#'));
    const notes = [verdict.note, errors.length > 0 && `has ${errors.join(' and ')}, which count as no value.`];
    const note = notes.flatMap((text) => (text ? `The column ${JSON.stringify(name)} ${text}` : [])).join(' ');
    const own = verdict.type.kind === 'number' ? verdict.type.mark : mark;
    return { name, index, missing, ...verdict, mark: own, decomposed: profile.decomposed, note: note || undefined };
  });
}

function only<Value>(values: (Value | undefined)[]): Value | undefined {
  const distinct = new Set(values.filter((value) => value !== undefined));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}

function numberVerdict(
  name: string,
  { numbers }: ColumnProfile,
  mark: DecimalMark | undefined,
  source: RowSource,
  options: TableOptions,
): Verdict {
  let reading = numbers.find((each) => each.mark === mark) ?? (numbers[0] as NumberReading);
  const declared = options.numbers?.includes(name.toLowerCase());
  if (!declared && CODE_NAME.test(name) && numbers.some(({ grouped, mayBeCodes }) => grouped || mayBeCodes)) {
    return { type: TEXT };
  }
  if (!declared && reading.mayBeCodes && !AMOUNT_NAME.test(name)) {
    return {
      type: TEXT,
      ambiguous: true,
      note: `is ambiguous: values like +1500000, 01.50 or 1E3 may be codes or numbers, so it is left as text. For numbers, ${optionAdvice(`numbers=${encodeURIComponent(name)}`)}.`,
    };
  }
  if (options.decimal && reading.mark !== options.decimal) {
    return { type: TEXT, note: `is text, since its numbers don't fit decimal=${options.decimal}.` };
  }
  let note: string | undefined;
  const ambiguous = !mark && numbers.length === 2 && numbers.some(({ marked }) => marked);
  if (ambiguous) {
    reading = numbers[0] as NumberReading;
    const example = reading.marked ? '1.500' : '1,500';
    // Commas between cells go with a decimal point. But what writes 1.500 for 1.5 would not write 12 for 12.000.
    if (source.separator !== ',' || (reading.hasWhole && reading.hasTrailingZero)) {
      const advice = optionAdvice('decimal=point', 'decimal=comma');
      return {
        type: TEXT,
        ambiguous: true,
        note: `is ambiguous: a number like ${example} may be 1.5 or 1500, so it is left as text. To say which mark is the decimal one, ${advice}.`,
      };
    }
    note = `is ambiguous: a number like ${example} is read as ${reading.marked ? '1.5' : '1500'}, as is usual where commas separate cells. If that is wrong, ${optionAdvice('decimal=comma')}.`;
  }
  if (reading.mark === 'point' && !declared && !AMOUNT_NAME.test(name)) {
    if (VERSION_NAME.test(name) && reading.hasTrailingZero) return { type: TEXT };
    if (reading.merges && !options.decimal) {
      return {
        type: TEXT,
        ambiguous: true,
        note: `is ambiguous: values like 1.1 and 1.10 may be versions or one number, so it is left as text. For numbers, ${optionAdvice('decimal=point')}.`,
      };
    }
  }
  const type = reading.type();
  if (DATE_NAME.test(name) && reading.least > SERIAL_DAYS.from && reading.greatest < SERIAL_DAYS.to) {
    note ??= "may hold a spreadsheet's dates as numbers, which count days from 1899-12-30.";
  }
  return {
    type: type ?? TEXT,
    ambiguous,
    note: note ?? (type?.currency ? `is in ${type.currency}.` : undefined),
  };
}

function dateVerdict({ dates, hasTime }: ColumnProfile, order: DateOrder | undefined, options: TableOptions): Verdict {
  const orders = dates.flatMap((each) => each.order ?? []);
  const chosen = dates.find((each) => each.order !== undefined && each.order === order);
  if (!chosen && options.dates && orders.length > 0) {
    return { type: TEXT, note: `is text, since its dates don't fit dates=${options.dates}.` };
  }
  if (!chosen && orders.length > 1) {
    const advice = optionAdvice(...orders.map((each) => `dates=${each}`));
    return {
      type: TEXT,
      ambiguous: true,
      note: `is ambiguous: its dates may have the ${orders.map((each) => ORDER_WORDS[each]).join(' or the ')} first, so it is left as text. To say which, ${advice}.`,
    };
  }
  const { kind, format } = chosen ?? (dates[0] as DateFormat);
  return {
    type: kind === 'time' ? { kind } : { kind: kind === 'date' && hasTime ? 'timestamp' : kind, format },
    note: format?.includes('%y') ? 'has years of two digits, which are read as 1969 to 2068.' : undefined,
  };
}
