import { randomUUID } from 'node:crypto';
import { existsSync, renameSync, rmSync, statfsSync, writeFileSync } from 'node:fs';

/**
 * A witness is an empty file in memory, named by the latest entry of a log that is not synced. It outlasts the process,
 * but not the machine, and it is not on the log's disk. So a log whose last entry has none may have lost later ones.
 */
const MEMORY = '/dev/shm';
const TMPFS = 0x01021994;

let hasMemory: boolean | undefined;

const pathOf = (witness: string): string => `${MEMORY}/terno-${witness}`;

/** Undefined on a system that has no place for one. */
export function newWitness(): string | undefined {
  hasMemory ??= existsSync(MEMORY) && statfsSync(MEMORY).type === TMPFS;
  return hasMemory ? randomUUID() : undefined;
}

export function hasWitness(witness: string): boolean {
  return existsSync(pathOf(witness));
}

/** Throws only if the old one stays. Without the new one, a script is merely not resumed. */
export function replaceWitness(old: string | undefined, next: string | undefined): void {
  try {
    if (old && next) renameSync(pathOf(old), pathOf(next));
    else if (next) writeFileSync(pathOf(next), '', { flag: 'wx', mode: 0o600 });
    if (next) return;
  } catch {
    // Memory is full, or was cleared.
  }
  if (old) rmSync(pathOf(old), { force: true });
}
