import { basename } from 'node:path';
import { isArgument, type Token } from './token.js';

/** `$f`, `${f}`, or `${f%.csv}` and its kin. */
const VARIABLE = /^"?\$(?:(\w+)|\{(\w+)(?:(##?|%%?)([\w./*-]+))?\})"?$/;

/** What a word with variables comes to. */
export interface ShellValue<Loop> {
  /** The `for` loop whose item it is made from, if any. */
  loop?: Loop;
  /** The position of a token that it is made from. */
  place: number;
  textFor(item: string): string;
}

/** The position of the mark that ends the expanded word which starts at `place`. */
export function endOfWord(tokens: readonly Token[], place: number): number {
  let depth = 0;
  for (let at = place; at < tokens.length; at++) {
    const { kind, text } = tokens[at] as Token;
    if (kind === 'syntax') depth += Number(text.endsWith('‹')) - Number(text === '›');
    if (depth === 0) return at;
  }
  return tokens.length;
}

/** Undefined if the word has more than text, known variables, `basename` and `mktemp`. */
export function valueAt<Loop>(
  tokens: readonly Token[],
  place: number,
  variables: ReadonlyMap<string, ShellValue<Loop> | undefined>,
): ShellValue<Loop> | undefined {
  const token = tokens[place];
  if (token && isArgument(token)) return { place, textFor: () => token.text };
  if (token?.text !== '‹') return undefined;
  const pieces: ShellValue<Loop>[] = [];
  for (let at = place + 1, end = endOfWord(tokens, place); at < end; at++) {
    const { kind, text } = tokens[at] as Token;
    let piece: ShellValue<Loop> | undefined;
    if (kind !== 'syntax') piece = valueAt(tokens, at, variables);
    else if (text.endsWith('$(') && tokens[at + 1]?.text === 'basename') {
      const start = at + (tokens[at + 2]?.text === '--' ? 3 : 2);
      const path = valueAt(tokens, start, variables);
      at = endOfWord(tokens, start) + 1;
      const suffix = isArgument(tokens[at] ?? token) ? tokens[at++]?.text : undefined;
      if (path && tokens[at]?.text === ')')
        piece = { ...path, textFor: (item) => basename(path.textFor(item), suffix) };
    } else if (text.endsWith('$(') && tokens[at + 1]?.text === 'mktemp') {
      // Only that it is new matters.
      piece = { place: at, textFor: () => `/mktemp/${place}` };
      at = tokens.findIndex((each, later) => later > at && each.kind === 'syntax' && each.text === ')');
      if (at < 0) return undefined;
    } else {
      const [, bare, name = bare, operator, pattern = ''] = VARIABLE.exec(text) ?? [];
      const value = variables.get(name ?? '');
      piece =
        value && operator ? { ...value, textFor: (item) => trimmed(value.textFor(item), operator, pattern) } : value;
    }
    if (!piece) return undefined;
    pieces.push(piece);
  }
  const loops = new Set(pieces.flatMap(({ loop }) => (loop ? [loop] : [])));
  if (loops.size > 1) return undefined;
  return {
    loop: [...loops][0],
    place: Math.min(...pieces.map((piece) => piece.place)),
    textFor: (item) => pieces.map((piece) => piece.textFor(item)).join(''),
  };
}

/** `#` takes the shortest match from the start, `##` the longest; `%` and `%%` take from the end. */
function trimmed(text: string, operator: string, pattern: string): string {
  const source = pattern.replaceAll('.', '\\.').replaceAll('*', operator === '#' ? '.*?' : '.*');
  const kept = operator.startsWith('#') ? `^${source}(.*)$` : `^(.*${operator === '%%' ? '?' : ''})${source}$`;
  return new RegExp(kept, 's').exec(text)?.[1] ?? text;
}
