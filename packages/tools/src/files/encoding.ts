import { decodeText, type Encoding, encodingOf, iconv, markedEncoding } from '@terno/internal/files/decode-text';
import { TernoError } from '@terno/protocol';

export function isUtf16(bytes: Uint8Array): boolean {
  return markedEncoding(bytes)?.startsWith('utf-16') ?? false;
}

export function isBinary(bytes: Buffer): boolean {
  return !isUtf16(bytes) && bytes.subarray(0, 8192).includes(0);
}

/**
 * The bytes for a text that replaces a file, whose reader saw neither its encoding nor its line ends.
 * `kept` names those that were taken over, apart from plain UTF-8 and LF.
 */
export function encodeLike(before: Buffer | undefined, given: string, name: string): { bytes: Buffer; kept: string[] } {
  if (!before || isBinary(before)) return { bytes: Buffer.from(given), kept: [] };
  const encoding = encodingOf(before);
  const old = decodeText(before, encoding);
  // A CR after its first line would keep a script from starting.
  const usesCrlf = old.includes('\r\n') && !/(?<!\r)\n/.test(old) && !given.startsWith('#!');
  const text = usesCrlf ? given.replace(/\r?\n/g, '\r\n') : given;
  const ends = text === given ? [] : ['CRLF line ends'];
  if (markedEncoding(before)) {
    const bytes = iconv().encode(text.replace(/^\ufeff/, ''), encoding.name, { addBOM: true });
    return { bytes, kept: [`${encoding.name} with a byte order mark`, ...ends] };
  }
  if (encoding.name === 'utf-8') return { bytes: Buffer.from(text), kept: ends };
  const encode = (each: string): Buffer => iconv().encode(each, encoding.name);
  requireStorable(text, encoding, name, (each) => old.includes(each) && decodeText(encode(each), encoding) === each);
  return { bytes: encode(text), kept: [encoding.name, ...ends] };
}

/** Where the encoding was only detected, new text may have ASCII and the characters that the file `holds`. */
export function requireStorable(
  text: string,
  encoding: Encoding,
  name: string,
  holds: (character: string) => boolean,
): void {
  const unknown = encoding.detected ? [...new Set(text.match(/\P{ASCII}/gu))].filter((each) => !holds(each)) : [];
  if (unknown.length === 0) return;
  throw new TernoError(
    'invalid_input',
    `${name} is not UTF-8. It looks like ${encoding.name}, but that is a guess, so there is no safe way to store ${unknown.slice(0, 10).join(' ')}. Use ASCII or an escape, or ask the user whether to convert the file, as with iconv. Nothing was written.`,
  );
}
