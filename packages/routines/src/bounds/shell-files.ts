import { type Stats, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isArgument, type Token } from './token.js';

const ENDS_COMMAND = /^(;|&&|\|\||\|&?|&)$/;
const COPIES = /^(cp|mv|install)$/;
const REMOVES = /^(rm|truncate|shred)$/;
/** With `>`, these only empty the file. */
const PRINTS_NOTHING = /^(|:|true)$/;
const WRITES_NO_CONTENT = /^(mkdir|rmdir|touch|ln|sed|rsync)$/;

/** A word that names a file, by its absolute path and its token's position. */
export interface Named {
  path: string;
  place: number;
}

/** What one simple command does to the files that it names. Words that the shell expands are left out. */
export interface ShellFiles {
  program: string;
  /** All arguments that are not written. */
  sources: Named[];
  replaces: Named[];
  appends: Named[];
  removes: Named[];
  /** Whether what it prints starts on a line of its own. */
  startsLine: boolean;
}

export function shellFilesIn(tokens: readonly Token[], workdir: string): ShellFiles[] {
  let folder = workdir;
  return commandsOf(tokens).map((places) => {
    const textAt = (place: number): string => tokens[place]?.text ?? '';
    const program = basename(textAt(places.findLast((place) => tokens[place]?.kind === 'program') ?? -1));
    const words = places.filter((place) => isArgument(tokens[place] as Token) && !/^-./.test(textAt(place)));
    const named = (chosen: number[]): Named[] =>
      chosen.map((place) => ({ path: resolve(folder, textAt(place)), place }));
    const after = (mark: RegExp): number[] =>
      words.filter((place) => tokens[place - 1]?.kind === 'syntax' && mark.test(textAt(place - 1)));
    const operands = words.filter((place) => !after(/>/).includes(place));
    const targets = COPIES.test(program) ? operands.slice(-1) : operands.filter((at) => tokens[at]?.kind === 'target');
    const files: ShellFiles = {
      program,
      sources: named(operands.filter((place) => !targets.includes(place))),
      replaces: named(after(/^[1&]?>\|?$/)),
      appends: named(after(/^[1&]?>>$/)),
      removes: [],
      startsLine:
        /^(\\r)?(\\n|\n|$)/.test(textAt(operands[0] ?? -1)) &&
        /^(echo|printf)$/.test(program) &&
        isPlain(places, tokens),
    };
    const adds = program === 'tee' && places.some((place) => /^(-a|--append)$/.test(textAt(place)));
    if (PRINTS_NOTHING.test(program)) files.removes = files.replaces.splice(0);
    else if (REMOVES.test(program)) files.removes = named(targets);
    else if (COPIES.test(program)) files.replaces.push(...named(targets).flatMap((to) => copiesIn(to, files.sources)));
    else if (!WRITES_NO_CONTENT.test(program)) (adds ? files.appends : files.replaces).push(...named(targets));
    if (program === 'cd') folder = files.sources[0]?.path ?? folder;
    return files;
  });
}

/** Whether no word of the command was left out. */
function isPlain(places: readonly number[], tokens: readonly Token[]): boolean {
  return !places.some((place) => tokens[place]?.kind === 'syntax' && /[‹«]$/.test(tokens[place].text));
}

function copiesIn(destination: Named, sources: readonly Named[]): Named[] {
  if (!statsOf(destination.path)?.isDirectory()) return [destination];
  return sources.map(({ path, place }) => ({ path: join(destination.path, basename(path)), place }));
}

export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** The positions of each command's tokens, without those inside an expanded word or embedded code. */
function commandsOf(tokens: readonly Token[]): number[][] {
  const commands: number[][] = [[]];
  let depth = 0;
  for (const [place, { kind, text }] of tokens.entries()) {
    const mark = kind === 'syntax' ? text : '';
    if (depth === 0 && ENDS_COMMAND.test(mark)) commands.push([]);
    else if (depth === 0) commands.at(-1)?.push(place);
    depth += Number(/[‹«]$/.test(mark)) - Number(/^[›»]$/.test(mark));
  }
  return commands;
}
