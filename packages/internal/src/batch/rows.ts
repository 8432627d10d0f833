import { stat } from 'node:fs/promises';
import { encodingNotes } from '../files/decode-text.js';
import type { Column } from '../table/column-types.js';
import { DECIMAL_MARKS, parseNumber } from '../table/numbers.js';
import { openTables } from '../table/open-tables.js';
import { optionAdvice, splitTableOptions, type TableOptions } from '../table/options.js';
import { readTable } from '../table/read-table.js';
import { firstRows, lineWord, type Row, type RowSource, tableError } from '../table/row.js';
import { messageOf } from '../text.js';

const MAX_FILE_BYTES = 50_000_000;
const MAX_ROWS = 100_000;
/** A title may stand above the header. */
const HEADER_WITHIN = 30;

/** What the rows are for. */
export interface RowInputs {
  name: string;
  /** An `optional` one needs no column. */
  inputs: Record<string, { isNumber: boolean; optional: boolean }>;
  /** The inputs that have one value for all rows. */
  fixed: readonly string[];
  /** Throws what is wrong with a row. */
  check(variables: Record<string, string>): unknown;
}

interface BatchRow {
  /** Where the row is in its file, for messages and for `retry`. */
  line: number;
  variables: Record<string, string>;
}

interface BatchFile {
  /** Without table options. */
  path: string;
  rows: BatchRow[];
  /** What the user should know of how the file was read. */
  notes: string[];
}

const keyOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '');

/**
 * Reads a CSV or xlsx file with a column for each input that is not fixed. Other columns are ignored. Every
 * row is checked before any is returned, so that a bad one can't stop a batch halfway.
 */
export async function readRows(given: string, { name: subject, inputs, fixed, check }: RowInputs): Promise<BatchFile> {
  const { path, options } = splitTableOptions(given);
  const names = Object.keys(inputs).filter((name) => !fixed.includes(name));
  if (names.length === 0) {
    throw tableError(path, `every input of ${subject} has its value already, so all rows would be the same.`);
  }
  const open = names.filter((name) => !inputs[name]?.optional);
  const wanted = open.length > 0 ? open : names;
  const isHeader = ({ cells }: Row): boolean =>
    wanted.every((name) => cells.some((cell) => keyOf(cell) === keyOf(name)));
  const { source, notes } = await findSource(path, options, wanted, isHeader);
  const refuse = (problem: string): never => {
    throw tableError(source.name, problem);
  };
  const at = (line: number): string => `${lineWord(source)} ${line}`;

  const table = await readTable(source, options, isHeader);
  const headings = table.header?.cells.map(keyOf) ?? [];
  const columns = Object.keys(inputs).flatMap((name) => {
    const column = table.columns.find(({ index }) => headings[index] === keyOf(name));
    if (!column) return [];
    if (headings.lastIndexOf(keyOf(name)) !== column.index) refuse(`two columns are named ${name}. Remove one.`);
    if (!names.includes(name)) refuse(`${name} is a column, and is also given for all rows. Remove one of the two.`);
    return { ...column, name };
  });
  if (table.rowCount === 0 || table.rowCount > MAX_ROWS) {
    refuse(`has ${table.rowCount} rows below its header. A batch takes 1 to ${MAX_ROWS}.`);
  }
  // To run a total and to skip a real row are both harmful, so the user decides.
  const total = table.apart.find(({ kind }) => kind === 'total')?.row.line ?? table.keptTotal;
  if (total)
    refuse(`${at(total)} looks like a total. Remove it or, if it is a row to run, ${optionAdvice('rows=all')}.`);

  const width = headings.findLastIndex(Boolean) + 1;
  const data: Row[] = [];
  for await (const batch of table.rows()) for (const row of batch) data.push(row);
  const empty = columns.find(({ index }) => data.every(({ cells }) => !cells[index]));
  if (empty && data.length > 1) {
    refuse(`the column ${empty.name} is empty. Fill it, or remove it and pass --var ${empty.name}=.`);
  }
  const rows = data.map((row) => {
    const { line, cells } = row;
    if (cells.length < width) {
      refuse(`${at(line)} has ${cells.length} cells, and the header has ${width}. Add the missing separators.`);
    }
    if (columns.every(({ index }) => !cells[index])) refuse(`${at(line)} has no value for any input. Remove it.`);
    try {
      const cell = (column: Column): string =>
        inputs[column.name]?.isNumber
          ? numberIn(row, column)
          : (cells[column.index] ?? '').replace(/\r\n?/g, '\n').replace(/^[\u00a0\u200b]+|[\u00a0\u200b]+$/g, '');
      const variables = Object.fromEntries(columns.map((column) => [column.name, cell(column)]));
      check(variables);
      return { line, variables };
    } catch (error) {
      return refuse(`${at(line)}: ${messageOf(error)}`);
    }
  });
  return { path, rows, notes: [...notes, ...table.notes] };
}

/** The file's table, or the one visible sheet whose header names every wanted column. */
async function findSource(
  path: string,
  options: TableOptions,
  wanted: string[],
  isHeader: (row: Row) => boolean,
): Promise<{ source: RowSource; notes: string[] }> {
  const status = await stat(path).catch((cause: unknown) => {
    throw tableError(path, `can't be read (${messageOf(cause)}). Check the path.`);
  });
  if (!status.isFile()) throw tableError(path, 'is a folder, pipe or device. Name a file.');
  if (status.size > MAX_FILE_BYTES) throw tableError(path, 'is over 50 MB. Split it.');
  const found = [];
  for (const source of await openTables({ path, name: path, options, isHeader })) {
    const top = await firstRows(source, HEADER_WITHIN + (options.header ?? 0));
    const header = top.find((row) => isHeader(row) && (options.header ?? row.line) === row.line);
    if (header && !('hidden' in source && source.hidden)) found.push(source);
  }
  const [source, second] = found;
  if (second) throw tableError(path, `${found.length} sheets have these columns. Save the one to run by itself.`);
  if (source) return { source, notes: 'notes' in source ? source.notes : encodingNotes(source.encoding) };
  const columns = `column${wanted.length > 1 ? 's' : ''} ${wanted.join(', ')}`;
  throw tableError(path, `no header names the ${columns}. Put that in the first line.`);
}

/** A number as `1234.5`. What is none is left for the check of inputs to refuse. */
function numberIn(row: Row, { name, index, mark, ambiguous }: Column): string {
  const stored = row.values?.[index];
  const text = row.cells[index] ?? '';
  const marks = mark && !(ambiguous && text.includes(',')) ? [mark] : DECIMAL_MARKS;
  const [plain = text, other] = stored
    ? [stored]
    : new Set(marks.flatMap((each) => parseNumber(text, each)?.plain ?? []));
  if (other !== undefined) {
    const advice = optionAdvice('decimal=point', 'decimal=comma');
    throw new Error(
      `${name} is ambiguous: it may be ${plain} or ${other}. To say which mark is the decimal one, ${advice}.`,
    );
  }
  // A spreadsheet may write 30 as 30.0 or 3.0E+01. In a long number the exponent hides lost digits, so that one stays.
  return /^-?\d(\.\d+)?e[+-]?0?[0-5]$/i.test(plain) ? String(Number(plain)) : plain.replace(/^(-?\d+)\.0$/, '$1');
}
