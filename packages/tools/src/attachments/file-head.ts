import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { isBinary } from '../files/encoding.js';

const MAX_CONTROL_SHARE = 0.02;

/** Enough of a file to tell its kind. */
export function fileHead(path: string): Promise<Buffer> {
  return buffer(createReadStream(path, { end: 8191 }));
}

/** A stray NUL, as exports and crashed loggers leave, doesn't make text binary. */
export function looksBinary(head: Buffer): boolean {
  return (
    isBinary(head) &&
    head.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length > head.length * MAX_CONTROL_SHARE
  );
}
