import { access, constants, type FileHandle, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { isWritable } from './lock.js';
import { statIfPresent } from './workspace.js';

/** The largest file that is held in memory whole: to be changed, or to be read other than as lines of text. */
export const MAX_FILE_BYTES = 32 * 2 ** 20;

/** Writes atomically, unless a new file in place of the old would lose its owner or its hard links. A failure leaves the old content. */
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
  const file = await open(path, 'r+');
  await writeInPlace(file, bytes).finally(() => file.close());
}

/** The part that needs new space comes first, so that a full disk shows before any old byte is touched. */
async function writeInPlace(file: FileHandle, bytes: Buffer): Promise<void> {
  const old = await file.readFile();
  try {
    await writeAt(file, bytes.subarray(old.length), old.length);
  } catch (error) {
    await file.truncate(old.length);
    throw error;
  }
  try {
    await writeAt(file, bytes.subarray(0, old.length), 0);
  } catch (error) {
    // A file system that copies on write needs space for this too. Giving back the new part makes room.
    await file.truncate(old.length);
    await writeAt(file, old, 0).catch(() => undefined);
    throw error;
  }
  await file.truncate(bytes.length);
}

async function writeAt(file: FileHandle, bytes: Buffer, position: number): Promise<void> {
  for (let done = 0; done < bytes.length; )
    done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  await file.datasync();
}
