import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { decodeStream, streamEncoding } from '@terno/internal/decode-stream';
import { decodeText, encodingNotes } from '@terno/internal/decode-text';
import { fitImage, imageTypeOf } from '@terno/internal/image';
import { clipMiddle } from '@terno/internal/text';
import { type DocumentPart, type ImagePart, TernoError } from '@terno/protocol';
import { isPdf, pdfPages } from '../media/pdf.js';
import { fileHead, looksBinary } from './file-head.js';
import { readOfficeFile } from './office.js';
import { relevantPassages } from './passages.js';
import type { AttachmentStore, StoredFile } from './store.js';
import { describeCsv, describeTable } from './table.js';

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
  if (isPdf(head)) return presentPdf(file, occasion);
  if (head.toString('latin1').startsWith('PK\x03\x04')) return presentOffice(file, occasion);
  if (looksBinary(head)) return undefined;

  const bytes = () => createReadStream(file.path, { signal: occasion.signal, highWaterMark: 1 << 20 });
  const encoding = await streamEncoding(bytes());
  const path =
    encoding.name === 'utf-8'
      ? file.path
      : await occasion.store.saveText(file, decodeStream(bytes(), encoding), occasion.signal);
  const table = /\.[ct]sv$/i.test(file.name) ? await describeCsv(path, occasion.budget) : undefined;
  const text = table ? `${table}\n${MORE}` : (await presentText(path, occasion)).text;
  return { text: [...encodingNotes(encoding), text].join('\n') };
}

async function presentText(path: string, { task, budget, signal }: Occasion): Promise<Presentation> {
  if ((await stat(path)).size <= budget) return { text: decodeText(await readFile(path)) };
  return { text: `${await relevantPassages(path, { query: task, budget, ends: true, signal })}\n${MORE}` };
}

async function presentPdf(file: StoredFile, occasion: Occasion): Promise<Presentation> {
  const { store, signal } = occasion;
  const bytes = await whole(file);
  const pages: string[] = [];
  let scanned = 0;
  for await (const { number, text } of pdfPages(bytes, file.name, { signal })) {
    pages.push(`[page ${number}]\n${text || '(no text: blank or scanned)'}\n`);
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
  const office = await readOfficeFile(await whole(file), file.name);
  if (!office) return undefined;
  if (office.type === 'document') return presentText(await store.saveText(file, [office.text], signal), occasion);
  const { sheets } = office;
  await store.saveText(
    file,
    sheets.map(({ name, rows }) => `Sheet: ${name}\n${rows.map((row) => JSON.stringify(row)).join('\n')}\n`),
    signal,
  );
  const each = Math.max(800, Math.floor(budget / sheets.length));
  const shapes = sheets.map(({ name, rows }) => `Sheet: ${name}\n${describeTable(rows, each)}`);
  return { text: `${clipMiddle(shapes.join('\n\n'), budget)}\n${MORE}` };
}

function whole(file: StoredFile): Promise<Buffer> {
  if (file.size <= MAX_DECODED_BYTES) return readFile(file.path);
  throw new TernoError(
    'invalid_input',
    `Can't attach ${file.name}: only text may be over 100 MB. Split it, or export it as text.`,
  );
}
