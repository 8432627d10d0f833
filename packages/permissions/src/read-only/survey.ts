import { existsSync } from 'node:fs';
import { lstat, stat } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { absolutePath, isInside, realTarget, shortPath } from '@terno/internal/files/real-path';
import { findProgram, findProgramOutside } from '@terno/internal/process/find-program';
import { gitRecords, repositoryAt } from '@terno/internal/process/git';
import { parseGitCommand, showsContent } from '@terno/internal/read-only/git-commands';
import { type Reading, readingOf } from '@terno/internal/read-only/programs';
import { NOT_SEARCHED } from '@terno/internal/secrets/secret-files';
import type { FileAction } from '../actions.js';
import { operandsOf } from '../rules/operands.js';
import { matchBelow } from '../rules/tree-search.js';
import type { Invocation, ShellAnalysis } from '../shell/analyse.js';
import { programOf, UNKNOWN } from '../shell/words.js';
import { filesShown, isInert } from './git-repository.js';
import { isPrivate } from './private-files.js';

/** Each costs a few runs of git. */
const MAX_GIT_COMMANDS = 20;

export interface Survey {
  /** The commands that only read the project, and no secret file in it. */
  readOnly: Set<Invocation>;
  /** For some of the others, why not. Completes "It runs the command, which ...". */
  remarks: Map<Invocation, string>;
  /** What git would print of files that the line doesn't name. */
  shownByGit: FileAction[];
}

interface Place {
  project: string;
  /** Every folder that the line may be in. */
  folders: readonly string[];
}

/** True, or why not where that would be a surprise. */
type Finding = boolean | string;

/** Finds the commands that need no rule. `shell` has its globs expanded. */
export async function survey(shell: ShellAnalysis, place: Place): Promise<Survey> {
  const found: Survey = { readOnly: new Set(), remarks: new Map(), shownByGit: [] };
  let settled: boolean | undefined;
  const isSettled = async (): Promise<boolean> =>
    shell.plain && !shell.inputExpands && (await staysInside(shell, place)) && isSystemProgram('bash', place);
  const gits = shell.everyInvocation.filter(({ words }) => programOf(words[0] ?? '') === 'git');
  const unsettled = shell.everyInvocation.some(({ words }) => words[0] !== 'cd' && !readsByItsWords(words));

  const examine = async (invocation: Invocation): Promise<Finding> => {
    const { words } = invocation;
    if (gits.includes(invocation)) {
      if (gits.length * place.folders.length > MAX_GIT_COMMANDS) {
        if (showsContent(parseGitCommand(words.slice(1)))) found.shownByGit.push(allOf(place.project));
        return false;
      }
      const findings = place.folders.map((folder) => examineGit(words, folder, place, unsettled, found.shownByGit));
      return worstOf(await Promise.all(findings));
    }
    if (words.some((word) => word.includes(UNKNOWN))) return false;
    if (words[0] === 'cd') return words.length === 2 && !words[1]?.startsWith('-');
    const reading = readingOf(words);
    return reading ? examineReading(words, reading, place) : false;
  };
  for (const invocation of shell.everyInvocation) {
    const finding = await examine(invocation);
    if (typeof finding === 'string') found.remarks.set(invocation, finding);
    if (finding !== true) continue;
    settled ??= await isSettled();
    if (settled && (await isSystemProgram(invocation.words[0] ?? '', place))) found.readOnly.add(invocation);
  }
  return found;
}

function readsByItsWords(words: readonly string[]): boolean {
  return (words[0] === 'git' ? parseGitCommand(words.slice(1)).args : readingOf(words)) !== undefined;
}

/** Whether the line never leaves the project, so that relative paths mean what they seem to. */
async function staysInside({ everyInvocation, loops }: ShellAnalysis, { project, folders }: Place): Promise<boolean> {
  const moves = everyInvocation.filter(({ words }) => /^(cd|pushd|popd)$/.test(words[0] ?? ''));
  if (moves.length === 0) return true;
  if (loops || process.env.CDPATH) return false;
  for (const folder of folders) {
    const real = folder.includes(UNKNOWN) ? undefined : await realTarget(folder).catch(() => undefined);
    // After a link, `cd ..` goes back by name, and not by the disk.
    if (!real || !isInside(project, real) || real !== (await realTarget(resolve(folder)))) return false;
  }
  return true;
}

/** Whether the name leads to no program of the project's own. */
async function isSystemProgram(name: string, { project }: Place): Promise<boolean> {
  if (name.includes('/')) return false;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const relative = folders.findIndex((folder) => !isAbsolute(folder));
  const first = await findProgram(name, folders.slice(0, relative < 0 ? undefined : relative).join(delimiter));
  return first ? first === (await findProgramOutside(project, name)) : relative < 0 || name === 'cd';
}

async function examineReading(words: readonly string[], reading: Reading, place: Place): Promise<Finding> {
  const { project } = place;
  const [shown, listed] = await Promise.all([existing(reading.shown, place), existing(reading.listed, place)]);
  if ([...shown, ...listed].some((path) => !isInside(project, path))) return 'reads outside the project';
  if (shown.some((path) => isPrivate(project, path))) return false;
  if (words[0] === 'diff') {
    for (const path of shown) if ((await stat(path).catch(() => undefined))?.isDirectory()) return false;
  }
  const { tree } = operandsOf(words)[0] ?? {};
  if (!tree) return true;
  const skips = (name: string, isFolder: boolean): boolean => NOT_SEARCHED.has(name) || tree.skips(name, isFolder);
  const matcher = { within: project, matches: (path: string) => isPrivate(project, path) };
  for (const folder of reading.shown?.length ? shown : await existing(['.'], place)) {
    const below = await matchBelow(folder, { skips }, matcher);
    if (below)
      return (
        typeof below === 'string' &&
        `searches ${shortPath(project, below)}, a file that may hold secrets or private data`
      );
  }
  return true;
}

/** The real paths that the words may mean. One that isn't there counts only if it could appear outside the project. */
async function existing(words: readonly string[] = [], { folders }: Place): Promise<string[]> {
  const paths = words
    .filter((word) => word !== '-' && word !== '/dev/null')
    .map(async (word) => {
      const all = folders.filter((folder) => !folder.includes(UNKNOWN)).map((folder) => absolutePath(folder, word));
      const stats = await Promise.all(all.map((path) => lstat(path).catch(() => undefined)));
      const there = all.filter((_, at) => stats[at]);
      // `/proc/self` is another process for the command than it is for us.
      const real = (path: string): Promise<string> =>
        /^\/(proc|dev)\//.test(resolve(path)) ? Promise.resolve('/') : realTarget(path).catch(() => '/');
      return Promise.all((there.length > 0 ? there : all).map(real));
    });
  return (await Promise.all(paths)).flat();
}

async function examineGit(
  words: readonly string[],
  start: string,
  { project }: Place,
  unsettled: boolean,
  shownByGit: FileAction[],
): Promise<Finding> {
  const command = parseGitCommand(words.slice(1));
  const shows = showsContent(command);
  if (!command.args && !shows) return false;
  const cwd = command.folders.reduce(absolutePath, start);
  if (words.some((word) => word.includes(UNKNOWN))) command.args = undefined;
  if (!cwd.includes(UNKNOWN) && !(await stat(cwd).catch(() => undefined)))
    return !unsettled && command.args !== undefined;
  const options = { cwd, project };
  const isBeyondGit = !cwd.includes(UNKNOWN) && !mayBeInRepository(await realTarget(cwd));
  // There, `git diff` compares any two files or folders.
  if (isBeyondGit && command.name !== 'diff') return command.args !== undefined;
  const repository = isBeyondGit || cwd.includes(UNKNOWN) ? undefined : await repositoryAt(options);
  const inert = repository && (await isInert(repository, project));

  const files = shows && inert ? await filesShown(command, repository, options, unsettled) : undefined;
  if (files) for (const path of new Set(files)) shownByGit.push(shownFile(path));
  else if (shows && !inert) shownByGit.push(allOf(repository?.top ?? project));
  else if (shows && repository) {
    const known = await gitRecords(['ls-files', '-z'], { project, cwd: repository.top }).catch(() => undefined);
    const paths = known?.map((path) => shownFile(resolve(repository.top, path)));
    for (const action of paths ?? [allOf(repository.top)]) shownByGit.push(action);
  }

  if (!command.args) return false;
  if (!repository) return false;
  if (!inert)
    return 'may start programs that this repository names in its git configuration, or read above the project';
  // Given a path outside the repository, `git diff` compares any two files.
  const named = await existing(command.args.operands, { project, folders: [cwd] });
  if (named.some((path) => !isInside(repository.top, path))) return false;
  if (shows && !files) return false;
  if (command.name === 'blame') shownByGit.push(...named.map(shownFile));
  const secret = [...(files ?? []), ...(command.name === 'blame' ? named : [])].find((path) =>
    isPrivate(project, path),
  );
  return secret ? `would show ${shortPath(project, secret)}, a file that may hold secrets` : true;
}

/** A bare repository counts, as does one that git could not describe. */
function mayBeInRepository(folder: string): boolean {
  const marked = process.env.GIT_DIR !== undefined || ['.git', 'HEAD'].some((name) => existsSync(join(folder, name)));
  return marked || (dirname(folder) !== folder && mayBeInRepository(dirname(folder)));
}

function shownFile(path: string): FileAction {
  return { kind: 'read', path, guessed: true, byGit: true };
}

function allOf(path: string): FileAction {
  return { kind: 'read', path, guessed: true, tree: { skips: (name) => name === '.git' } };
}

function worstOf(findings: readonly Finding[]): Finding {
  return findings.find((finding) => finding !== true) ?? true;
}
