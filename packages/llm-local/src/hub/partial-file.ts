import { randomUUID } from 'node:crypto';
import { readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** A writer that has been silent for this long is taken to be gone, even if its process id is in use. */
const SILENCE_MS = 60_000;
const NOBODY = 0;

/** An unfinished file is `TARGET.VERSION.PID.RANDOM.partial`, and is taken over by renaming it, which only one process can do. */
export function partialPath(target: string, version: string, owner: number = process.pid): string {
  return `${target}.${version}.${owner}.${randomUUID().slice(0, 8)}.partial`;
}

/** Either a file to write, with what earlier attempts left in it, or the size that another writer has reached. */
export async function claimPartial(target: string, version: string): Promise<{ path: string } | { busyBytes: number }> {
  const path = partialPath(target, version);
  const prefix = `${basename(target)}.`;
  let resumed = false;
  for (const name of await readdir(dirname(target))) {
    const match = name.startsWith(prefix) && /^(\w+)\.(\d+)\.\w+\.partial$/.exec(name.slice(prefix.length));
    const other = join(dirname(target), name);
    const status = match && (await stat(other).catch(() => undefined));
    if (!match || !status) continue;
    if (isRunning(Number(match[2])) && Date.now() - status.mtimeMs < SILENCE_MS) {
      if (!resumed) return { busyBytes: status.size };
    } else if (resumed || match[1] !== version) {
      await rm(other, { force: true });
    } else {
      resumed = await rename(other, path).then(
        () => true,
        () => false,
      );
    }
  }
  return { path };
}

/** Leaves the file for the next attempt. */
export async function releasePartial(path: string, target: string, version: string): Promise<void> {
  await rename(path, partialPath(target, version, NOBODY)).catch(() => undefined);
}

function isRunning(pid: number): boolean {
  try {
    return pid !== NOBODY && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
