import { basename, dirname, resolve } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import picomatch from 'picomatch';
import { namesIn } from './file-content.js';
import { endOfWord, type ShellValue, valueAt } from './shell-values.js';
import { isArgument, type Token } from './token.js';

const WILDCARD = /^(\*|\?|\[.+\]|\{.+\})$/;
/** Any way of changing a path changes this one. */
const ANY_ITEM = 'a/b_c-d e.f';

/** A word that may name a file. One that the shell expands is known by its first plain piece, as `logs/x-` for `logs/x-*`. */
export interface Named {
  /** Absolute. */
  path: string;
  /** The position of its token. */
  place: number;
  isExpanded?: true;
  /** If it has wildcards, and only in its last part. `start` is the folder as it was typed. */
  glob?: { folder: string; start?: string; matches(name: string): boolean };
  /** If it is made from the item of a `for` loop. */
  perItem?: { items: readonly ShellWord[]; pathFor(item: string): string };
}

export interface ShellWord extends Named {
  text: string;
  isTarget: boolean;
  /** The token before it. */
  after: string;
}

/** Reads the arguments of a line's commands, in order, and follows the variables that they set. */
export class ShellWords {
  readonly #variables = new Map<string, ShellValue<ShellWord[]> | undefined>();

  constructor(private readonly tokens: readonly Token[]) {}

  /** A loop's variable gives the loop's items. */
  of(places: readonly number[], folder: string): ShellWord[] {
    const words = places.flatMap((place) => {
      const before = this.tokens[place - 1];
      if (!before || !isMark(before, /^\w+=$/)) return this.#at(place, folder);
      this.#variables.set(before.text.slice(0, -1), valueAt(this.tokens, place, this.#variables));
      return [];
    });
    const [name, ...items] = words;
    if (name?.after.startsWith('For('))
      this.#variables.set(name.text, { loop: items, place: name.place, textFor: (item) => item });
    return words;
  }

  #at(place: number, folder: string): ShellWord[] {
    const { tokens } = this;
    const token = tokens[place] as Token;
    const after = tokens[place - 1]?.text ?? '';
    if (!isArgument(token) && !isMark(token, /‹$/)) return [];
    const pieces = isArgument(token) ? [token] : tokens.slice(place + 1, endOfWord(tokens, place));
    const isTarget = pieces.some(({ kind }) => kind === 'target');
    const wordOf = (text: string, at: number): ShellWord => ({
      text,
      path: resolve(folder, text),
      place: at,
      isTarget,
      after,
    });
    const value = valueAt(tokens, place, this.#variables);
    if (value && !value.loop) return [wordOf(value.textFor(''), value.place)];
    if (value?.loop && value.textFor(ANY_ITEM) === ANY_ITEM) return value.loop.map((item) => ({ ...item, after }));
    const plain = pieces.slice(0, 2).findIndex(isArgument);
    return [
      {
        ...wordOf(pieces[plain]?.text ?? '', place + 1 + plain),
        isExpanded: true,
        glob: token.text === '‹' ? globOf(pieces, folder) : undefined,
        perItem: value?.loop && { items: value.loop, pathFor: (item) => resolve(folder, value.textFor(item)) },
      },
    ];
  }
}

/** The names that a pattern matches now. */
export function namesMatching({ folder, matches }: NonNullable<Named['glob']>): string[] {
  return namesIn(folder).filter((name) => matches(name));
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
  return { folder: resolve(folder, start), start, matches: picomatch(pattern.join(''), { posix: true }) };
}

function isMark({ kind, text }: Token, mark: RegExp): boolean {
  return kind === 'syntax' && mark.test(text);
}
