import { rmSync } from 'node:fs';
import { lstat, mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const NAME = /^terno-(?:shell|mirror)-(\d+)-\w{6}$/;
/** A process in another container can have a number that means nothing here. */
const MIN_AGE_MS = 24 * 3600_000;

const unremoved = new Set<string>();
const removeUnremoved = (): void => {
  for (const folder of unremoved) {
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch {
      // A later process tries again.
    }
  }
};

/** A folder that only this user can enter, and that goes when we exit at the latest. Those that a killed process left behind are removed. */
export async function makePrivateTemp(kind: 'shell' | 'mirror'): Promise<string> {
  const parent = await realpath(tmpdir());
  void removeAbandoned(parent).catch(() => undefined);
  const folder = await mkdtemp(join(parent, `terno-${kind}-${process.pid}-`));
  if (unremoved.size === 0) process.on('exit', removeUnremoved);
  unremoved.add(folder);
  return folder;
}

export function removeFolder(folder: string): Promise<void> {
  if (unremoved.delete(folder) && unremoved.size === 0) process.off('exit', removeUnremoved);
  return rm(folder, { recursive: true, force: true, maxRetries: 2 }).catch(() => undefined);
}

async function removeAbandoned(parent: string): Promise<void> {
  for (const name of await readdir(parent)) {
    const pid = NAME.exec(name)?.[1];
    if (!pid || isRunning(Number(pid))) continue;
    const { uid, mtimeMs } = await lstat(join(parent, name));
    if (uid === process.getuid?.() && Date.now() - mtimeMs > MIN_AGE_MS) await removeFolder(join(parent, name));
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
