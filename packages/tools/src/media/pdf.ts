import { setImmediate } from 'node:timers/promises';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';

export interface PdfPage {
  /** From 1. */
  number: number;
  /** How many pages the document has. */
  total: number;
  /** Empty for a scanned page. */
  text: string;
}

export function isPdf(bytes: Uint8Array): boolean {
  return Buffer.from(bytes.subarray(0, 5)).toString('latin1') === '%PDF-';
}

/** The text of each page. Pages are parsed as they are asked for, so stopping early is cheap. */
export async function* pdfPages(
  bytes: Uint8Array,
  name: string,
  options: { firstPage?: number; signal?: AbortSignal } = {},
): AsyncGenerator<PdfPage> {
  const { getDocumentProxy } = await import('unpdf');
  const unreadable = (cause: unknown): never => {
    const advice = (cause as Error).name === 'PasswordException' ? 'Save a copy with no password' : 'Export it again';
    const reason = messageOf(cause).replace(/\.$/, '');
    throw new TernoError('invalid_input', `Can't read ${name} as a PDF: ${reason}. ${advice}.`, { cause });
  };
  // PDF.js takes over the buffer that it is given, and logs unless told not to.
  const document = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch(unreadable);
  try {
    const total = document.numPages;
    const first = options.firstPage ?? 1;
    if (first > total) throw new TernoError('invalid_input', `${name} has no page ${first}: its last is ${total}.`);
    for (let number = first; number <= total; number++) {
      // PDF.js never yields to the event loop, where an abort would arrive.
      await setImmediate();
      throwIfAborted(options.signal);
      const page = await document.getPage(number).catch(unreadable);
      const { items } = await page.getTextContent().catch(unreadable);
      const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
      page.cleanup();
      yield { number, total, text: text.trim() };
    }
  } finally {
    await document.loadingTask.destroy();
  }
}
