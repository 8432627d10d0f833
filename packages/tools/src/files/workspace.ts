import type { Stats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { absolutePath, isInside, realTarget, shortPath } from '@terno/internal/files/real-path';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { lookalikePath, realNameAdvice } from './lookalike.js';

export const pathInput = z
  .string()
  .min(1)
  .refine((path) => !path.includes('\0'), 'A path cannot hold a NUL character');

export interface Location {
  /** Absolute, with links resolved. */
  path: string;
  /** For messages: relative when inside the working folder. */
  name: string;
  inside: boolean;
}

/** The working folder, and the meaning of paths in it. */
export class Workspace {
  private constructor(readonly root: string) {}

  static async open(workdir: string): Promise<Workspace> {
    const root = await realpath(workdir).catch(() => undefined);
    if (root !== undefined && (await stat(root)).isDirectory()) return new Workspace(root);
    throw new TernoError(
      'configuration',
      `${workdir} is not a folder. Create it, or set \`workdir\` to one that exists.`,
    );
  }

  async locate(typed: string): Promise<Location> {
    const path = await realTarget(absolutePath(this.root, typed));
    return { path, name: this.nameOf(path), inside: isInside(this.root, path) };
  }

  /** For reading: a name that doesn't exist stands for the one that looks the same. */
  locateExisting(typed: string): Promise<Location> {
    return this.locate(lookalikePath(absolutePath(this.root, typed)));
  }

  nameOf(path: string): string {
    return shortPath(this.root, path);
  }
}

export async function statIfPresent(path: string): Promise<Stats | undefined> {
  try {
    return await stat(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Refuses devices and pipes too, since reading one may never end. */
export async function statExisting({ path, name }: Location): Promise<Stats> {
  const stats = await statIfPresent(path);
  if (!stats) {
    const advice = realNameAdvice(path) || 'Check the path, or search for it by name.';
    throw new TernoError('invalid_input', `${name} does not exist. ${advice}`);
  }
  if (stats.isFile() || stats.isDirectory()) return stats;
  throw new TernoError('invalid_input', `${name} is a device, pipe or socket. Give a file or a folder.`);
}
