import { markedEncoding } from '@terno/internal/files/decode-text';

export function isUtf16(bytes: Uint8Array): boolean {
  return markedEncoding(bytes)?.startsWith('utf-16') ?? false;
}

export function isBinary(bytes: Buffer): boolean {
  return !isUtf16(bytes) && bytes.subarray(0, 8192).includes(0);
}
