import { isUtf8 } from 'node:buffer';

/** The byte order of a UTF-16 file, by its mark. */
export function utf16OrderOf(bytes: Buffer): 'le' | 'be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'be' : undefined;
}

export function isBinary(bytes: Buffer): boolean {
  return !utf16OrderOf(bytes) && bytes.subarray(0, 8192).includes(0);
}

/** UTF-8 where it is valid, else Latin-1. A `partial` line may end in half a character, which is dropped. */
export function decodeLine(bytes: Buffer, partial = false): string {
  if (isUtf8(bytes)) return bytes.toString();
  for (let cut = 1; partial && cut <= 3; cut++) {
    if (isUtf8(bytes.subarray(0, -cut))) return bytes.subarray(0, -cut).toString();
  }
  return bytes.toString('latin1');
}

/** A file's text as a model sees it, without its byte order mark. */
export function decodeText(bytes: Buffer): string {
  const order = utf16OrderOf(bytes);
  if (order) return new TextDecoder(`utf-16${order}`).decode(bytes);
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  const lines = bytes.toString('latin1').split('\n');
  return lines
    .map((line) => decodeLine(Buffer.from(line, 'latin1')))
    .join('\n')
    .replace(/^\ufeff/, '');
}
