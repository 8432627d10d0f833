import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { iconv } from '@terno/internal/files/decode-text';
import type { CsvSource } from '@terno/internal/table/csv';
import { csvText } from '@terno/internal/table/csv-writer';
import type { Table } from '@terno/internal/table/read-table';
import { MAX_IRREGULAR_ROWS, type Row } from '@terno/internal/table/row';
import type { Sheet } from '@terno/internal/table/workbook';

/** The engine needs a separator for one column too. */
const UNIT_SEPARATOR = '\x1f';

/** Strict CSV in UTF-8, with nothing but a table's header and data. */
export interface TidyFile {
  path: string;
  separator: string;
  header: boolean;
  gzipped?: boolean;
  /** Set for a copy. */
  remove?: () => void;
}

/** The file at `path` if it is tidy, or else a copy in the temporary folder. */
export async function tidyFile(path: string, source: Sheet | CsvSource, table: Table): Promise<TidyFile> {
  if (!('shape' in source) || !source.shape().strict || table.uneven.length > MAX_IRREGULAR_ROWS) {
    return saveCopy(rewritten(table), ',');
  }
  const { header, apart, uneven } = table;
  const { irregular, lineEnd } = source.shape();
  const { encoding, hinted, gzipped } = source;
  const separator = source.separator || UNIT_SEPARATOR;
  const bare = apart.length + uneven.length + irregular.length === 0 && (header?.line ?? 1) === 1;
  if (bare && !hinted && !table.rowNames && encoding.name === 'utf-8' && !encoding.detected) {
    return { path, separator, header: header !== undefined, gzipped };
  }

  const places = Array.from({ length: table.width }, (_, index) => index);
  const line = (cells: string[]): string =>
    `${places.map((index) => `"${(cells[index] ?? '').replaceAll('"', '""')}"`).join(separator)}${lineEnd === '\r\n' ? lineEnd : '\n'}`;
  const edits = new Map<number, Edit>();
  const replace = ({ span: [start, end] = [0, 0] }: Row, text: string): unknown =>
    edits.set(start, { start, end, text });
  for (const row of [...irregular, ...uneven]) replace(row, row.cells.some(Boolean) ? line(row.cells) : '');
  for (const { row } of [...apart, ...(header ? [{ row: header }] : [])]) replace(row, '');
  const heading = { start: 0, end: 0, text: line(places.map(String)) };
  return saveCopy(
    edited(
      source.text(),
      [heading, ...edits.values()].sort((a, b) => a.start - b.start),
    ),
    separator,
  );
}

interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Between the edits, which are in order, the text is copied without being parsed. */
async function* edited(pieces: AsyncIterable<string>, edits: Edit[]): AsyncGenerator<string> {
  let [offset, from, next] = [0, 0, 0];
  for await (const piece of pieces) {
    let text = '';
    for (let edit = edits[next]; edit && edit.start < offset + piece.length; edit = edits[++next]) {
      text += piece.slice(Math.max(0, from - offset), edit.start - offset) + edit.text;
      from = edit.end;
    }
    yield text + piece.slice(Math.max(0, from - offset));
    offset += piece.length;
  }
}

async function* rewritten({ rows, width, columns }: Table): AsyncGenerator<string> {
  const places = Array.from({ length: width }, (_, index) => index);
  const types = new Map(columns.map(({ index, type }) => [index, type]));
  const cell = (row: Row, index: number): string | undefined => {
    const stored = row.values?.[index];
    const type = stored === undefined ? undefined : types.get(index);
    // In a column of text, a sheet's number or date stays as it is shown. Among numbers typed as text, it takes their mark.
    if (!type || type.kind === 'text') return row.cells[index];
    return type.kind === 'number' && type.mark === 'comma' && !type.plain ? stored?.replace('.', ',') : stored;
  };
  yield csvText([places]);
  for await (const batch of rows()) {
    yield csvText(
      batch.map((row) => places.map((index) => cell(row, index) || null)),
      { verbatim: true },
    );
  }
}

const folders = new Set<string>();

function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  if (folders.delete(folder) && folders.size === 0) process.off('exit', removeFolders);
}

function removeFolders(): void {
  for (const folder of folders) removeFolder(folder);
}

async function saveCopy(text: AsyncIterable<string>, separator: string): Promise<TidyFile> {
  const folder = mkdtempSync(join(tmpdir(), 'terno-table-'));
  if (folders.add(folder).size === 1) process.on('exit', removeFolders);
  const copy = { path: join(folder, 'rows.csv'), separator, header: true, remove: () => removeFolder(folder) };
  try {
    // Unlike a file stream, this encoder mends a character that is split between two pieces.
    await pipeline(text, iconv().encodeStream('utf8'), createWriteStream(copy.path));
  } catch (error) {
    copy.remove();
    throw error;
  }
  return copy;
}
