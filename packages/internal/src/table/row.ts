import { TernoError } from '@terno/protocol';

/** With more rows than this that a strict parser would misread, a file's rows are all written afresh. */
export const MAX_IRREGULAR_ROWS = 5000;

/** A row with at least one filled cell. */
export interface Row {
  /** Where it starts in the file or sheet, from 1. */
  line: number;
  /** As a person sees them. */
  cells: string[];
  /** What a sheet stores for a number or a date, written as `1234.5` or in ISO 8601. */
  values?: (string | undefined)[];
  /** Whether an empty row stands above it. */
  afterGap: boolean;
  /** Where it starts and ends in a CSV file's text, with its line end. */
  span?: [number, number];
  /** Whether its first cell is quoted. */
  quoted?: boolean;
  /** Whether spaces were trimmed from a cell. */
  padded?: boolean;
  /** Whether a cell that isn't quoted holds a quote. */
  strayQuote?: boolean;
}

/** Lets a source pass over rows that would tell the reader nothing new, which is ten times as fast as parsing them. */
export interface Shortcut {
  /** What each cell of such a row looks like, or undefined while every row is needed. */
  cells(): CellPattern[] | undefined;
  skipped(count: number): void;
  /** If set, it is shown each such row, with the cells that it captures. False asks for the row to be parsed. */
  sum?: (match: RegExpExecArray) => boolean;
}

/** Accents and Japanese voicing marks as characters of their own, for a character class. */
export const COMBINING = '\\u0300-\\u036f\\u3099\\u309a';

export interface CellPattern {
  /** The source of a regular expression with no capture. Undefined for any text without `COMBINING` marks. */
  value?: string;
  /** Whether `value` can match a comma. */
  hasComma?: boolean;
  optional: boolean;
  capture?: boolean;
  /** Text that the cell must not start with. */
  except?: string;
}

/** A CSV file or a sheet. It can be read many times. */
export interface RowSource {
  /** For messages. */
  name: string;
  /** Undefined for a sheet, and empty for a file of one column. */
  separator?: string;
  /** What a reader must know of how its cells were split. */
  doubt?: string;
  /** Rows are parsed as each batch is walked, so walk it before asking for the next. */
  rows(shortcut?: Shortcut): AsyncIterable<Iterable<Row>>;
}

export const filledCount = ({ cells }: Row): number => cells.reduce((count, cell) => count + Number(cell !== ''), 0);

/** How many rows at the top start with `#`, above others that don't. */
export const commentCount = (rows: readonly Row[]): number =>
  Math.max(
    0,
    rows.findIndex(({ cells }) => !cells[0]?.startsWith('#')),
  );

export const storedCell = (row: Row, index: number): string => row.values?.[index] ?? row.cells[index] ?? '';

/** As in "line 7", or "row 7" of a sheet. */
export const lineWord = ({ separator }: RowSource): string => (separator === undefined ? 'row' : 'line');

/** The message quotes no cell, since a cell may hold personal data. */
export function tableError(name: string, problem: string): TernoError {
  return new TernoError('invalid_input', `${name}: ${problem}`);
}

/** Of equally common values, the largest. */
export function commonest(values: readonly number[]): { value: number; times: number } {
  const times = new Map<number, number>();
  for (const value of values) times.set(value, (times.get(value) ?? 0) + 1);
  const [value = 0, count = 0] = [...times].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  return { value, times: count };
}

export async function firstRows(source: RowSource, count: number): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const batch of source.rows()) for (const row of batch) if (rows.push(row) === count) return rows;
  return rows;
}
