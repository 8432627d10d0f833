import { parentPort, workerData } from 'node:worker_threads';
import { getDocumentProxy } from 'unpdf';
import type { PdfPage } from './media/pdf.js';

// Posts each page from `firstPage` on, then null.
const { bytes, firstPage } = workerData as { bytes: Uint8Array; firstPage: number };
const document = await getDocumentProxy(bytes, { verbosity: 0 });
const total = document.numPages;
if (firstPage > total) throw new RangeError(`it has no page ${firstPage}; its last is ${total}`);
for (let number = firstPage; number <= total; number++) {
  const page = await document.getPage(number);
  const { items } = await page.getTextContent();
  const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
  page.cleanup();
  parentPort?.postMessage({ number, total, text: text.trim() } satisfies PdfPage);
}
parentPort?.postMessage(null);
