import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomic } from '../files/atomic-write.js';

/** Creates a folder of ours with a `.gitignore` for what is private in it: by default, everything. */
export async function createStateFolder(folder: string, ignored: readonly string[] = ['*']): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // A full disk or a crash leaves an empty one, which is nobody's choice.
  if (!(await sizeOfIgnoreFile(folder))) await writeAtomic(join(folder, '.gitignore'), `${ignored.join('\n')}\n`);
}

export async function sizeOfIgnoreFile(folder: string): Promise<number | undefined> {
  return (await stat(join(folder, '.gitignore')).catch(() => undefined))?.size;
}
