import { isUtf8 } from 'node:buffer';

/** Decodes a text file as editors save it: UTF-8, UTF-16 with a byte order mark, or else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  // Without `stream`, Node 20 takes this for Latin-1 and loses the euro sign, dashes and curly quotes.
  return new TextDecoder('windows-1252').decode(bytes, { stream: true });
}
