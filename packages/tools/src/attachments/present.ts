import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { decodeStream, streamEncoding } from '@terno/internal/files/decode-stream';
import { decodeText, encodingNotes } from '@terno/internal/files/decode-text';
import { fitImage, imageTypeOf } from '@terno/internal/model/image';
import { isZip } from '@terno/internal/office/signatures';
import { clipMiddle } from '@terno/internal/text';
import { type DocumentPart, type ImagePart, TernoError } from '@terno/protocol';
import { readOfficeFile } from '../media/office.js';
import { isPdf, pdfPages } from '../media/pdf.js';
import { fileHead, looksBinary } from './file-head.js';
import { relevantPassages } from './passages.js';
import type { AttachmentStore, StoredFile } from './store.js';

const MAX_DECODED_BYTES = 100 * 2 ** 20;
/** What the providers that read PDF pages as images all accept. */
const MAX_SCAN = { bytes: 10_000_000, pages: 100 };
const MORE = 'read_attachment reads or searches the rest.';

export interface Occasion {
  store: AttachmentStore;
  task: string;
  /** In characters. */
  budget: number;
  /** Whether the model takes a PDF as it is. */
  readsPdf: boolean;
  signal: AbortSignal;
}

export interface Presentation {
  text: string;
  part?: ImagePart | DocumentPart;
}

/** What a model is first shown of a file, by its content. Undefined for a binary file of no known kind. */
export async function present(file: StoredFile, occasion: Occasion): Promise<Presentation | undefined> {
  if (file.size === 0) return { text: 'The file is empty.' };
  const head = await fileHead(file.path);
  if (imageTypeOf(head) || (looksBinary(head) && /\.(tiff?|avif)$/i.test(file.name))) {
    const { part, width, height, original } = await fitImage(await whole(file), file.name);
    return {
      part,
      text: `The image follows: ${width}x${height}${original ? `, shrunk from ${original.width}x${original.height}` : ''}.`,
    };
  }
  if (isPdf(head, file.name)) return presentPdf(file, occasion);
  if (isZip(head)) return presentOffice(file, occasion);
  if (looksBinary(head) && !file.options?.encoding) return undefined;

  const bytes = (): AsyncIterable<Buffer> =>
    createReadStream(file.path, { signal: occasion.signal, highWaterMark: 1 << 20 });
  const encoding = await streamEncoding(bytes(), file.options?.encoding);
  const path =
    encoding.name === 'utf-8'
      ? file.path
      : await occasion.store.saveText(file, decodeStream(bytes(), encoding), occasion.signal);
  const notes = encodingNotes(encoding);
  if (/\.[ct]sv$/i.test(file.name)) {
    try {
      return { text: [...notes, await describeCsv(file, bytes, occasion.budget), MORE].join('\n') };
    } catch (error) {
      if (!(error instanceof TernoError)) throw error;
      notes.push(`[Shown as text, since it doesn't read as a table. ${error.message}]`);
    }
  }
  return { text: [...notes, (await presentText(path, occasion)).text].join('\n') };
}

async function describeCsv(
  { name, options }: StoredFile,
  bytes: () => AsyncIterable<Buffer>,
  budget: number,
): Promise<string> {
  const [{ openCsv }, { readTable }, { describeTable }] = await Promise.all([
    import('@terno/internal/table/csv'),
    import('@terno/internal/table/read-table'),
    import('../media/table-text.js'),
  ]);
  const source = await openCsv(name, bytes, options);
  const separator = source.separator ? JSON.stringify(source.separator) : 'none';
  return `Separator: ${separator}\n${describeTable(await readTable(source, options), budget)}`;
}

async function presentText(path: string, { task, budget, signal }: Occasion): Promise<Presentation> {
  if ((await stat(path)).size <= budget) return { text: decodeText(await readFile(path), { name: 'utf-8' }) };
  return { text: `${await relevantPassages(path, { query: task, budget, ends: true, signal })}\n${MORE}` };
}

async function presentPdf(file: StoredFile, occasion: Occasion): Promise<Presentation> {
  const { store, signal } = occasion;
  const bytes = await whole(file);
  const pages: string[] = [];
  let scanned = 0;
  for await (const { number, text, note } of pdfPages(bytes, file.name, { signal })) {
    pages.push(`${note}[page ${number}]\n${text || '(no text: blank or scanned)'}\n`);
    if (!text) scanned++;
  }
  const shown = await presentText(await store.saveText(file, pages, signal), occasion);
  const native =
    occasion.readsPdf && scanned > pages.length / 2 && file.size <= MAX_SCAN.bytes && pages.length <= MAX_SCAN.pages;
  if (!native) return shown;
  return {
    ...shown,
    part: { type: 'document', mediaType: 'application/pdf', data: bytes.toString('base64'), name: file.name },
  };
}

async function presentOffice(file: StoredFile, occasion: Occasion): Promise<Presentation | undefined> {
  const { store, budget, signal } = occasion;
  const office = await readOfficeFile(await whole(file), file.name, signal);
  if (!office) return undefined;
  if (office.type === 'document') return presentText(await store.saveText(file, [office.text], signal), occasion);
  const { describeSheet, sheetTables, workbookText } = await import('../media/table-text.js');
  const tables = await sheetTables(office.sheets, file.options ?? {});
  await store.saveText(file, workbookText(tables), signal);
  const each = Math.max(800, Math.floor(budget / tables.length));
  return { text: `${clipMiddle(tables.map((table) => describeSheet(table, each)).join('\n\n'), budget)}\n${MORE}` };
}

function whole(file: StoredFile): Promise<Buffer> {
  if (file.size <= MAX_DECODED_BYTES) return readFile(file.path);
  throw new TernoError(
    'invalid_input',
    `Can't attach ${file.name}: only text may be over 100 MB. Split it, or export it as text.`,
  );
}
