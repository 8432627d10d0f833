import { readdir, readlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import { findProgram } from '@terno/internal/process/find-program';
import { isClosed, NOBODY } from '@terno/sandbox-kit';

/** How to start bwrap: `args` go before its own. */
export interface Launcher {
  program: string;
  args: string[];
  options: { cwd: string; uid?: number; gid?: number };
}

export const isRoot = (): boolean => process.getuid?.() === 0;

/**
 * Root would still be root to the kernel inside: free of the process limit, and the owner of every mounted file. So the
 * sandbox runs as nobody. Where `needed` folders lie in a private one, such as /root, an outer bwrap opens a way to them.
 */
export async function launcherFor(bwrap: string, needed: readonly string[]): Promise<Launcher> {
  if (!isRoot()) return { program: bwrap, args: [], options: { cwd: '/' } };
  const covered = new Set<string>();
  const binds: string[] = [];
  for (const folder of new Set(needed)) {
    const closed = await outermostClosed(folder);
    if (!closed || needed.some((other) => other !== folder && isInside(other, folder))) continue;
    covered.add(closed);
    // The folders that bwrap makes on the way to a mount would be private.
    binds.push('--perms', '0755', '--dir', folder);
    binds.push(...((await isClosed(folder)) ? await bindEntries(folder) : ['--ro-bind', folder, folder]));
  }
  const setpriv = covered.size > 0 && (await findProgram('setpriv', '/usr/bin:/bin'));
  if (!setpriv) return { program: bwrap, args: [], options: { cwd: '/', uid: NOBODY, gid: NOBODY } };
  const args = [
    ...['--die-with-parent', '--dev-bind', '/', '/', '--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID'],
    ...[...covered].flatMap((folder) => ['--tmpfs', folder]),
    ...binds,
    ...['--', setpriv, '--reuid', `${NOBODY}`, '--regid', `${NOBODY}`, '--clear-groups', '--inh-caps', '-all', bwrap],
  ];
  return { program: bwrap, args, options: { cwd: '/' } };
}

async function outermostClosed(folder: string): Promise<string | undefined> {
  if (dirname(folder) === folder) return undefined;
  return (await outermostClosed(dirname(folder))) ?? ((await isClosed(folder)) ? folder : undefined);
}

async function bindEntries(folder: string): Promise<string[]> {
  const args: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    args.push(...(entry.isSymbolicLink() ? ['--symlink', await readlink(path), path] : ['--ro-bind-try', path, path]));
  }
  return args;
}
