import { mkdir, readFile, rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { type RunScope, TernoError } from '@terno/protocol';
import type { ChangeLog } from './change-log.js';
import { withLock } from './lock.js';
import { MAX_FILE_BYTES, save } from './save.js';
import { type Location, statIfPresent } from './workspace.js';

/** Undefined when there is no such file. */
export async function loadFile({ path, name }: Location): Promise<Buffer | undefined> {
  const stats = await statIfPresent(path);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new TernoError('invalid_input', `${name} is not a regular file. Give a file's path.`);
  if (stats.size > MAX_FILE_BYTES)
    throw new TernoError('invalid_input', `${name} is over 32 MiB, too large for this tool. Change it with a command.`);
  return readFile(path);
}

/** Reads a file, and saves what `next` makes of it: under a lock, journalled first, and whole or not at all. */
export async function commit<Next extends { bytes: Buffer }>(
  file: Location,
  journal: ChangeLog | undefined,
  scope: RunScope,
  next: (before: Buffer | undefined) => Next | Promise<Next>,
): Promise<Next> {
  const folders = await missingFolders(file.path);
  const change = async (): Promise<Next> => {
    const before = await loadFile(file);
    const after = await next(before);
    throwIfAborted(scope.signal);
    const retract = await journal?.record(scope, { path: file.path, before, after: after.bytes, folders });
    try {
      // An editor takes no lock, and may have saved while the journal was written.
      const now = await loadFile(file);
      if (now && before ? !now.equals(before) : now !== before)
        throw new TernoError('conflict', `${file.name} changed just now, so nothing was written. Read it again.`);
      await save(file.path, after.bytes);
    } catch (error) {
      // An entry that stays is harmless: undo sees that its change never landed.
      await retract?.().catch(() => undefined);
      throw error;
    }
    return after;
  };
  try {
    await mkdir(dirname(file.path), { recursive: true });
    return await withLock(file.path, scope.signal, change);
  } catch (cause) {
    for (const folder of folders) await rmdir(folder).catch(() => undefined);
    if (cause instanceof TernoError) throw cause;
    const advice = ['ENOSPC', 'EDQUOT'].includes((cause as NodeJS.ErrnoException).code ?? '')
      ? 'The disk is full: make room, and try again.'
      : 'Check its permissions, and that each part of its path is a folder.';
    throw new TernoError('storage', `Can't write ${file.name} (${messageOf(cause)}), so it is unchanged. ${advice}`, {
      cause,
    });
  }
}

/** Deepest first. */
async function missingFolders(path: string): Promise<string[]> {
  const folder = dirname(path);
  return folder === path || (await statIfPresent(folder)) ? [] : [folder, ...(await missingFolders(folder))];
}
