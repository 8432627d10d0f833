import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { pdfWorkerUrl } from '../pdf-worker-url.js';

const PAGE_TIMEOUT_MS = 60_000;
const MAX_HEAP_MB = 1024;

export interface PdfPage {
  /** From 1. */
  number: number;
  /** How many pages the document has. */
  total: number;
  /** Empty for a scanned page. */
  text: string;
  /** Empty, or a line on what the text leaves out. */
  note: string;
}

/** Something, such as a log line, may stand before a PDF. Text that quotes one has neither its name nor its end. */
export function isPdf(bytes: Buffer, name: string): boolean {
  const start = startOf(bytes);
  return (
    start === 0 ||
    (start > 0 && (/\.pdf$/i.test(name) || /%%EOF\s*$/.test(bytes.toString('latin1', bytes.length - 32))))
  );
}

function startOf(bytes: Buffer): number {
  return bytes.subarray(0, 8192).indexOf('%PDF-');
}

/**
 * The text of each page, as it is parsed; stopping early stops the work.
 * PDF.js sets globals and can't be interrupted, so it runs in a thread of its own.
 */
export async function* pdfPages(
  bytes: Buffer,
  name: string,
  { firstPage = 1, signal }: { firstPage?: number; signal?: AbortSignal } = {},
): AsyncGenerator<PdfPage> {
  const copy = new Uint8Array(bytes.subarray(startOf(bytes)));
  const worker = new Worker(pdfWorkerUrl(), {
    workerData: { bytes: copy, firstPage },
    transferList: [copy.buffer],
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  // An error in a page that no one waits for any more must not crash the process.
  worker.on('error', () => undefined);
  const stalled = setTimeout(() => worker.emit('error', new Error('a page takes over a minute')), PAGE_TIMEOUT_MS);
  try {
    for await (const [page] of on(worker, 'message', { signal })) {
      throwIfAborted(signal);
      if (page === null) return;
      yield page as PdfPage;
      stalled.refresh();
    }
  } catch (cause) {
    throwIfAborted(signal);
    const reason = messageOf(cause).replace(/\.$/, '');
    const advice = /password/i.test(reason) ? 'Save a copy with no password' : 'Check the file';
    throw new TernoError('invalid_input', `Can't read ${name} as a PDF: ${reason}. ${advice}.`, { cause });
  } finally {
    clearTimeout(stalled);
    await worker.terminate();
  }
}
