import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { TernoError } from '@terno/protocol';
import type { FileEvidence } from '../memory-store.js';

const MAX_HASHED_BYTES = 64 * 1024 * 1024;

/** The project whose `.terno/memory` this is. Paths inside it are stored as relative, so it can be moved or cloned. */
export function projectOf(dir: string): string | undefined {
  return basename(dirname(dir)) === '.terno' ? dirname(dirname(dir)) : undefined;
}

/** The path from `folder`, with forward slashes. Undefined when it lies outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  const parts = relative(folder, path).split(sep);
  return parts[0] === '..' || isAbsolute(parts.join(sep)) ? undefined : parts.join('/');
}

/** Undefined for anything but a readable, ordinary file of a size that is quick to hash. */
export async function hashFile(path: string): Promise<string | undefined> {
  try {
    const stats = await stat(path);
    if (!stats.isFile() || stats.size > MAX_HASHED_BYTES) return undefined;
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(path, { end: stats.size })) hash.update(chunk as Buffer);
    return hash.digest('hex');
  } catch {
    return undefined;
  }
}

export async function recordEvidence(
  file: string | FileEvidence,
  { project, workdir }: { project: string | undefined; workdir: string },
): Promise<FileEvidence> {
  const path = resolve(workdir, typeof file === 'string' ? file : file.path);
  const sha256 = typeof file === 'string' ? await hashFile(path) : file.sha256;
  if (sha256 === undefined) {
    throw new TernoError('invalid_input', `A memory can't rest on ${path}. Give a readable file of up to 64 MB.`);
  }
  return { path: (project && pathWithin(project, path)) || path, sha256 };
}

/** Gives a function that finds which files have changed. It hashes each once, so make a new one for each question. */
export function changeFinder(base: string): (files: readonly FileEvidence[]) => Promise<string[]> {
  const hashes = new Map<string, string | undefined>();
  return async (files) => {
    const changed: string[] = [];
    for (const { path, sha256 } of files) {
      if (!hashes.has(path)) hashes.set(path, await hashFile(resolve(base, path)));
      if (hashes.get(path) !== sha256) changed.push(path);
    }
    return changed;
  };
}
