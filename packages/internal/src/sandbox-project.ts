import type { Dirent } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { TernoError } from '@terno/protocol';
import { isSecretFile } from './secret-files.js';

/** The search is nearest first, and stops at either limit. Each path that it finds costs a mount. */
const MAX_FOLDERS = 2000;
const MAX_HIDDEN = 200;
/** Other people's code, where a `.pem` is a list of certificates that a library needs. */
export const NOT_SEARCHED: ReadonlySet<string> = new Set(['.git', 'node_modules', 'site-packages', '__pycache__']);

export interface SharedProject {
  /** With links resolved. */
  folder: string;
  /** Paths within the folder that are covered up inside, because they hold keys or Terno's own state. */
  hiddenFiles: string[];
  hiddenFolders: string[];
}

export const projectSentence = 'The project is at /project, read-only; shell commands start there.';

export async function sharedProject(workdir: string): Promise<SharedProject> {
  try {
    return await search(await realpath(workdir));
  } catch (cause) {
    throw new TernoError('configuration', `Can't share ${workdir} with the sandbox: it is not a readable folder.`, {
      cause,
    });
  }
}

async function search(folder: string): Promise<SharedProject> {
  const hiddenFiles: string[] = [];
  const hiddenFolders: string[] = [];
  const queue = [''];
  for (const parent of queue) {
    if (hiddenFiles.length + hiddenFolders.length >= MAX_HIDDEN) break;
    const entries = parent
      ? await entriesBelow(join(folder, parent)).catch(() => [])
      : await readdir(folder, { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = posix.join(parent, entry.name);
      const hidden = isSecretFile(path) || entry.name === '.terno' || entry.name === '.terx';
      if (hidden && entry.isFile()) hiddenFiles.push(path);
      if (!entry.isDirectory()) continue;
      if (hidden) hiddenFolders.push(path);
      else if (!NOT_SEARCHED.has(entry.name) && queue.length < MAX_FOLDERS) queue.push(path);
    }
  }
  return { folder, hiddenFiles, hiddenFolders };
}

/** Root's sandboxes run as nobody, who can neither read in a private folder nor mount over what it holds. */
async function entriesBelow(path: string): Promise<Dirent[]> {
  if (process.getuid?.() === 0 && ((await stat(path)).mode & 0o001) === 0) return [];
  return readdir(path, { withFileTypes: true });
}
