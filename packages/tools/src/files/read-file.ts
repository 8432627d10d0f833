import { createReadStream } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { decodeText, type Encoding, encodingNotes, encodingOf } from '@terno/internal/files/decode-text';
import { fitImage, imageTypeOf } from '@terno/internal/model/image';
import { foundIn } from '@terno/internal/model/script-view';
import { isLegacyOffice, isZip, LEGACY_OFFICE_ADVICE } from '@terno/internal/office/signatures';
import { headOf } from '@terno/internal/text';
import { type ContentPart, defineTool, type ScriptView, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { readOfficeFile } from '../media/office.js';
import { isPdf, pdfPages } from '../media/pdf.js';
import { isBinary, isUtf16 } from './encoding.js';
import { type Line, linesOf } from './lines.js';
import { MAX_FILE_BYTES } from './save.js';
import type { SeenFiles } from './seen-files.js';
import { pathInput, statExisting, type Workspace } from './workspace.js';

const DEFAULT_LINES = 2000;
const MAX_REPLY_LENGTH = 40_000;
const MAX_SCRIPT_LENGTH = 4_000_000;
const TOO_LONG = 'A script may read 4 MB at a time: give offset and limit, or use a command.';
const MAX_LINE_BYTES = 4000;
const MAX_FOLDER_ENTRIES = 500;
const LF = Buffer.from('\n');

interface Reading {
  content: string | ContentPart[];
  /** The first line after those shown, if there is one. */
  next?: number;
}

interface Range {
  offset: number;
  limit: number;
}

export function readFileTool(workspace: Workspace, seen: SeenFiles): Tool {
  return defineTool({
    name: 'read_file',
    description:
      'Read a text file (with line numbers), an image, or the text of a PDF, docx or xlsx; or list a folder.',
    input: z.object({
      path: pathInput,
      offset: z.int().min(0).optional().describe('First line, or PDF page, from 1'),
      limit: z.int().min(1).optional().describe('How many lines, or pages'),
    }),
    effect: 'none',
    preview: async ({ path }) => ({ access: [{ type: 'read', path: (await workspace.locateExisting(path)).path }] }),
    async execute({ path: typed, offset, limit: asked }, context) {
      const { signal } = context;
      const range = { offset: offset || 1, limit: asked ?? DEFAULT_LINES };
      const file = await workspace.locateExisting(typed);
      const { path, name } = file;
      const stats = await statExisting(file);
      if (stats.isDirectory()) return listFolder(path, name, range);

      const whole = stats.size <= MAX_FILE_BYTES;
      const bytes = whole ? await readFile(path, { signal }) : await buffer(createReadStream(path, { end: 8191 }));
      if (whole) {
        const view = plainText(bytes, name, { first: range.offset, limit: asked }, context.scripted);
        const { content, next } = await readWhole(bytes, name, range, signal).catch((error: unknown) => {
          // A file that can't be shown could otherwise never be replaced.
          seen.noteLines(context, path, bytes, range.offset);
          throw error;
        });
        const toTheEnd = context.scripted && !asked && view?.data !== undefined;
        const memo = seen.noteLines(context, path, bytes, range.offset, toTheEnd ? undefined : next);
        const forScript = context.scripted ? view : withoutCopy(view, content);
        return { content, memo, ...(forScript && { forScript }) };
      }
      if (imageTypeOf(bytes) || isPdf(bytes, name) || isUtf16(bytes) || isOffice(bytes, name)) {
        const advice = 'Use a command to make a smaller file, or a copy as UTF-8 text.';
        throw new TernoError('invalid_input', `${name} is over 32 MiB, too large for its format. ${advice}`);
      }
      if (isBinary(bytes)) return describeBinary(name, stats.size);
      const { content } = await readLines(createReadStream(path, { signal, highWaterMark: 2 ** 20 }), name, range);
      return { content, forScript: { cut: TOO_LONG } };
    },
  });
}

/** A script gets a text file as it is, with no line numbers. For the model's own call, this is what a routine is verified against. */
function plainText(
  bytes: Buffer,
  name: string,
  { first, limit }: { first: number; limit?: number },
  scripted = false,
): ScriptView | undefined {
  if (imageTypeOf(bytes)) return undefined;
  if (isPdf(bytes, name) || isOffice(bytes, name))
    return scripted ? { cut: 'A script gets only text files whole: convert this one with a command.' } : undefined;
  if (isBinary(bytes)) return { cut: `${name} is not text.` };
  const most = scripted ? MAX_SCRIPT_LENGTH : MAX_REPLY_LENGTH;
  // The model's own reading of a long file is not worth decoding all of it.
  if (!scripted && bytes.length > most) return { cut: TOO_LONG };
  const whole = decodeText(bytes);
  const end = limit === undefined ? undefined : first - 1 + limit;
  const data =
    first === 1 && end === undefined
      ? whole
      : whole
          .split(/(?<=\n)/)
          .slice(first - 1, end)
          .join('');
  return data.length > most ? { cut: TOO_LONG } : { data };
}

function withoutCopy(view: ScriptView | undefined, content: string | ContentPart[]): ScriptView | undefined {
  if (typeof view?.data !== 'string' || typeof content !== 'string') return view;
  const inText = foundIn(content, 'numbered', view.data);
  return inText ? { inText } : view;
}

async function readWhole(bytes: Buffer, name: string, range: Range, signal: AbortSignal): Promise<Reading> {
  if (imageTypeOf(bytes)) return { content: await readImage(bytes, name) };
  if (isPdf(bytes, name)) return { content: await readPdf(bytes, name, range, signal) };
  const office = isOffice(bytes, name) && (await officeText(bytes, name, signal));
  if (office) return readLines(office, name, range);
  if (isLegacyOffice(bytes)) throw new TernoError('invalid_input', `Can't read ${name}: ${LEGACY_OFFICE_ADVICE}`);
  if (isBinary(bytes)) return { content: describeBinary(name, bytes.length) };
  const text = isUtf16(bytes) ? Buffer.from(decodeText(bytes)) : bytes;
  return readLines([withLineFeeds(text)], name, range, encodingOf(text));
}

function isOffice(head: Buffer, name: string): boolean {
  return isZip(head) && (/\.(doc|xls)[xm]$/i.test(name) || head.subarray(0, 8192).includes('[Content_Types].xml'));
}

async function officeText(
  bytes: Buffer,
  name: string,
  signal: AbortSignal,
): Promise<AsyncIterable<Buffer> | undefined> {
  const office = await readOfficeFile(bytes, name, signal);
  if (!office) return undefined;
  const { sheetTables, workbookText } = await import('../media/table-text.js');
  const pieces = office.type === 'document' ? [office.text] : workbookText(await sheetTables(office.sheets, {}));
  return Readable.from(pieces).map((piece: string) => Buffer.from(piece));
}

function describeBinary(name: string, size: number): string {
  return `${name} is a binary file of ${size} bytes. To see more, use a command such as file, strings or xxd.`;
}

/** A lone CR ends a line only in a file that has no LF, so that line numbers agree with other tools' elsewhere. */
function withLineFeeds(bytes: Buffer): Buffer {
  if (bytes.includes('\n') || !bytes.includes('\r')) return bytes;
  return Buffer.from(bytes.toString('latin1').replaceAll('\r', '\n'), 'latin1');
}

async function readLines(
  chunks: AsyncIterable<Buffer> | Buffer[],
  name: string,
  range: Range,
  known?: Encoding,
): Promise<Reading> {
  const alone = range.limit === 1;
  const lines = linesOf(chunks, range.offset, alone ? MAX_REPLY_LENGTH : MAX_LINE_BYTES);
  const kept: Line[] = [];
  let size = 0;
  let next = await lines.next();
  for (; !next.done; next = await lines.next()) {
    size += next.value.bytes.length + `${next.value.number}\t\n`.length;
    if (kept.length > 0 && (kept.length >= range.limit || size > MAX_REPLY_LENGTH)) break;
    kept.push(next.value);
  }
  if (next.done && kept.length === 0) {
    if (next.value === 0) return { content: `${name} is empty.` };
    throw new TernoError('invalid_input', `${name} ends at line ${next.value}. Give an offset up to that.`);
  }
  const more = next.done ? [] : [`[There are more lines. Continue with offset=${next.value.number}.]`];
  await lines.return(0);

  const encoding =
    known ?? encodingOf(Buffer.concat(kept.flatMap(({ bytes, length }) => (length > bytes.length ? [] : [bytes, LF]))));
  const shown = kept.map(({ number, bytes, length }) => {
    const text = `${number}\t${decodeText(bytes, encoding).replace(/\r$/, '')}`;
    if (length === bytes.length) return text;
    const advice = alone ? 'search it, or use a command such as cut -b' : `read offset=${number} with limit=1`;
    // The cut may fall inside a character.
    return `${text.replace(/\ufffd$/, '')}[... line truncated: it has ${length} bytes. To see more, ${advice} ...]`;
  });
  return {
    content: [...shown, ...encodingNotes(encoding), ...more].join('\n'),
    next: next.done ? undefined : next.value.number,
  };
}

async function readImage(bytes: Buffer, name: string): Promise<ContentPart[]> {
  const { part, width, height, original } = await fitImage(bytes, name);
  const shrunk = original ? `, shrunk from ${original.width}x${original.height}` : '';
  return [{ type: 'text', text: `${name}: ${width}x${height}${shrunk}` }, part];
}

async function readPdf(bytes: Buffer, name: string, range: Range, signal: AbortSignal): Promise<string> {
  const shown: string[] = [];
  let size = 0;
  for await (const { number, total, text, note } of pdfPages(bytes, name, { firstPage: range.offset, signal })) {
    const cut = text.length > MAX_REPLY_LENGTH ? '[... page truncated. To see more, use pdftotext ...]' : '';
    const page = `${note}[Page ${number} of ${total}]\n${headOf(text, MAX_REPLY_LENGTH) || '(No text: it may be a scan.)'}${cut}`;
    size += page.length;
    if (shown.length > 0 && (shown.length >= range.limit || size > MAX_REPLY_LENGTH)) {
      shown.push(`[There are more pages. Continue with offset=${number}.]`);
      break;
    }
    shown.push(page);
  }
  return shown.join('\n\n');
}

async function listFolder(path: string, name: string, { offset, limit }: Range): Promise<string> {
  const entries = await readdir(path, { withFileTypes: true });
  const names = entries.map((entry) => entry.name + (entry.isDirectory() ? '/' : '')).sort();
  const end = offset - 1 + Math.min(limit, MAX_FOLDER_ENTRIES);
  const more = end < names.length ? [`[There are more. Continue with offset=${end + 1}.]`] : [];
  return [`${name} is a folder. Entries: ${names.length}`, ...names.slice(offset - 1, end), ...more].join('\n');
}
