import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { statOf } from '@terno/internal/files/stat-of';
import { TernoError } from '@terno/protocol';

export interface Project {
  /** The git root above the working folder, short of the home folder, or else the working folder. */
  readonly root: string;
  /** The working folder, and each above it up to the root. */
  readonly folders: readonly string[];
  /** The root's `.terno`, unless a nearer folder has its own or `TERNO_PROJECT_STATE` moves it. It need not exist. */
  readonly stateDir: string;
}

/** A folder that is its own project, wherever it lies. */
export function projectAt(folder: string): Project {
  return { root: folder, folders: [folder], stateDir: join(folder, '.terno') };
}

/** Both are absolute, and `workdir` has no links in it. */
export function findProject(workdir: string, userHome: string): Project {
  const home = existsSync(userHome) ? realpathSync(userHome) : userHome;
  const folders: string[] = [];
  for (let folder = workdir; folder !== home && folders.at(-1) !== folder; folder = dirname(folder)) {
    folders.push(folder);
    if (!isRepository(folder, workdir)) continue;
    const owner = folders.find((each) => statOf(join(each, '.terno'))?.isDirectory()) ?? folder;
    return { root: folder, folders, stateDir: join(owner, '.terno') };
  }
  return projectAt(workdir);
}

/**
 * The folders above a project whose ask and deny rules hold in it, nearest first: those of the repositories that hold
 * it or, with no git to mark the root, each that has the user's own settings.
 */
export function foldersAround(root: string, userHome: string): string[] {
  return isRepository(root, root) ? repositoriesAround(root, userHome) : foldersWithSettings(root, userHome);
}

/** The checkout that a linked worktree was made from, unless that repository is bare or another user's. */
export function mainWorktreeOf(root: string): string | undefined {
  const link = join(root, '.git');
  if (!statOf(link)?.isFile()) return undefined;
  const [, gitDir = ''] = /^gitdir: (.+?)\s*$/.exec(readFileSync(link, 'utf8')) ?? [];
  const [, main] = /^(.+)[\\/]\.git[\\/]worktrees[\\/][^\\/]+$/.exec(resolve(root, gitDir)) ?? [];
  return main !== undefined && isRepository(main, root) ? main : undefined;
}

function foldersWithSettings(below: string, userHome: string): string[] {
  const folder = dirname(below);
  if (folder === below || below === userHome || folder === userHome) return [];
  const isOwn = isUsersOwn(join(folder, '.terno', 'settings.json'), below);
  if (isOwn && existsSync(userHome) && realpathSync(userHome) === folder) return [];
  return [...(isOwn ? [folder] : []), ...foldersWithSettings(folder, userHome)];
}

function repositoriesAround(root: string, userHome: string): string[] {
  if (dirname(root) === root) return [];
  const outer = findProject(dirname(root), userHome);
  const isHome = existsSync(userHome) && realpathSync(userHome) === outer.root;
  if (isHome || !isRepository(outer.root, root)) return [];
  return [...outer.folders, ...repositoriesAround(outer.root, userHome)];
}

/** As for git, another user's repository, such as one planted in /tmp, doesn't take in the folders below it. */
function isRepository(folder: string, workdir: string): boolean {
  return isUsersOwn(join(folder, '.git'), workdir);
}

function isUsersOwn(path: string, workdir: string): boolean {
  const stats = statOf(path);
  return stats !== undefined && [process.getuid?.() ?? stats.uid, statOf(workdir)?.uid].includes(stats.uid);
}

/** With `place` as `home`, nothing of Terno's is written in the project. */
export function withStateIn(project: Project, place: string | undefined, home: string): Project {
  if (!place || place === 'project') return project;
  if (place === 'home') return { ...project, stateDir: folderInHome(project, home) };
  throw new TernoError('configuration', `TERNO_PROJECT_STATE must be project or home, not "${place}".`);
}

function folderInHome({ stateDir }: Project, home: string): string {
  const hash = createHash('sha256').update(stateDir).digest('hex').slice(0, 12);
  return join(home, 'projects', `${basename(dirname(stateDir))}-${hash}`);
}

/** Where private state is kept: in the project or, for one that can't be written, in the user's own folder. */
export function privateFolder(
  { project, home }: { project: Project; home: string },
  name: 'conversations' | 'undo' | 'attachments',
): string {
  const own = join(project.stateDir, name);
  // What is there can still be read. Attachments are of use only if new ones can be added.
  if (existsSync(own) && (name !== 'attachments' || mayWrite(own))) return own;
  const spare = join(folderInHome(project, home), name);
  return mayWrite(own) && !existsSync(spare) ? own : spare;
}

/** Whether a folder can be written, or made. */
export function mayWrite(folder: string): boolean {
  const stats = statOf(folder);
  if (!stats) return dirname(folder) !== folder && mayWrite(dirname(folder));
  try {
    accessSync(folder, constants.W_OK);
    return stats.isDirectory();
  } catch {
    return false;
  }
}
