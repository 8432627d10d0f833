import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Creates a folder of ours with a `.gitignore` for what is private in it: by default, everything. */
export async function createStateFolder(folder: string, ignored: readonly string[] = ['*']): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  try {
    await writeFile(join(folder, '.gitignore'), `${ignored.join('\n')}\n`, { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}
