import { chmod, lstat, mkdir, readFile, readlink, rm, rmdir, symlink } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { realTarget } from '@terno/internal/files/real-path';
import { isSecretFile } from '@terno/internal/secrets/secret-files';
import { MAX_FILE_BYTES, save } from '../files/save.js';
import { hashOf } from '../files/seen-files.js';

export type FileKind = 'file' | 'executable' | 'link';

/** For a link, the bytes are its target. */
export interface Content {
  bytes: Buffer;
  kind: FileKind;
  /** The permissions of a file that not everyone may read, which it gets again if it has to be made anew. */
  mode?: number;
}

/** A file, as the journal knows it. The file tools don't record the kind, since they don't change it. */
export type FileState = { hash: string; kind?: FileKind; mode?: number } | null;

export function privateMode(stats: { mode: number } | undefined): number | undefined {
  return stats && !(stats.mode & 0o004) ? stats.mode & 0o777 : undefined;
}

/** Null when no file is there. Undefined when it can't be kept: it is too large or unreadable, or lies behind a link. */
export async function contentAt(path: string): Promise<Content | null | undefined> {
  try {
    if (join(await realTarget(dirname(path)), basename(path)) !== path) return undefined;
    const stats = await lstat(path);
    if (stats.isDirectory()) return null;
    if (stats.isSymbolicLink()) return { bytes: await readlink(path, 'buffer'), kind: 'link' };
    if (!stats.isFile() || stats.size > 2 * MAX_FILE_BYTES) return undefined;
    return { bytes: await readFile(path), kind: stats.mode & 0o100 ? 'executable' : 'file', mode: privateMode(stats) };
  } catch (error) {
    return ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '') ? null : undefined;
  }
}

export function stateOf(content: Content | null): FileState {
  return content && { hash: hashOf(content.bytes), kind: content.kind, mode: content.mode };
}

export function isSame(one: FileState | undefined, other: FileState): boolean {
  if (!one || !other) return one === other;
  if (one.hash !== other.hash) return false;
  return one.kind && other.kind ? one.kind === other.kind : one.kind !== 'link' && other.kind !== 'link';
}

/** Puts this content at a path, or with null removes the file. An empty folder that is in the way goes. */
export async function putContent(path: string, content: (Partial<Content> & { bytes: Buffer }) | null): Promise<void> {
  const stats = await lstat(path).catch(() => undefined);
  if (!content) return rm(path, { force: true });
  if (stats?.isDirectory()) await rmdir(path);
  else if (stats?.isSymbolicLink() || content.kind === 'link') await rm(path, { force: true });
  await mkdir(dirname(path), { recursive: true });
  if (content.kind === 'link') return symlink(content.bytes, path);
  await save(path, content.bytes);
  if (!content.kind) return;
  const { mode } = await lstat(path);
  const plain = stats ? mode & 0o7666 : (content.mode ?? mode) & (isSecretFile(path) ? 0o600 : 0o666);
  const wanted = content.kind === 'executable' ? plain | ((plain & 0o444) >> 2) : plain;
  if ((wanted & 0o100) !== (mode & 0o100) || !stats) await chmod(path, wanted);
}
