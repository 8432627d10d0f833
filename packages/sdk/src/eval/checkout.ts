import { isUtf8 } from 'node:buffer';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { git } from '@terno/internal/process/git';
import type { EvalFolder } from './task.js';

export interface Revision {
  /** A local clone. */
  repository: string;
  commit: string;
}

/** What running code leaves behind, in a repository that doesn't ignore it. */
const LEFTOVERS = ['__pycache__/', '*.pyc', '.pytest_cache/', '/.terno/'];

/** The user's settings could change line ends, leave files out or change the form of a diff. */
function gitIn(
  { workdir, signal }: EvalFolder,
  variables: NodeJS.ProcessEnv = {},
): (...args: string[]) => Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const own = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1', XDG_CONFIG_HOME: devNull };
  const env = { ...Object.fromEntries(inherited), ...own, ...variables };
  return (...args) => git(args, { cwd: workdir, project: workdir, env, timeoutMs: 0, signal });
}

/** Only the one commit, since the later history holds the fix. */
function fetching({ repository, commit }: Revision): string[] {
  return [
    'fetch',
    '--quiet',
    '--depth=1',
    '--no-tags',
    '--no-write-fetch-head',
    pathToFileURL(repository).href,
    commit,
  ];
}

export async function checkOut(revision: Revision, folder: EvalFolder): Promise<void> {
  const run = gitIn(folder);
  await run('init', '--quiet');
  await run(...fetching(revision));
  await run('checkout', '--quiet', '-b', 'work', revision.commit);
}

/** How the folder differs from the commit. It uses a repository of its own, so nothing done to `.git` matters. */
export async function patchOf(revision: Revision, folder: EvalFolder): Promise<string> {
  const gitDir = await mkdtemp(join(tmpdir(), 'terno-patch-'));
  try {
    const run = gitIn(folder, { GIT_DIR: gitDir, GIT_WORK_TREE: folder.workdir });
    await run('init', '--quiet');
    await mkdir(join(gitDir, 'info'), { recursive: true });
    await writeFile(join(gitDir, 'info', 'exclude'), LEFTOVERS.join('\n'));
    await run(...fetching(revision));
    await run('read-tree', revision.commit);
    await run('add', '--all');
    const diff = (): Promise<Buffer> => run('diff', '--cached', '--binary', '--no-renames', revision.commit);
    const patch = await diff();
    if (isUtf8(patch)) return patch.toString();
    // JSON can't hold these bytes, but it can hold git's binary form of them.
    await writeFile(join(gitDir, 'info', 'attributes'), '* -diff\n');
    return (await diff()).toString();
  } finally {
    await rm(gitDir, { recursive: true, force: true });
  }
}
