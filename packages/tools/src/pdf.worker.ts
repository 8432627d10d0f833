import { readFile } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { getDocumentProxy } from 'unpdf';
import type { PdfPage } from './media/pdf.js';
import { type Annotation, pageText } from './media/pdf-page.js';

/** The character maps that Chinese, Japanese and Korean fonts name and don't embed. The build copies them here. */
class CharacterMaps {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    if (!/^[\w-]+\.bcmap$/.test(filename)) throw new Error(`There is no ${filename}`);
    return new Uint8Array(await readFile(new URL(`./cmaps/${filename}`, import.meta.url)));
  }
}

// Posts each page from `firstPage` on, then null.
const { bytes, firstPage } = workerData as { bytes: Uint8Array; firstPage: number };
// A picture's dictionary is never compressed, and finding its page would mean decoding it.
const hasPictures = /\/Subtype\s*\/Image\b/.test(Buffer.from(bytes.buffer).toString('latin1'));
const document = await getDocumentProxy(bytes, {
  verbosity: 0,
  cMapUrl: './',
  cMapPacked: true,
  useWorkerFetch: false,
  BinaryDataFactory: CharacterMaps,
});
const total = document.numPages;
if (firstPage > total) throw new RangeError(`it has no page ${firstPage}; its last is ${total}`);
const { info } = (await document.getMetadata()) as { info: { IsXFAPresent?: boolean } };
const embedded = Object.keys((await document.getAttachments()) ?? {});
const leftOut = [
  ...(hasPictures ? ['its pictures'] : []),
  ...(info.IsXFAPresent ? ['its XFA form data'] : []),
  ...embedded.map((name) => `the embedded file ${name}`),
];
for (let number = firstPage; number <= total; number++) {
  const page = await document.getPage(number);
  const { items } = await page.getTextContent();
  const text = pageText(
    items.filter((item) => 'str' in item),
    (await page.getAnnotations()) as Annotation[],
  );
  page.cleanup();
  const note = number === firstPage && leftOut.length > 0 ? `[Left out of this PDF: ${leftOut.join(', ')}.]\n` : '';
  parentPort?.postMessage({ number, total, text, note } satisfies PdfPage);
}
parentPort?.postMessage(null);
