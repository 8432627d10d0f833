import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseJsonFile, readConfigFile, type TextFile } from './config/files.js';
import { path } from './config/values.js';

export function isModulePath(specifier: string): boolean {
  return /^[.~]/.test(specifier) || isAbsolute(specifier);
}

/** The URL of the file, the package's folder or the first of `packages` that a setting names. Undefined if there is none. */
export async function locateModule(
  specifier: string,
  folder: string,
  packages = [specifier],
): Promise<string | undefined> {
  if (specifier.startsWith('file:')) return specifier;
  const file = path(specifier, folder);
  if (/\.[cm]?[jt]s$/.test(specifier) && existsSync(file)) return pathToFileURL(file).href;
  const isPath = isModulePath(specifier);
  const manifest = isPath ? await readConfigFile(join(file, 'package.json')) : undefined;

  const { moduleResolve } = await import('import-meta-resolve');
  const from = pathToFileURL(manifest?.path ?? join(folder, 'package.json'));
  for (const candidate of isPath ? [manifest ? await entryOf(manifest) : pathToFileURL(file).href] : packages) {
    try {
      return moduleResolve(candidate, from, new Set(['node', 'import'])).href;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    }
  }
  return undefined;
}

/** What a package would import to get itself, for one that is named by its folder. */
async function entryOf(manifest: TextFile): Promise<string> {
  const { name, exports, main = 'index.js' } = await parseJsonFile(manifest);
  return exports && typeof name === 'string' ? name : `./${main}`;
}
