import { open } from 'node:fs/promises';
import { decodeText } from '@terno/internal/decode-text';
import { headOf } from '@terno/internal/text';

const SEPARATORS = [',', ';', '\t', '|'];
const PROBE_ROWS = 50;
const SAMPLE_ROWS = 20;
const MAX_CELL_LENGTH = 200;
/** Rows past this many bytes are estimated, not counted. */
const COUNTED_BYTES = 8 * 2 ** 20;

type Row = readonly string[];

/** The shape and first rows of a CSV file. Values stay as they are spelt. Undefined when it doesn't parse. */
export async function describeCsv(path: string, budget: number): Promise<string | undefined> {
  const { parse } = await import('csv-parse/sync');
  const { text, share } = await headText(path);
  const [hint = '', declared] = /^"?sep=(.)"?\r?\n/i.exec(text) ?? [];
  const rowsWith = (delimiter: string, to?: number): Row[] => {
    try {
      return parse(text.slice(hint.length), {
        delimiter,
        to,
        record_delimiter: ['\r\n', '\n', '\r'],
        relax_quotes: true,
        relax_column_count: true,
        ltrim: true,
        // The cut may fall inside a quoted cell.
        skip_records_with_error: share < 1,
      }).filter((row) => filled(row) > 0);
    } catch {
      return [];
    }
  };
  // The right separator gives most rows one width. A decimal comma can too, but it doesn't split the header.
  const fits = SEPARATORS.map((separator) => {
    const { value: width, times } = commonest(rowsWith(separator, PROBE_ROWS).map((row) => row.length));
    return { separator, width, times: width > 1 ? times : 0 };
  });
  const separator = declared ?? fits.sort((a, b) => b.times - a.times || b.width - a.width)[0]?.separator ?? ',';
  const rows = rowsWith(separator);
  return rows.length === 0
    ? undefined
    : `Separator: ${JSON.stringify(separator)}\n${describeTable(rows, budget, share)}`;
}

/** `share` is how much of the whole table these rows are. */
export function describeTable(all: readonly Row[], budget: number, share = 1): string {
  const rows = all.filter((row) => filled(row) > 0 && !(filled(row) === 1 && /^```\w*$/.test(row[0] ?? '')));
  if (rows.length === 0) return 'No rows.';
  const probe = rows.slice(0, PROBE_ROWS);
  const usual = commonest(probe.map(filled)).value;
  // A header may leave its corner cell empty; a title fills fewer cells than that.
  const headerAt = probe.findIndex((row) => filled(row) + Number(usual > 2 && !row[0]?.trim()) >= usual);
  const [header = [], ...data] = rows.slice(headerAt);
  const width = data.reduce((widest, row) => Math.max(widest, usedWidth(row)), usedWidth(header));
  const show = (row: Row): string =>
    headOf(
      JSON.stringify(Array.from({ length: width }, (_, column) => clipCell(row[column]?.trim() ?? ''))),
      budget / 4,
    );
  const lines = [
    `${share < 1 ? `About ${Math.round(data.length / share)}` : data.length} rows and ${width} columns, not counting empty rows or the header.`,
    ...rows.slice(0, Math.min(headerAt, 5)).map((row) => `Above the header: ${clipCell(row.join(' ').trim())}`),
    `Taken as the header: ${show(header)}`,
  ];
  let shown = 0;
  for (const row of data.slice(0, SAMPLE_ROWS)) {
    if (lines.join('\n').length > budget * 0.75) break;
    lines.push(show(row));
    shown++;
  }
  // The last row is often a total, which a reader must know of before adding up a column.
  const last = share === 1 && shown < data.length ? data.slice(-1) : [];
  if (shown + last.length < data.length) lines.push('[more rows]');
  lines.push(...last.map(show));
  return lines.join('\n');
}

async function headText(path: string): Promise<{ text: string; share: number }> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const { buffer } = await file.read(Buffer.alloc(Math.min(size, COUNTED_BYTES)));
    if (size <= COUNTED_BYTES) return { text: decodeText(buffer), share: 1 };
    const whole = buffer.subarray(0, buffer.lastIndexOf('\n') + 1);
    return { text: decodeText(whole), share: buffer.length / size };
  } finally {
    await file.close();
  }
}

function clipCell(text: string): string {
  return text.length > MAX_CELL_LENGTH ? `${headOf(text, MAX_CELL_LENGTH)}…` : text;
}

function filled(row: Row): number {
  return row.filter((cell) => cell.trim() !== '').length;
}

function usedWidth(row: Row): number {
  let width = row.length;
  while (width > 0 && !row[width - 1]?.trim()) width--;
  return width;
}

/** Of equally common values, the largest. */
function commonest(values: readonly number[]): { value: number; times: number } {
  const counted = values.map((value) => ({ value, times: values.filter((other) => other === value).length }));
  return counted.sort((a, b) => b.times - a.times || b.value - a.value)[0] ?? { value: 0, times: 0 };
}
