import { realpathSync } from 'node:fs';
import { readlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { TernoError } from '@terno/protocol';

const MAX_LINKS = 40;

/** Where an absolute path really leads. It need not exist, and a dangling link leads to its missing target. */
export async function realTarget(path: string, links = 0): Promise<string> {
  if (links > MAX_LINKS) throw new TernoError('invalid_input', `${path} is a loop of links. Use another path.`);
  try {
    // Each gate asks this several times a call, and the thread pool's round trip costs ten times the look-up.
    return realpathSync.native(path);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (!['ENOENT', 'ENOTDIR', 'ELOOP'].includes(code) || dirname(path) === path) throw error;
  }
  const folder = await realTarget(dirname(path), links);
  const entry = join(folder, basename(path));
  const link = await readlink(entry).catch(() => undefined);
  return link === undefined ? entry : realTarget(isAbsolute(link) ? link : folder + sep + link, links + 1);
}

/** Makes a typed path absolute, with `~` as the home folder. `..` stays: after a link, only the disk knows what it means. */
export function absolutePath(base: string, path: string): string {
  if (path === '~' || path.startsWith('~/')) return homedir() + path.slice(1);
  return isAbsolute(path) ? path : base + sep + path;
}

/** Whether `path` is `folder` or lies in it. Both are real paths. */
export function isInside(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return rest !== '..' && !rest.startsWith(`..${sep}`) && !isAbsolute(rest);
}

/** A real path as a person would write it: relative when it lies in `folder`, and with forward slashes. */
export function shortPath(folder: string, path: string): string {
  return (isInside(folder, path) ? relative(folder, path) || '.' : path).split(sep).join('/');
}
