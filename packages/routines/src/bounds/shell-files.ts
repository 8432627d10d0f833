import { basename, join, resolve } from 'node:path';
import { statOf } from '@terno/internal/files/stat-of';
import { WRAPPERS } from './command-tokens.js';
import { isArgument, syntax, type Token } from './token.js';

const ENDS_COMMAND = /^(;|&&|\|\||\|&?|&)$/;
const COPIES = /^(cp|mv|install)$/;
const REMOVES = /^(rm|truncate|shred)$/;
/** With `>`, these only empty the file. */
const PRINTS_NOTHING = /^(|:|true)$/;
const WRITES_NO_CONTENT = /^(mkdir|rmdir|touch|ln|sed|rsync)$/;
const COPY_KEEPS = /^(-[a-z]*[nb][a-z]*|--no-clobber|--backup.*)$/;
const TAR_ADDS = /^(-?[a-z]*[ru][a-zA-Z]*)$/;
/** Stands for the program of a group's or a loop's own redirects. */
const GROUP = ')';

/** A word that names a file, by its absolute path and its token's position. */
export interface Named {
  path: string;
  place: number;
}

/** What one simple command does to the files that it names. A written file whose name the shell expands is left out. */
export interface ShellFiles {
  program: string;
  /** The arguments that are not written, with those of the commands that it reads through a pipe. */
  sources: Named[];
  replaces: Named[];
  appends: Named[];
  removes: Named[];
  /** Whether its sources are gone afterwards. */
  moves: boolean;
  /** Whether what it prints starts with a line break. */
  startsLine: boolean;
}

export function shellFilesIn(tokens: readonly Token[], workdir: string): ShellFiles[] {
  const all: ShellFiles[] = [];
  for (const { places, folder } of commandsOf(tokens, workdir)) {
    const files = filesOf(tokens, places, folder);
    const before = tokens[(places[0] ?? 0) - 1];
    const mark = before?.kind === 'syntax' ? before.text : '';
    if (/^\|&?$/.test(mark)) {
      files.sources.push(...(all.at(-1)?.sources ?? []));
      files.startsLine ||= all.at(-1)?.startsLine ?? false;
    } else if (files.program === GROUP) {
      files.sources = all.flatMap(({ sources }) => sources);
      files.startsLine = all.some(({ startsLine }) => startsLine);
    }
    all.push(files);
  }
  return all;
}

function filesOf(tokens: readonly Token[], places: readonly number[], folder: string): ShellFiles {
  const textAt = (place = -1): string => tokens[place]?.text ?? '';
  const named = (chosen: number[]): Named[] => chosen.map((place) => ({ path: resolve(folder, textAt(place)), place }));
  const start = places.findLast((place) => tokens[place]?.kind === 'program');
  const program = start === undefined && textAt((places[0] ?? 0) - 1) === GROUP ? GROUP : basename(textAt(start));
  const given = places.filter((place) => isArgument(tokens[place] as Token));
  const has = (option: RegExp): boolean => given.some((place) => option.test(textAt(place)));
  const words = given.filter((place) => !/^-./.test(textAt(place)));
  const after = (mark: RegExp): number[] => words.filter((place) => mark.test(textAt(place - 1)));
  const redirected = after(/^[\d&]*>[>|]?$/);
  const operands = words.filter((place) => !redirected.includes(place));
  const destination = [...operands, ...after(/^(-[a-z]*t|--target-directory)$/)].slice(-1);
  const written = operands.filter((place) => tokens[place]?.kind === 'target' && !WRITES_NO_CONTENT.test(program));
  const targets = COPIES.test(program) ? destination : written;
  const sources = named(operands.filter((place) => !targets.includes(place)));
  const printed = named(after(/^[1&]?>\|?$/));

  // A pattern such as `logs/x-*` is known by its first plain piece.
  const patterns = named(
    places.flatMap((place) =>
      textAt(place) === '‹' ? ([place + 1, place + 2].find((at) => isArgument(tokens[at] ?? syntax(''))) ?? []) : [],
    ),
  );
  const firstWord = places.find((place) => place > (start ?? 0) && !/^-[neE]+$/.test(textAt(place)));
  const document = places.find((place) => textAt(place - 1) === '<<');
  const files: ShellFiles = {
    program,
    sources: [...sources, ...patterns],
    replaces: [],
    appends: named(after(/^[1&]?>>$/)),
    removes: [],
    moves: program === 'mv' || has(/^--remove-files$/),
    startsLine: /^(echo|printf)$/.test(program)
      ? /^($|>>$|\n|(\\r)?\\n)/.test(textAt(firstWord))
      : textAt(document).startsWith('\n'),
  };
  if (PRINTS_NOTHING.test(program)) files.removes = printed;
  else if (REMOVES.test(program)) files.removes = [...named(targets), ...patterns];
  else if (COPIES.test(program)) {
    if (!has(COPY_KEEPS) && !has(/^--target-directory=/))
      files.replaces = named(targets).flatMap((to) => copiesIn(to, sources));
  } else if (program === 'tee' && has(/^(-a|--append)$/)) files.appends.push(...named(targets));
  else if (targets.length === 0) files.replaces = printed;
  else if (program !== 'tar' || !TAR_ADDS.test(textAt(given[0]))) files.replaces = named(targets);
  return files;
}

function copiesIn(destination: Named, sources: readonly Named[]): Named[] {
  if (!statOf(destination.path)?.isDirectory()) return [destination];
  return sources.map(({ path, place }) => ({ path: join(destination.path, basename(path)), place }));
}

/** Each command's folder and its tokens' positions, without those inside an expanded word or embedded code. */
function commandsOf(tokens: readonly Token[], workdir: string): { places: number[]; folder: string }[] {
  const commands: { places: number[]; folder: string }[] = [];
  /** For each compound command that is open: the folder to go back to, if it is a subshell. */
  const open: (string | undefined)[] = [];
  let [depth, folder, isNew] = [0, workdir, true];
  for (const [place, { kind, text }] of tokens.entries()) {
    const mark = kind === 'syntax' ? text : '';
    const isInner = depth > 0;
    depth += Number(/[‹«]$/.test(mark)) - Number(/^[›»]$/.test(mark));
    if (isInner) continue;
    const [opens, closes] = [/^[A-Z]\w*\(/.test(mark), mark.endsWith(')')];
    if (opens) open.push(mark.startsWith('Subshell') ? folder : undefined);
    else if (closes) folder = open.pop() ?? folder;
    if (opens || closes || ENDS_COMMAND.test(mark)) {
      isNew = true;
      continue;
    }
    const previous = tokens[place - 1];
    if (isNew || (kind === 'program' && !WRAPPERS.test(previous?.text ?? ''))) commands.push({ places: [], folder });
    isNew = false;
    commands.at(-1)?.places.push(place);
    if (previous?.kind === 'program' && previous.text === 'cd' && isArgument({ kind })) folder = resolve(folder, text);
  }
  return commands;
}
