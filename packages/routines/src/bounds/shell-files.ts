import { basename, extname, join, resolve } from 'node:path';
import { statOf } from '@terno/internal/files/stat-of';
import picomatch from 'picomatch';
import { WRAPPERS } from './command-tokens.js';
import { type Named, type ShellWord, ShellWords } from './shell-words.js';
import { isArgument, type Token } from './token.js';

const ENDS_COMMAND = /^(;|&&|\|\||\|&?|&)$/;
const COPIES = /^(cp|mv|install|rsync)$/;
const REMOVES = /^(rm|truncate|shred)$/;
/** With `>`, these only empty the file. */
const PRINTS_NOTHING = /^(|:|true)$/;
const WRITES_NO_CONTENT = /^(mkdir|rmdir|touch|ln|sed)$/;
const COPY_KEEPS = /^(-[a-z]*[nb][a-z]*|--no-clobber|--backup.*|--ignore-existing|--dry-run)$/;
const TAKES_NO_FILE = /^(--(in|ex)clude(-from)?|--filter|--rsh)$/;
const COMPRESSOR_KEEPS = /^(-[a-z\d]*[cdklt][a-z\d]*|--(stdout|decompress|keep|list|test))$/;
/** The extension that each adds. */
export const COMPRESSED = new Map(Object.entries({ gzip: '.gz', bzip2: '.bz2', xz: '.xz', zstd: '.zst' }));
const TAR_ADDS = /^(-?[a-z]*[ru][a-zA-Z]*)$/;
/** Stands for the program of a group's or a loop's own redirects. */
const GROUP = ')';

export interface Replaced extends Named {
  /** For a copy. If that is a pattern or a folder, `path` is the folder that gets its files. */
  from?: Named;
}

/** What one simple command does to the files that it names. A written file whose name can't be known is left out. */
export interface ShellFiles {
  program: string;
  /** The arguments that are not written, with those of the commands that it reads through a pipe. */
  sources: Named[];
  replaces: Replaced[];
  appends: Named[];
  removes: Named[];
  /** Whether its sources are gone afterwards. */
  moves: boolean;
  /** Whether it deletes from its destination what its source lacks. */
  mirrors: boolean;
  /** Whether it backs up the SQLite database that is its first source. */
  dumps: boolean;
  /** Whether what it prints starts with a line break. */
  startsLine: boolean;
}

export function shellFilesIn(tokens: readonly Token[], workdir: string): ShellFiles[] {
  const all: ShellFiles[] = [];
  const words = new ShellWords(tokens);
  for (const { places, folder } of commandsOf(tokens, workdir)) {
    const before = tokens[(places[0] ?? 0) - 1];
    const mark = before?.kind === 'syntax' ? before.text : '';
    const files = filesOf(tokens, places, words.of(places, folder));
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

function filesOf(tokens: readonly Token[], places: readonly number[], given: readonly ShellWord[]): ShellFiles {
  const textAt = (place = -1): string => tokens[place]?.text ?? '';
  const start = places.findLast((place) => tokens[place]?.kind === 'program');
  const program = start === undefined && textAt((places[0] ?? 0) - 1) === GROUP ? GROUP : basename(textAt(start));
  const has = (option: RegExp): boolean => given.some(({ text }) => option.test(text));
  const words = given.filter(({ text, after }) => !/^-./.test(text) && !TAKES_NO_FILE.test(after));
  const after = (mark: RegExp): ShellWord[] => words.filter((word) => mark.test(word.after));
  const plain = (some: ShellWord[]): ShellWord[] => some.filter(({ isExpanded, perItem }) => !isExpanded || perItem);
  const redirected = after(/^[\d&]*>[>|]?$/);
  const operands = words.filter((word) => !redirected.includes(word));
  const intoFolder = program === 'rsync' ? [] : after(/^(-[a-z]*t|--target-directory)$/);
  const written = plain(operands).filter(({ isTarget }) => isTarget && !WRITES_NO_CONTENT.test(program));
  const targets = COPIES.test(program) ? [...operands, ...intoFolder].slice(-1) : written;
  const isNamed = ({ text, glob }: ShellWord): boolean => text !== '' || glob !== undefined;
  const sources = operands.filter((word) => !targets.includes(word) && isNamed(word));
  const printed = plain(after(/^[1&]?>\|?$/));

  const firstWord = places.find((place) => place > (start ?? 0) && !/^-[neE]+$/.test(textAt(place)));
  const document = places.find((place) => textAt(place - 1) === '<<');
  const files: ShellFiles = {
    program,
    sources,
    replaces: [],
    appends: plain(after(/^[1&]?>>$/)),
    removes: [],
    moves:
      program === 'mv' || has(/^--remove(-source)?-files$/) || (program === 'zip' && has(/^(-[a-zA-Z\d]*m|--move$)/)),
    mirrors: program === 'rsync' && has(/^--del(ete.*)?$/),
    dumps:
      program === 'sqlite3' &&
      /^\.(dump|backup)\b/.test(operands[1]?.text ?? '') &&
      !/^(file)?:/.test(operands[0]?.text ?? ''),
    startsLine: /^(echo|printf)$/.test(program)
      ? /^($|>>$|\n|(\\r)?\\n)/.test(textAt(firstWord))
      : textAt(document).startsWith('\n'),
  };
  if (PRINTS_NOTHING.test(program)) files.removes = printed;
  else if (REMOVES.test(program)) files.removes = operands.filter(isNamed);
  else if (program === 'find' && has(/^(-delete|rm)$/))
    files.removes = plain(given.slice(0, 1)).map((each) => ({
      ...each,
      isExpanded: true,
      glob: { folder: each.path, matches: picomatch(after(/^-name$/)[0]?.text || '*', { dot: true }) },
    }));
  else if (
    COMPRESSED.has(program) &&
    sources.length > 0 &&
    printed.length === 0 &&
    targets.length === 0 &&
    !has(COMPRESSOR_KEEPS)
  ) {
    files.moves = program !== 'zstd';
    files.replaces = sources.flatMap((each) =>
      each.isExpanded ? [] : { ...each, path: each.path + COMPRESSED.get(program) },
    );
  } else if (COPIES.test(program)) {
    if (!has(COPY_KEEPS) && !has(/^--target-directory=/))
      files.replaces = plain(targets).flatMap((to) => copiesIn(to, sources, program));
  } else if (program === 'tee' && has(/^(-a|--append)$/)) files.appends.push(...targets);
  else if (targets.length === 0) files.replaces = printed;
  else if (program === 'zip')
    files.replaces = targets.map((each) => ({ ...each, path: extname(each.path) ? each.path : `${each.path}.zip` }));
  else if (program !== 'tar' || !TAR_ADDS.test(given[0]?.text ?? '')) files.replaces = targets;
  return files;
}

function copiesIn(to: ShellWord, sources: readonly ShellWord[], program: string): Replaced[] {
  const { path, place, perItem } = to;
  if (perItem) return [{ path, place, perItem }];
  if (!to.text.endsWith('/') && !statOf(path)?.isDirectory()) return [{ path, place, from: sources[0] }];
  return sources.flatMap((from) => {
    if (from.isExpanded) return from.glob ? { path, place, from } : [];
    const givesContents = from.text.endsWith('/.') || (program === 'rsync' && from.text.endsWith('/'));
    return givesContents ? { path, place, from } : { path: join(path, basename(from.path)), place: from.place, from };
  });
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
