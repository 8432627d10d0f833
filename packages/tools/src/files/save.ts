import { access, constants, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { writeAtomic } from '@terno/internal/atomic-write';
import { statIfPresent } from './workspace.js';

/** The largest file that is held in memory whole: to be changed, or to be read other than as lines of text. */
export const MAX_FILE_BYTES = 32 * 2 ** 20;

/** Writes atomically, unless a new file in place of the old would lose its owner or its hard links. */
export async function save(path: string, bytes: Buffer): Promise<void> {
  const stats = await statIfPresent(path);
  if (!stats) return writeAtomic(path, bytes);
  // A rename would get around a read-only mode.
  await access(path, constants.W_OK);
  const ours = stats.uid === (process.getuid?.() ?? stats.uid) && stats.gid === (process.getgid?.() ?? stats.gid);
  if (ours && stats.nlink === 1 && (await isWritable(dirname(path)))) {
    try {
      return await writeAtomic(path, bytes, { mode: stats.mode & 0o7777 });
    } catch (error) {
      // A file that is mounted on its own, as into a container, can't be renamed over.
      if ((error as NodeJS.ErrnoException).code !== 'EBUSY') throw error;
    }
  }
  await writeFile(path, bytes);
}

function isWritable(path: string): Promise<boolean> {
  return access(path, constants.W_OK).then(
    () => true,
    () => false,
  );
}
