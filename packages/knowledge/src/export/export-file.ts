import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { csvText } from '@terno/internal/table/csv-writer';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { QueryResult } from '../query/query-result.js';
import { type Chart, MAX_CHART_ROWS, svgOf } from './chart.js';
import { xlsxOf } from './xlsx.js';

const MAX_EXPORT_ROWS = 1_000_000;
/** Excel reads a CSV file as UTF-8 only when it begins with this. */
const BYTE_ORDER_MARK = '\uFEFF';

export interface Exported {
  path: string;
  rowCount: number;
  /** The columns that hold secrets, which are masked in the file too. */
  masked: string[];
}

/** Writes all of a result, in the format that the path ends in, or else writes nothing. It never replaces a file. */
export async function exportFile(
  path: string,
  chart: Chart | undefined,
  query: (maxRows: number) => Promise<QueryResult>,
): Promise<Exported> {
  const format = extname(path).toLowerCase();
  if (chart ? format !== '.svg' : format !== '.csv' && format !== '.xlsx')
    throw new TernoError('invalid_input', `The file's name must end in ${chart ? '.svg' : '.csv or .xlsx'}.`);
  if (existsSync(path)) throw new TernoError('invalid_input', `${path} exists. Choose another name.`);
  const result = await query(chart ? MAX_CHART_ROWS : MAX_EXPORT_ROWS);
  if (result.truncated) {
    throw new TernoError(
      'invalid_input',
      `The result is too large: it was cut at ${result.rows.length} rows, so nothing was written. Filter or aggregate it.`,
    );
  }
  const data = chart ? await svgOf(result, chart) : format === '.xlsx' ? await xlsxOf(result) : csvOf(result);
  await writeAtomic(path, data).catch((cause) => {
    throw new TernoError('storage', `Can't write ${path}: ${messageOf(cause)}`, { cause });
  });
  return { path, rowCount: result.rows.length, masked: result.masked };
}

function csvOf({ columns, rows }: QueryResult): string {
  const text = csvText([columns, ...rows]);
  return /\P{ASCII}/u.test(text) ? BYTE_ORDER_MARK + text : text;
}
