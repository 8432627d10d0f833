import { lstatSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { TernoError } from '@terno/protocol';
import { digestOf, stemOf, TRASH_FOLDER } from './file-name.js';

export const VERSIONS_KEPT = 10;

export async function putInTrash(dir: string, name: string, bytes: Uint8Array, time: string): Promise<void> {
  await writeAtomic(join(folderOf(dir, name), `${time.replaceAll(':', '')}-${digestOf(bytes)}.md`), bytes);
  for (const path of (await versionsOf(dir, name)).slice(0, -VERSIONS_KEPT)) await rm(path, { force: true });
}

export async function latestInTrash(dir: string, name: string): Promise<{ path: string; bytes: Buffer } | undefined> {
  const path = (await versionsOf(dir, name)).at(-1);
  return path === undefined ? undefined : { path, bytes: await readFile(path) };
}

/** Returns whether there was anything to erase. */
export async function eraseFromTrash(dir: string, name: string): Promise<boolean> {
  const versions = await versionsOf(dir, name);
  await rm(folderOf(dir, name), { recursive: true, force: true });
  return versions.length > 0;
}

async function versionsOf(dir: string, name: string): Promise<string[]> {
  const folder = folderOf(dir, name);
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries
    .flatMap((entry) => (entry.isFile() && entry.name.endsWith('.md') ? join(folder, entry.name) : []))
    .sort();
}

function folderOf(dir: string, name: string): string {
  const folder = join(dir, TRASH_FOLDER, stemOf(name));
  for (const path of [join(dir, TRASH_FOLDER), folder]) {
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new TernoError('storage', `${path} is a link, which could lead out of the memory folder. Remove it.`);
    }
  }
  return folder;
}
