import { lstat } from 'node:fs/promises';
import { absolutePath, realTarget } from '@terno/internal/real-path';
import { isSecretFile } from '@terno/internal/secret-files';
import type { ToolAccess } from '@terno/protocol';
import type { ShellAnalysis } from './shell/analyse.js';
import { UNKNOWN } from './shell/words.js';

const MAX_FOLDERS = 16;
const MAX_NAMED_PATHS = 2000;

export interface FileAction {
  kind: 'read' | 'write';
  /** Real and absolute. Absent when it is only known at run time. */
  path?: string;
  /** Set for a file that a command redirects, or names as an argument and so may read. */
  via?: 'redirection' | 'argument';
}

/** One thing that a call does, as rules see it. */
export type Action =
  FileAction | { kind: 'command'; shell: ShellAnalysis } | { kind: 'url'; url: URL } | { kind: 'other' };

export async function actionsOf(access: readonly ToolAccess[], root: string): Promise<Action[]> {
  const actions: Action[] = [];
  for (const item of access) {
    if (item.type === 'read' || item.type === 'write') actions.push({ kind: item.type, path: item.path });
    else if (item.type === 'url' && URL.canParse(item.url)) actions.push({ kind: 'url', url: new URL(item.url) });
    else if (item.type === 'command') {
      const shell = (await import('./shell/analyse.js')).analyse(item.command);
      actions.push({ kind: 'command', shell }, ...(await filesOf(shell, root)));
    } else actions.push({ kind: 'other' });
  }
  return actions;
}

async function filesOf(shell: ShellAnalysis, root: string): Promise<FileAction[]> {
  const folders = foldersOf(shell, root);
  const pathsOf = (word: string): string[] => [...new Set(folders.map((folder) => absolutePath(folder, word)))];
  const resolved = async (path: string): Promise<string | undefined> =>
    path.includes(UNKNOWN) ? undefined : realTarget(path).catch(() => undefined);

  const redirected = shell.redirections.flatMap(({ type, target }) =>
    pathsOf(target).map(async (path): Promise<FileAction> => {
      return { kind: type, path: target.startsWith(UNKNOWN) ? undefined : await resolved(path), via: 'redirection' };
    }),
  );
  const words = new Set(shell.everyInvocation.flatMap((invocation) => invocation.words.slice(1)));
  const candidates = [...words].flatMap((word) => pathsOf(word.replace(/^(--?[\w-]+=|\w+=)?@?/, '') || word));
  if (candidates.length > MAX_NAMED_PATHS)
    return [...(await Promise.all(redirected)), { kind: 'read', via: 'argument' }];
  const named = candidates.map(async (path): Promise<FileAction[]> => {
    if (path.includes(UNKNOWN))
      return isSecretFile(path.replaceAll(UNKNOWN, '')) ? [{ kind: 'read', via: 'argument' }] : [];
    const exists = await lstat(path).catch(() => undefined);
    return exists ? [{ kind: 'read', path: await resolved(path), via: 'argument' }] : [];
  });
  return [...(await Promise.all(redirected)), ...(await Promise.all(named)).flat()];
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
