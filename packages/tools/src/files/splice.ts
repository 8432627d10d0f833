import { isUtf8 } from 'node:buffer';
import { TernoError } from '@terno/protocol';
import { utf16OrderOf } from './encoding.js';

export interface Replacement {
  oldText: string;
  newText: string;
  all: boolean;
}

export interface Spliced {
  bytes: Buffer;
  count: number;
}

/**
 * Replaces text in a file's bytes, leaving every byte outside the match as it was.
 * The work is done on a string with one unit for each of the file's own, so that nothing is lost in decoding.
 */
export function splice(bytes: Buffer, replacement: Replacement, name: string): Spliced {
  const { oldText, newText } = replacement;
  if (oldText === '') refuse('old_string is empty, which counts as 0 matches. Give the exact text to replace.');
  if (oldText === newText) refuse('old_string and new_string are the same. Give the text that should take its place.');

  const order = bytes.length % 2 === 0 ? utf16OrderOf(bytes) : undefined;
  const ordered = (data: Buffer): Buffer => (order === 'be' ? Buffer.from(data).swap16() : data);
  const unit = order ? 'utf16le' : 'latin1';
  const source = ordered(bytes).toString(unit);
  const wanted = source.includes('\r') && !source.includes('\n') ? withReturns(replacement) : replacement;
  for (const spelling of order ? [wanted] : spellings(bytes, source, wanted)) {
    const edited = replace(source, spelling, name);
    if (edited) return { bytes: ordered(Buffer.from(edited.text, unit)), count: edited.count };
  }
  if (!order && /[\x80-\xff]/.test(oldText) && !isUtf8(bytes) && source.includes(oldText)) {
    refuse(`This text is stored as Latin-1 in ${name}, which can't hold new_string. Use Latin-1, or convert the file.`);
  }
  const squeezed = (text: string): string => text.replace(/\s+/g, '');
  const advice = squeezed(source).includes(squeezed(oldText))
    ? 'It is there with other spaces, tabs or line breaks: copy them exactly.'
    : 'Read the file again and copy the text exactly, without line numbers.';
  return refuse(`old_string has 0 matches in ${name}. ${advice}`);
}

/** For a file whose lines all end in a lone CR. */
function withReturns({ oldText, newText, all }: Replacement): Replacement {
  return { oldText: oldText.replace(/\r?\n/g, '\r'), newText: newText.replace(/\r?\n/g, '\r'), all };
}

/** The replacement as it would be stored in this file, likeliest encoding first. */
function spellings(bytes: Buffer, source: string, latin1: Replacement): Replacement[] {
  const units = (text: string): string => Buffer.from(text).toString('latin1');
  const utf8 = { ...latin1, oldText: units(latin1.oldText), newText: units(latin1.newText) };
  if (isUtf8(bytes) || /[\u0100-\uffff]/.test(latin1.oldText + latin1.newText)) return [utf8];
  const partlyUtf8 = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2}/.test(source);
  return partlyUtf8 ? [utf8, latin1] : [latin1, utf8];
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
    refuse(
      `old_string has ${starts.length} matches in ${name}. Add nearby lines to make it unique, or set replace_all.`,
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
