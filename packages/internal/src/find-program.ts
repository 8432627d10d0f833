import { access, constants, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join, resolve } from 'node:path';

/** Where a program is, without running it. Relative entries of the search path are skipped: a project could fill them. */
export async function findProgram(
  name: string,
  searchPath: string = process.env.PATH ?? '',
): Promise<string | undefined> {
  const folders = searchPath.split(delimiter).filter(isAbsolute);
  const isPath = isAbsolute(name) || name.includes('/');
  for (const path of isPath ? [resolve(name)] : folders.map((folder) => join(folder, name))) {
    try {
      await access(path, constants.X_OK);
      if ((await stat(path)).isFile()) return path;
    } catch {
      // Not in this folder.
    }
  }
  return undefined;
}
