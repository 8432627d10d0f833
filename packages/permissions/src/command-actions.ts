import { existsSync } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { absolutePath, realTarget } from '@terno/internal/files/real-path';
import { isSecretFile } from '@terno/internal/secrets/secret-files';
import type { ToolAccess } from '@terno/protocol';
import type { Action, FileAction } from './actions.js';
import { survey } from './read-only/survey.js';
import { operandsOf } from './rules/operands.js';
import { analyse, type Invocation, type ShellAnalysis } from './shell/analyse.js';
import { expandGlob, unescaped } from './shell/expand.js';
import { escapeGlob, UNKNOWN } from './shell/words.js';

const MAX_FOLDERS = 16;
const MAX_NAMED_PATHS = 20_000;
const MAX_GLOBS = 200;

/** A command line, and the files that it redirects, names or goes through. */
export async function commandActions(
  { command, confinement }: Extract<ToolAccess, { type: 'command' }>,
  root: string,
  project: string,
): Promise<Action[]> {
  const shell = analyse(command);
  const folders = foldersOf(shell, root);
  const expansions = new Map<string, string[]>();
  for (const glob of shell.globs.size > MAX_GLOBS ? [] : shell.globs) {
    const words = await expandIn(folders, glob);
    // Elsewhere than in the folders that we know, it could match anything.
    if (words && !folders.some((folder) => folder.includes(UNKNOWN)))
      expansions.set(glob, words.length > 0 ? words : [unescaped(glob)]);
  }
  const expanded = expansions.size > 0 ? analyse(command, expansions) : shell;
  const [found, ...files] = await Promise.all([
    survey(expanded, { project, folders }),
    redirected(shell, folders),
    named(expanded, [...expansions.values()].flat(), folders),
    operatedOn(expanded, folders),
  ]);
  const readOnly = new Set<Invocation>();
  const remarks = new Map<Invocation, string>();
  // The two analyses match command for command, unless a glob has changed what a wrapper runs.
  for (const [at, invocation] of shell.everyInvocation.entries()) {
    const twin = expanded.everyInvocation[at];
    if (!twin || shell.everyInvocation.length !== expanded.everyInvocation.length) break;
    if (found.readOnly.has(twin)) readOnly.add(invocation);
    const remark = found.remarks.get(twin);
    if (remark) remarks.set(invocation, remark);
  }
  return [{ kind: 'command', shell, expanded, confinement, readOnly, remarks }, ...files.flat(), ...found.shownByGit];
}

function redirected({ redirections }: ShellAnalysis, folders: readonly string[]): Promise<FileAction[]> {
  const actions = redirections.flatMap(({ type, target }) =>
    pathsOf(folders, target).map(async (path): Promise<FileAction> => {
      return { kind: type, path: target.startsWith(UNKNOWN) ? undefined : await resolved(path), via: 'redirection' };
    }),
  );
  return Promise.all(actions);
}

/** `globbed` has what globs stand for outside commands too, as in `for file in *`. */
async function named(
  shell: ShellAnalysis,
  globbed: readonly string[],
  folders: readonly string[],
): Promise<FileAction[]> {
  const words = new Set([
    ...shell.everyInvocation.flatMap((invocation) => invocation.words.filter(mayNameInput)),
    ...globbed,
  ]);
  const values = [...words].map((word) => word.replace(/^(--?[\w-]+=|\w+=)?@?/, '') || word);
  if (values.length * folders.length > MAX_NAMED_PATHS) return [{ kind: 'read', via: 'argument' }];
  const exact = values
    .flatMap((value) => pathsOf(folders, value))
    .map(async (path): Promise<FileAction[]> => {
      if (path.includes(UNKNOWN))
        return isSecretFile(path.replaceAll(UNKNOWN, '')) ? [{ kind: 'read', via: 'argument' }] : [];
      const exists = await lstat(path).catch(() => undefined);
      return exists ? [{ kind: 'read', path: await resolved(path), via: 'argument' }] : [];
    });
  const guessed = values
    .filter((value) => value.includes(UNKNOWN))
    .map(async (value) =>
      (await candidatesFor(value, folders)).map((path): FileAction => ({ kind: 'read', path, guessed: true })),
    );
  return (await Promise.all([...exact, ...guessed])).flat();
}

/** An argument that is not there to be left out. */
function mayNameInput(word: string, index: number, words: readonly string[]): boolean {
  return index > 0 && !/^--exclude(-dir)?=/.test(word) && !/^--exclude(-dir)?$/.test(words[index - 1] ?? '');
}

async function operatedOn({ everyInvocation }: ShellAnalysis, folders: readonly string[]): Promise<FileAction[]> {
  const uses = everyInvocation.flatMap(({ words }) => operandsOf(words));
  const actions = uses.map(async ({ kind, words, tree, orHere }) => {
    const paths = (await Promise.all(words.map((word) => candidatesFor(word, folders)))).flat();
    // A word that names nothing may be an option's value, a revision or a pattern.
    if (orHere && !words.some((word) => word.includes(UNKNOWN) || word.includes('/')) && !paths.some(existsSync))
      paths.push(...(await candidatesFor('.', folders)));
    return paths.map((path): FileAction => ({ kind, path, tree, guessed: true }));
  });
  return (await Promise.all(actions)).flat();
}

/** The real paths that a word may mean. In a path such as `private/$name`, the unknown part may be any name. */
async function candidatesFor(word: string, folders: readonly string[]): Promise<string[]> {
  const isPartlyKnown = word.includes(UNKNOWN) && word.includes('/');
  const words = isPartlyKnown
    ? ((await expandIn(folders, escapeGlob(word).replaceAll(UNKNOWN, '*'))) ?? [word.replaceAll(UNKNOWN, '_')])
    : [word];
  const paths = await Promise.all(words.flatMap((each) => pathsOf(folders, each)).map(resolved));
  return paths.filter((path) => path !== undefined);
}

async function expandIn(folders: readonly string[], glob: string): Promise<string[] | undefined> {
  const found = await Promise.all(
    folders.filter((folder) => !folder.includes(UNKNOWN)).map((folder) => expandGlob(glob, folder)),
  );
  return found.includes(undefined) ? undefined : [...new Set(found.flatMap((words) => words ?? []))];
}

function pathsOf(folders: readonly string[], word: string): string[] {
  return [...new Set(folders.map((folder) => absolutePath(folder, word)))];
}

async function resolved(path: string): Promise<string | undefined> {
  return path.includes(UNKNOWN) ? undefined : realTarget(path).catch(() => undefined);
}

/** Every folder that the command may be in at some point. */
function foldersOf(shell: ShellAnalysis, root: string): string[] {
  let folders = [root];
  for (const { words } of shell.everyInvocation) {
    if (words[0] !== 'cd' && words[0] !== 'pushd') continue;
    const target = words.slice(1).find((word) => !/^-./.test(word)) ?? '~';
    if (target === '-' || folders.length >= MAX_FOLDERS) return [...folders, UNKNOWN];
    folders = [...new Set([...folders, ...folders.map((folder) => absolutePath(folder, target))])];
  }
  return folders;
}
