/** This file sits directly in `src`, so that the path holds from the source and from the build. */
export function pdfWorkerUrl(): URL {
  return new URL('../dist/pdf.worker.js', import.meta.url);
}
