import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';

/** One Latin code page only: given more, the detector misreads 3 in 100 files in Windows-1252. */
const DETECTABLE = 'utf-8 cp1252 cp1251 cp1253 cp1255 cp1256 cp874 cp932 euc-jp gb18030 big5 cp949'.split(' ');
const WORD = /[@-\xff]{2,}|[\x80-\xff]/g;
const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };
const SAMPLE_BYTES = 2 ** 18;

// Loaded only for text that isn't UTF-8: the detector takes a tenth of a second to start.
const detector = (): typeof import('jschardet') => createRequire(import.meta.url)('jschardet');
export const iconv = (): typeof import('iconv-lite') => createRequire(import.meta.url)('iconv-lite');

export interface Encoding {
  name: string;
  /** Whether it is the detector's best guess. Name it to the reader, and write nothing new in it. */
  detected: boolean;
}

/** The encoding that a byte order mark states. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 3)).toString('hex');
  return Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark))?.[1];
}

/** A byte order mark comes first, then what the source has `declared`, then valid UTF-8, then the detector. */
export function encodingOf(bytes: Uint8Array, declared?: string): Encoding {
  const stated = markedEncoding(bytes) ?? declared ?? (isUtf8(bytes) ? 'utf-8' : undefined);
  if (stated) return { name: stated, detected: false };
  // Its models are of prose, so it is shown words and no figures, from near the first that isn't ASCII.
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 1000);
  const words =
    Buffer.from(bytes.subarray(start, start + SAMPLE_BYTES))
      .toString('latin1')
      .match(WORD) ?? [];
  const { encoding } = detector().detect(words.join('\t'), { detectEncodings: DETECTABLE });
  return { name: encoding?.toLowerCase() ?? 'utf-8', detected: true };
}

/** The one way from a file's bytes to text. A byte order mark is dropped. */
export function decodeText(bytes: Uint8Array, { name }: Pick<Encoding, 'name'> = encodingOf(bytes)): string {
  return name === 'utf-8' ? new TextDecoder().decode(bytes) : iconv().decode(Buffer.from(bytes), name);
}

/** The line that tells a model of a detected encoding. */
export function encodingNotes({ name, detected }: Encoding): string[] {
  return detected
    ? [`[Not valid UTF-8: read as ${name}, which was detected. If letters look wrong, it is in another encoding.]`]
    : [];
}
