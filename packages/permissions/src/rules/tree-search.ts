import { readdir } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import type { PathMatcher } from './path-pattern.js';

const MAX_ENTRIES = 300_000;
export const TOO_MANY = Symbol('too many');

/** Says that a command goes through all that is below a folder. */
export interface Tree {
  /** Whether it passes over an entry of this name. */
  skips(name: string, isFolder: boolean): boolean;
}

/** A path below `folder` that the command would reach and that matches. Links are not followed. */
export async function matchBelow(
  folder: string,
  { skips }: Tree,
  { matches, within }: PathMatcher,
): Promise<string | typeof TOO_MANY | undefined> {
  const isAbove = isInside(folder, within);
  if (!isAbove && !isInside(within, folder)) return undefined;
  if (
    isAbove &&
    relative(folder, within)
      .split(sep)
      .some((name) => skips(name, true))
  )
    return undefined;
  const queue = [isAbove ? within : folder];
  let seen = 0;
  for (const parent of queue) {
    const entries = await readdir(parent, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => error.code);
    if (entries === 'ENOTDIR' && !skips(basename(parent), false) && matches(parent)) return parent;
    for (const entry of Array.isArray(entries) ? entries : []) {
      if (skips(entry.name, entry.isDirectory())) continue;
      const path = join(parent, entry.name);
      if (matches(path)) return path;
      if (++seen > MAX_ENTRIES) return TOO_MANY;
      if (entry.isDirectory()) queue.push(path);
    }
  }
  return undefined;
}
