import { access, constants } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { sleep } from '@terno/internal/abort';
import { TernoError } from '@terno/protocol';
import { hashOf } from './seen-files.js';

/** A lock whose holder was killed is taken over after this. */
const STALE_MS = 10_000;
const PATIENCE_MS = 60_000;
const MAX_PAUSE_MS = 40;

/**
 * Runs `work` while no other Terno process changes the file, whose folder must exist. The lock is an empty folder beside
 * the file, so that processes agree on it whatever their user or container, and git doesn't show it.
 */
export async function withLock<Value>(
  path: string,
  signal: AbortSignal | undefined,
  work: () => Promise<Value>,
): Promise<Value> {
  const { default: lockfile } = await import('proper-lockfile');
  const beside = await isWritable(dirname(path));
  const name = `.terno-${hashOf(beside ? path.slice(dirname(path).length) : path).slice(0, 16)}.lock`;
  // Writers check the content again before they save, so a lock that was lost needs no handling.
  const options = {
    lockfilePath: join(beside ? dirname(path) : tmpdir(), name),
    realpath: false,
    stale: STALE_MS,
    onCompromised() {},
  };
  for (
    const deadline = Date.now() + PATIENCE_MS;
    Date.now() < deadline;
    await sleep(Math.random() * MAX_PAUSE_MS, signal)
  ) {
    const release = await lockfile.lock(path, options).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw error;
    });
    if (release) return work().finally(() => release().catch(() => undefined));
  }
  throw new TernoError('conflict', `Another process has been changing ${path} for a minute. Try again.`);
}

export function isWritable(path: string): Promise<boolean> {
  return access(path, constants.W_OK).then(
    () => true,
    () => false,
  );
}
