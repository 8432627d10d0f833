import { type Encoding, encodingOf, iconv } from '@terno/internal/files/decode-text';
import { TernoError } from '@terno/protocol';
import { requireStorable } from './encoding.js';
import { lineNumbersAt } from './nearest-text.js';

const MAX_LINES_NAMED = 20;

export interface Replacement {
  oldText: string;
  newText: string;
  all: boolean;
}

export interface Spliced {
  bytes: Buffer;
  count: number;
}

/** A file as a string to edit, and the way back to its bytes. */
interface View {
  source: string;
  /** Text as it stands in `source`. */
  spell(text: string): string;
  toBytes(source: string): Buffer;
}

/** Replaces text in a file's bytes, leaving every byte outside the match as it was. Undefined if the text isn't there. */
export function splice(bytes: Buffer, replacement: Replacement, name: string): Spliced | undefined {
  const { oldText, newText, all } = replacement;
  if (oldText === '') refuse('old_string is empty, which counts as 0 matches. Give the exact text to replace.');
  if (oldText === newText) refuse('old_string and new_string are the same. Give the text that should take its place.');

  const encoding = encodingOf(bytes);
  for (const { source, spell, toBytes } of viewsOf(bytes, encoding, oldText)) {
    const spelt = { oldText: spell(oldText), newText: spell(newText), all };
    const edited = replace(source, source.includes('\r') && !source.includes('\n') ? withReturns(spelt) : spelt, name);
    if (!edited) continue;
    // An encoder writes a question mark for what it lacks.
    requireStorable(newText, encoding, name, (each) => !/^\?+$/.test(spell(each)) && source.includes(spell(each)));
    return { bytes: toBytes(edited.text), count: edited.count };
  }
  return undefined;
}

/** The views in which `oldText` may be found. Each gives back the very bytes that it was made from. */
function viewsOf(bytes: Buffer, encoding: Encoding, oldText: string): View[] {
  const rawView = (encode: (text: string) => Buffer): View => ({
    source: bytes.toString('latin1'),
    spell: (text) => encode(text).toString('latin1'),
    toBytes: (source) => Buffer.from(source, 'latin1'),
  });
  const utf8 = rawView((text) => Buffer.from(text));
  if (encoding.name === 'utf-8') return [utf8];

  const toBytes = (text: string): Buffer => iconv().encode(text, encoding.name);
  const source = iconv().decode(bytes, encoding.name, { stripBOM: false });
  const views: View[] = [];
  if (toBytes(source).equals(bytes)) views.push({ source, spell: (text) => text, toBytes });
  // Some bytes mean nothing in this encoding, so the rest are matched as they are.
  else if (encoding.detected && source.includes(oldText.split(/\r?\n/)[0] ?? '')) views.push(rawView(toBytes));
  // A file that mixes encodings may hold the text as UTF-8.
  return encoding.detected && /\P{ASCII}/u.test(oldText) ? [...views, utf8] : views;
}

/** For a file whose lines all end in a lone CR. */
function withReturns({ oldText, newText, all }: Replacement): Replacement {
  return { oldText: oldText.replace(/\r?\n/g, '\r'), newText: newText.replace(/\r?\n/g, '\r'), all };
}

function replace(source: string, wanted: Replacement, name: string): { text: string; count: number } | undefined {
  // A model can't see line ends, so LF stands for either kind, unless it has spelled out the CRs that are there.
  const literal = wanted.oldText.includes('\r') && source.includes(wanted.oldText);
  const plain = (text: string): string => (literal ? text : text.replaceAll('\r\n', '\n'));
  const [text, oldText, newText] = [plain(source), plain(wanted.oldText), plain(wanted.newText)];

  const starts: number[] = [];
  const step = wanted.all ? oldText.length : 1;
  for (let at = text.indexOf(oldText); at >= 0; at = text.indexOf(oldText, at + step)) starts.push(at);
  if (starts.length === 0) return undefined;
  if (starts.length > 1 && !wanted.all) {
    const lines = [...new Set(lineNumbersAt(text, starts))];
    const more = lines.length > MAX_LINES_NAMED ? ' and more' : '';
    const where = `${lines.length === 1 ? 'line' : 'lines'} ${lines.slice(0, MAX_LINES_NAMED).join(', ')}${more}`;
    refuse(
      `old_string has ${starts.length} matches in ${name}, at ${where}. Add nearby lines to make it unique, or set replace_all.`,
    );
  }

  const toSource = literal ? (index: number): number => index : sourceIndexer(source);
  const pieces: string[] = [];
  let copied = 0;
  let lineEnd = -1;
  const lastLineEnd = source.lastIndexOf('\n');
  for (const start of starts) {
    const [from, to] = [toSource(start), toSource(start + oldText.length)];
    if (lineEnd < from) lineEnd = endOfLine(source, from);
    const usual = source[Math.min(lineEnd, lastLineEnd) - 1] === '\r' ? '\r\n' : '\n';
    pieces.push(source.slice(copied, from), literal ? newText : withLineEnds(newText, source.slice(from, to), usual));
    copied = to;
  }
  return { text: pieces.join('') + source.slice(copied), count: starts.length };
}

function endOfLine(source: string, from: number): number {
  const end = source.indexOf('\n', from);
  return end < 0 ? source.length : end;
}

/** Maps rising positions in the text with LF for CRLF to positions in the source. */
function sourceIndexer(source: string): (index: number) => number {
  let removed = 0;
  let next = source.indexOf('\r\n');
  return (index) => {
    while (next >= 0 && next < index + removed) {
      removed++;
      next = source.indexOf('\r\n', next + 2);
    }
    return index + removed;
  };
}

/** Gives new lines the ends of those that they replace, counting from the bottom for the lines that stay the same there. */
function withLineEnds(text: string, replaced: string, usual: string): string {
  const ends = replaced.match(/\r?\n/g) ?? [];
  const [oldLines, newLines] = [replaced.split(/\r?\n/), text.split('\n')];
  let same = 0;
  while (same < Math.min(oldLines.length, newLines.length) && oldLines.at(-1 - same) === newLines.at(-1 - same)) same++;
  const endOf = (index: number): string => {
    const shift = index >= newLines.length - same ? oldLines.length - newLines.length : 0;
    return ends[index + shift] ?? ends.at(-1) ?? usual;
  };
  return newLines.map((line, index) => (index === newLines.length - 1 ? line : line + endOf(index))).join('');
}

function refuse(message: string): never {
  throw new TernoError('invalid_input', `${message} Nothing was written.`);
}
