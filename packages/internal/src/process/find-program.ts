import { existsSync } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { isInside } from '../files/real-path.js';

/** Where a program is, without running it. Relative entries of the search path are skipped: a project could fill them. */
export async function findProgram(
  name: string,
  searchPath: string = process.env.PATH ?? '',
): Promise<string | undefined> {
  const folders = searchPath.split(delimiter).filter(isAbsolute);
  const isPath = isAbsolute(name) || name.includes('/');
  for (const path of isPath ? [resolve(name)] : folders.map((folder) => join(folder, name))) {
    // The gate asks this for each command, and most folders lack it: they get no trip to the thread pool.
    if (!existsSync(path)) continue;
    try {
      await access(path, constants.X_OK);
      if ((await stat(path)).isFile()) return path;
    } catch {
      // Not one that may be run.
    }
  }
  return undefined;
}

/** For programs that Terno runs unasked: the search path may lead into the project, as to `node_modules/.bin`. */
export function findProgramOutside(project: string, name: string): Promise<string | undefined> {
  // The system's own folders count, even when the project is the whole disk.
  const isProjects = (folder: string): boolean => isInside(project, folder) && !/^(\/usr)?\/s?bin$/.test(folder);
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !isProjects(folder));
  return findProgram(name, folders.join(delimiter));
}
