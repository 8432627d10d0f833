import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { htmlToText } from '../web/readable.js';

const MAX_XML_BYTES = 100 * 2 ** 20;

export type OfficeFile =
  { type: 'document'; text: string } | { type: 'workbook'; sheets: { name: string; rows: string[][] }[] };

/** Reads a zip file that is a docx or an xlsx, whatever its name. Undefined for any other. */
export async function readOfficeFile(bytes: Buffer, name: string): Promise<OfficeFile | undefined> {
  try {
    const { unzipSync } = await import('fflate');
    const entries = new Set<string>();
    let xmlBytes = 0;
    unzipSync(bytes, {
      filter(entry) {
        entries.add(entry.name);
        if (/\.(xml|rels)$/.test(entry.name)) xmlBytes += entry.originalSize;
        return false;
      },
    });
    const read = entries.has('xl/workbook.xml')
      ? readWorkbook
      : [...entries].some((entry) => /^word\/document\d*\.xml$/.test(entry)) && readDocument;
    if (!read) return undefined;
    if (xmlBytes > MAX_XML_BYTES) throw new Error('it unpacks to over 100 MB');
    return await read(bytes);
  } catch (cause) {
    throw new TernoError(
      'invalid_input',
      `Can't read ${name}: ${messageOf(cause)}. Save it again, or export it as CSV or PDF.`,
      { cause },
    );
  }
}

async function readDocument(buffer: Buffer): Promise<OfficeFile> {
  const { default: mammoth } = await import('mammoth');
  const { value } = await mammoth.convertToHtml(
    { buffer },
    { convertImage: mammoth.images.imgElement(async () => ({ src: '' })) },
  );
  // Paragraphs inside cells would put each cell on a line of its own.
  const html = value.replace(/<(t[dh])\b.*?<\/\1>/gs, (cell) => cell.replace(/<\/?p>/g, ' '));
  return { type: 'document', text: await htmlToText(html) };
}

async function readWorkbook(bytes: Buffer): Promise<OfficeFile> {
  const { default: readSheets } = await import('read-excel-file/node');
  // Numbers stay text, so that long ids keep their digits.
  const sheets = await readSheets(bytes, { parseNumber: (digits: string) => digits });
  const textOf = (cell: unknown): string =>
    cell instanceof Date ? cell.toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, '') : String(cell ?? '');
  return {
    type: 'workbook',
    sheets: sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) })),
  };
}
