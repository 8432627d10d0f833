import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { isLegacyOffice, isZip, LEGACY_OFFICE_ADVICE } from '../office/signatures.js';
import { type CsvSource, openCsv } from './csv.js';
import type { TableOptions } from './options.js';
import { type Row, tableError } from './row.js';
import type { Sheet } from './workbook.js';

const MAX_WORKBOOK_BYTES = 100 * 2 ** 20;

export interface TableFile {
  path: string;
  /** For messages. */
  name: string;
  options: TableOptions;
  /** Recognises the header, where some of its names are known. */
  isHeader?: (row: Row) => boolean;
  signal?: AbortSignal;
}

/** The sheets of a workbook or the one table of a CSV file, which may be gzipped. It goes by content, not by name. */
export async function openTables({ path, name, options, isHeader, signal }: TableFile): Promise<(Sheet | CsvSource)[]> {
  const head = await buffer(createReadStream(path, { end: 7 }));
  if (isLegacyOffice(head)) throw tableError(name, LEGACY_OFFICE_ADVICE);
  if (isZip(head)) {
    if ((await stat(path)).size > MAX_WORKBOOK_BYTES) throw tableError(name, 'it is over 100 MB. Export it as CSV.');
    const [{ OfficeArchive, readingOffice }, { readWorkbook }] = await Promise.all([
      import('../office/archive.js'),
      import('./workbook.js'),
    ]);
    return readingOffice(name, async () => readWorkbook(await OfficeArchive.open(await readFile(path), signal), name));
  }
  const gzipped = head[0] === 0x1f && head[1] === 0x8b;
  const bytes = (): AsyncIterable<Buffer> => {
    const file = createReadStream(path, { signal, highWaterMark: 2 ** 20 });
    // An error reaches the reader through the last stream.
    return gzipped ? pipeline(file, createGunzip({ chunkSize: 2 ** 20 }), () => {}) : file;
  };
  return [{ ...(await openCsv(name, bytes, options, isHeader)), gzipped }];
}
