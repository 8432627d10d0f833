import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';

/** Other single-byte encodings can't be told from Windows-1252 in a short file, so they are left to be named. */
const DETECTABLE = ['utf-8', 'windows-1252', 'cp932', 'euc-jp', 'gb18030', 'cp949'];
const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };
/** Below this, the detector may take a few accented letters for Chinese. */
const MIN_CONFIDENCE = 0.02;
const SAMPLE_BYTES = 2 ** 20;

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
  const { encoding, confidence } = detector().detect(nonAsciiWords(bytes), { detectEncodings: DETECTABLE });
  return { name: encoding && confidence >= MIN_CONFIDENCE ? encoding.toLowerCase() : 'windows-1252', detected: true };
}

/** The detector reads only the start of what it is given, and is misled by rows of figures. */
function nonAsciiWords(bytes: Uint8Array): string {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 20);
  const sample = Buffer.from(bytes.subarray(start, start + SAMPLE_BYTES)).toString('latin1');
  return sample.match(/[@-~]{0,20}[\x80-\xff][@-~\x80-\xff]*/g)?.join('\n') ?? '';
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
