import { readdirSync, readFileSync, statSync } from 'node:fs';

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

/** None for a folder that can't be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
