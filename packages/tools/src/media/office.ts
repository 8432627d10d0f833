import type { Sheet } from '@terno/internal/table/workbook';

export type OfficeFile = { type: 'document'; text: string } | { type: 'workbook'; sheets: Sheet[] };

/** Reads a zip file that is a docx or an xlsx, whatever its name. Undefined for any other. */
export async function readOfficeFile(
  bytes: Buffer,
  name: string,
  signal: AbortSignal,
): Promise<OfficeFile | undefined> {
  const { OfficeArchive, readingOffice } = await import('@terno/internal/office/archive');
  return readingOffice<OfficeFile | undefined>(name, async () => {
    const archive = await OfficeArchive.open(bytes, signal);
    const document = archive.find(/^word\/document\d*\.xml$/);
    if (document) return { type: 'document', text: await (await import('./docx.js')).documentText(archive, document) };
    const { readWorkbook, WORKBOOK_PART } = await import('@terno/internal/table/workbook');
    return archive.find(WORKBOOK_PART) ? { type: 'workbook', sheets: await readWorkbook(archive, name) } : undefined;
  });
}
