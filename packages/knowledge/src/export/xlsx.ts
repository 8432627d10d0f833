import { TernoError } from '@terno/protocol';
import type { Cell } from 'write-excel-file/node';
import type { Rows, Value } from '../engines/dialect.js';

const MAX_CELL_LENGTH = 32_767;
const MAX_WIDTH = 60;
const MEASURED_ROWS = 200;
/** A spreadsheet keeps 15 digits, so a longer whole number stays text. */
const FITS = /^-?\d{1,15}(\.\d+)?$/;
/** With no time zone, and after the day that spreadsheets count wrongly. */
const MOMENT = /^(?:19(?!00)|[2-9]\d)\d\d-\d\d-\d\d(?:[ T](\d\d:\d\d:\d\d)(?:\.\d+)?)?$/;

/** One sheet, in which numbers are numbers, dates are dates, and text is never a formula. */
export async function xlsxOf({ columns, rows, decimals = [] }: Rows): Promise<Uint8Array> {
  const { default: write } = await import('write-excel-file/node');
  const cellOf = (value: Value, at: number): Cell => {
    if (typeof value === 'number')
      return Math.abs(value) < 1e15 || !Number.isSafeInteger(value) ? value : String(value);
    if (typeof value !== 'string') return value;
    if (decimals.includes(at) && FITS.test(value)) return Number(value);
    if (value.length <= MAX_CELL_LENGTH) return dateCell(value) ?? value;
    throw new TernoError(
      'invalid_input',
      `A value of ${columns[at]} is longer than the ${MAX_CELL_LENGTH} characters that a cell can hold. Export to CSV.`,
    );
  };
  const widths = columns.map((name, at) => {
    const lengths = rows.slice(0, MEASURED_ROWS).map((row) => String(row[at] ?? '').length);
    return { width: Math.min(MAX_WIDTH, Math.max(name.length, ...lengths) + 2) };
  });
  const header = columns.map((value): Cell => ({ value, fontWeight: 'bold' }));
  const sheet = [header, ...rows.map((row) => row.map(cellOf))];
  return write(sheet, { sheet: 'Result', columns: widths, stickyRowsCount: 1 }).toBuffer();
}

function dateCell(text: string): Cell | undefined {
  const match = MOMENT.exec(text);
  if (!match) return undefined;
  const value = new Date(match[1] ? `${text.replace(' ', 'T')}Z` : text);
  // SQLite and MySQL can store a day that doesn't exist.
  if (Number.isNaN(value.getTime()) || !value.toISOString().startsWith(text.slice(0, 10))) return undefined;
  return { value, type: Date, format: match[1] ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd' };
}
