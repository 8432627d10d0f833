import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { sleep } from '@terno/internal/abort';

/** A writer that has been silent for this long is taken to be gone, even if its process id is in use. */
const SILENCE_MS = 60_000;
const NOBODY = 0;
const POLL_MS = 100;

/**
 * Makes `target` appear whole, or waits while another process does. `fill` gets a file that holds
 * whatever an earlier attempt at the same `version` left, and what it leaves on failure is kept for the next.
 */
export async function writeOnce(
  target: string,
  options: { version: string; signal: AbortSignal; onWait?(otherBytes: number): void },
  fill: (path: string) => Promise<void>,
): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  while (!existsSync(target)) {
    const claim = await claimPartial(target, options.version);
    if ('busyBytes' in claim) {
      options.onWait?.(claim.busyBytes);
      await sleep(POLL_MS, options.signal);
    } else if (!existsSync(target)) {
      try {
        await fill(claim.path);
        const file = await open(claim.path, 'r+');
        await file.sync().finally(() => file.close());
        await rename(claim.path, target);
      } catch (error) {
        await rename(claim.path, partialPath(target, options.version, NOBODY)).catch(() => undefined);
        // Two processes that begin in the same instant both write, and one is enough.
        if (!existsSync(target)) throw error;
      }
    }
  }
}

/** An unfinished file is `TARGET.VERSION.PID.RANDOM.partial`, and is taken over by renaming it, which only one process can do. */
function partialPath(target: string, version: string, owner: number = process.pid): string {
  return `${target}.${version}.${owner}.${randomUUID().slice(0, 8)}.partial`;
}

/** Either a file to write, with what earlier attempts left in it, or the size that another writer has reached. */
async function claimPartial(target: string, version: string): Promise<{ path: string } | { busyBytes: number }> {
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

function isRunning(pid: number): boolean {
  try {
    return pid !== NOBODY && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
