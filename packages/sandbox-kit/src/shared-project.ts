import type { Dirent } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { isInside, shortPath } from '@terno/internal/files/real-path';
import { isSecretFile, NOT_SEARCHED } from '@terno/internal/secrets/secret-files';
import { TernoError } from '@terno/protocol';

/** Each path that is found costs a mount. A top-level folder that would pass either limit is hidden whole. */
const MAX_FOLDERS = 20_000;
const MAX_HIDDEN = 500;
export const NOBODY = 65534;
const PRIVATE_FOLDERS = ['.terno', '.terx', '.users'];

export interface SharedProject {
  /** With links resolved. */
  folder: string;
  /** Paths within the folder that are covered up inside, because they hold keys or Terno's own state. */
  hiddenFiles: string[];
  hiddenFolders: string[];
}

export const projectSentence = 'The project is at /project, read-only; shell commands start there.';

/** The real path of a folder to share. */
export async function projectFolder(workdir: string): Promise<string> {
  try {
    await readdir(workdir);
    return await realpath(workdir);
  } catch (cause) {
    const message = `Can't share ${workdir} with the sandbox: it is not a readable folder.`;
    throw new TernoError('configuration', message, { cause });
  }
}

/** What a sandbox hides in a project. A cover holds only for the very file that it was put on, so later ones need a restart. */
export class ProjectCovers {
  #covered = new Set<string>();

  constructor(
    private readonly workdir: string,
    private readonly notice?: (message: string) => void,
  ) {}

  /** For a sandbox that is about to start. */
  async find(): Promise<SharedProject> {
    const project = await sharedProject(this.workdir, this.notice);
    this.#covered = new Set(await identitiesOf(project));
    return project;
  }

  async whyRestart(): Promise<string | undefined> {
    const now = await identitiesOf(await sharedProject(this.workdir));
    if (now.every((identity) => this.#covered.has(identity))) return undefined;
    return 'A secret or private file in the project is new, or was replaced, and had to be hidden.';
  }
}

function identitiesOf({ folder, hiddenFiles, hiddenFolders }: SharedProject): Promise<string[]> {
  return Promise.all(
    [...hiddenFiles, ...hiddenFolders].map(async (path) => {
      const stats = await stat(join(folder, path)).catch(() => undefined);
      return `${stats?.ino} ${stats?.birthtimeMs} ${path}`;
    }),
  );
}

async function sharedProject(workdir: string, notice?: (message: string) => void): Promise<SharedProject> {
  const folder = await projectFolder(workdir);
  const top = await lookIn(folder, '', await readdir(folder, { withFileTypes: true }));
  const { hidden } = top;
  for (const start of top.below) {
    const found = new Map<string, boolean>();
    const queue = [start];
    const isTooMuch = (): boolean => queue.length > MAX_FOLDERS || hidden.size + found.size > MAX_HIDDEN;
    for (const parent of queue) {
      if (isTooMuch()) break;
      const level = await lookIn(folder, parent, await entriesBelow(join(folder, parent)).catch(() => []));
      for (const [path, isFolder] of level.hidden) found.set(path, isFolder);
      for (const path of level.below) queue.push(path);
    }
    const covers: Iterable<[string, boolean]> = isTooMuch() ? [[start, true]] : found;
    if (isTooMuch()) notice?.(`Python can't see ${start}: it has too many folders or secret files to check.`);
    for (const [path, isFolder] of covers) hidden.set(path, isFolder);
  }
  const folders = [...hidden].flatMap(([path, isFolder]) => (isFolder ? [path] : []));
  const outermost = [...hidden.keys()].filter((path) => !folders.some((other) => path.startsWith(`${other}/`)));
  return {
    folder,
    hiddenFiles: outermost.filter((path) => !hidden.get(path)),
    hiddenFolders: outermost.filter((path) => hidden.get(path)),
  };
}

/** What to hide among one folder's entries, each with whether it is a folder, and where to look next. */
async function lookIn(
  root: string,
  parent: string,
  entries: Dirent[],
): Promise<{ hidden: Map<string, boolean>; below: string[] }> {
  const hidden = new Map<string, boolean>();
  const below: string[] = [];
  const hideTarget = async (path: string): Promise<void> => {
    const target = await realpath(join(root, path)).catch(() => undefined);
    if (target && target !== root && isInside(root, target) && (await isReachable(root, target)))
      hidden.set(shortPath(root, target), (await stat(target)).isDirectory());
  };
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = posix.join(parent, entry.name);
    const isVirtual =
      entry.name === '.env' && entry.isDirectory() && (await stat(join(root, path, 'pyvenv.cfg')).catch(() => false));
    // A socket or a pipe leads to a process outside, even on a read-only mount.
    const hides =
      (isSecretFile(path) && !isVirtual) || PRIVATE_FOLDERS.includes(entry.name) || entry.isSocket() || entry.isFIFO();
    if (hides && entry.isSymbolicLink()) await hideTarget(path);
    else if (hides) hidden.set(path, entry.isDirectory());
    // A remote's address may hold a token.
    else if (entry.name === '.git') await hideTarget(`${path}/config`);
    else if (entry.isDirectory() && !NOT_SEARCHED.has(entry.name)) below.push(path);
  }
  return { hidden, below };
}

/** Root's sandboxes run as nobody, who can neither read in a private folder nor mount over what it holds. */
export async function isClosed(folder: string): Promise<boolean> {
  if (process.getuid?.() !== 0) return false;
  const { mode, uid } = await stat(folder);
  return (mode & 0o001) === 0 && uid !== NOBODY;
}

async function isReachable(root: string, path: string): Promise<boolean> {
  const parent = join(path, '..');
  return parent === root || (!(await isClosed(parent)) && isReachable(root, parent));
}

async function entriesBelow(path: string): Promise<Dirent[]> {
  return (await isClosed(path)) ? [] : readdir(path, { withFileTypes: true });
}
