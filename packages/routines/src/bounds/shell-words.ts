import { basename, dirname, resolve } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import picomatch from 'picomatch';
import { isArgument, type Token } from './token.js';

const WILDCARD = /^(\*|\?|\[.+\]|\{.+\})$/;
const VARIABLE = /^"?\$\{?(\w+)\}?"?$/;

/** A word that may name a file. One that the shell expands is known by its first plain piece, as `logs/x-` for `logs/x-*`. */
export interface Named {
  /** Absolute. */
  path: string;
  /** The position of its token. */
  place: number;
  isExpanded?: true;
  /** If it has wildcards, and only in its last part. */
  glob?: { folder: string; matches(name: string): boolean };
}

export interface ShellWord extends Named {
  text: string;
  isTarget: boolean;
  /** The token before it. */
  after: string;
  /** If it is nothing but a variable. */
  variable?: string;
}

/** The argument that starts at this token, if one does. */
export function wordAt(tokens: readonly Token[], place: number, folder: string): ShellWord | undefined {
  const token = tokens[place] as Token;
  const wordOf = (text: string, at: number): ShellWord => ({
    text,
    path: resolve(folder, text),
    place: at,
    isTarget: tokens[at]?.kind === 'target',
    after: tokens[place - 1]?.text ?? '',
  });
  if (isArgument(token)) return wordOf(token.text, place);
  if (!isMark(token, /‹$/)) return undefined;
  const end = tokens.findIndex((each, at) => at > place && isMark(each, /^›$/));
  const pieces = tokens.slice(place + 1, end);
  const plain = pieces.slice(0, 2).findIndex(isArgument);
  const text = pieces[plain]?.text ?? '';
  return {
    ...wordOf(text, place + 1 + plain),
    isExpanded: true,
    glob: token.text === '‹' ? globOf(pieces, folder) : undefined,
    variable: pieces.length === 1 && plain < 0 ? VARIABLE.exec(pieces[0]?.text ?? '')?.[1] : undefined,
  };
}

/** Whether the word stands for this file, or for a folder that holds it. */
export function covers({ path, isExpanded, glob }: Named, file: string): boolean {
  return glob ? dirname(file) === glob.folder && glob.matches(basename(file)) : !isExpanded && isInside(path, file);
}

function globOf(pieces: readonly Token[], folder: string): Named['glob'] {
  const [first] = pieces;
  const start = first && isArgument(first) ? first.text.slice(0, first.text.lastIndexOf('/') + 1) : '';
  const rest = pieces.map((piece, at) => (at === 0 ? { ...piece, text: piece.text.slice(start.length) } : piece));
  if (rest.some((piece) => piece.text.includes('/') || !(isArgument(piece) || isMark(piece, WILDCARD))))
    return undefined;
  const pattern = rest.map((piece) =>
    isArgument(piece) ? piece.text.replace(/[*?[\]{}()!+@|\\]/g, '\\$&') : piece.text,
  );
  return { folder: resolve(folder, start), matches: picomatch(pattern.join(''), { posix: true }) };
}

function isMark({ kind, text }: Token, mark: RegExp): boolean {
  return kind === 'syntax' && mark.test(text);
}
