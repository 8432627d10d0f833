import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { TernoError } from '@terno/protocol';
import { stemOf } from './file-name.js';
import { parseMemoryFile } from './memory-file.js';

export async function readIfPresent(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch(undefinedIfMissing);
}

/** The file in which to save a name, and what it holds now. A file that holds anything else is never chosen. */
export async function placeFor(
  dir: string,
  name: string,
  current: string | undefined,
): Promise<{ file: string; previous?: Buffer }> {
  for (let attempt = current ? 0 : 1; ; attempt++) {
    const file = attempt === 0 && current ? current : `${stemOf(name)}${attempt > 1 ? `.${attempt}` : ''}.md`;
    const path = join(dir, file);
    const stats = await lstat(path).catch(undefinedIfMissing);
    if (!stats) return { file };
    const previous = stats.isFile() ? await readIfPresent(path) : undefined;
    if (previous && nameIn(path, file, previous) === name) return { file, previous };
  }
}

function nameIn(path: string, file: string, bytes: Buffer): string | undefined {
  try {
    return parseMemoryFile(file, bytes).name;
  } catch (error) {
    if (!(error instanceof TernoError) || error.code !== 'unsupported_version') return undefined;
    throw new TernoError(error.code, `Can't replace the memory ${path}. ${error.message}`);
  }
}

function undefinedIfMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
  return undefined;
}
