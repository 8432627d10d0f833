/** The first `length` UTF-16 units at most, never ending in half a character. */
export function headOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const last = text.charCodeAt(length - 1);
  return text.slice(0, last >= 0xd800 && last <= 0xdbff ? length - 1 : Math.max(0, length));
}

/** The last `length` UTF-16 units at most, never starting with half a character. */
export function tailOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.length - length;
  const first = text.charCodeAt(start);
  return text.slice(first >= 0xdc00 && first <= 0xdfff ? start + 1 : start);
}

/** Keeps about `length` units, from both ends, and says how much is missing between them. */
export function clipMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = headOf(text, Math.ceil(length / 2));
  const tail = tailOf(text, Math.floor(length / 2));
  return `${head}\n[... ${text.length - head.length - tail.length} characters left out ...]\n${tail}`;
}

/** Spells out what a terminal would obey or hide: control characters (but tab and newline) and direction overrides. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u${code}`;
  });
}

/** Never throws. Many libraries throw plain objects, and an error from another realm is no `Error` here. */
export function messageOf(error: unknown): string {
  if (typeof error !== 'object' || error === null) return String(error);
  try {
    return 'message' in error && typeof error.message === 'string' ? error.message : JSON.stringify(error);
  } catch {
    return 'an error that cannot be shown';
  }
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Text that a regular expression matches as it stands. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** Text as one word of a POSIX shell. */
export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
