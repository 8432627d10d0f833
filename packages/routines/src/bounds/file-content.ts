import { readFileSync, statSync } from 'node:fs';

const MAX_BYTES = 16 * 2 ** 20;

/** Undefined for a file that is too large to check, or can't be read. */
export function contentOf(path: string): Buffer | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}
