import { existsSync } from 'node:fs';
import { readdir, readFile, readlink, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import { TernoError } from '@terno/protocol';

/** What a Python needs beyond the system's folders. */
export interface Installation {
  /** Its virtual environment, and the installation behind that. */
  folders: string[];
  /** The names outside those by which its links reach the program, and the program. */
  links: [name: string, target: string][];
}

const prefixOf = (program: string): string => dirname(dirname(program));
const isSystem = (path: string): boolean => path === '/' || /^\/(usr|s?bin)(\/|$)/.test(path);

export async function installationOf(python: string): Promise<Installation> {
  const program = await realpath(python);
  const environment = await readFile(join(prefixOf(python), 'pyvenv.cfg'), 'utf8').catch(() => undefined);
  const virtual = environment === undefined ? [] : [prefixOf(python), ...(await baseOf(environment))];
  const folders = [...new Set([prefixOf(program), ...virtual])].filter((prefix) => !isSystem(prefix));
  const tooWide = folders.find((prefix) => isInside(prefix, homedir()));
  if (tooWide)
    throw new TernoError(
      'configuration',
      `${python} would bring all of ${tooWide} into the sandbox. Use a virtual environment.`,
    );

  let name = python;
  while (folders.some((folder) => isInside(folder, name))) {
    const target = await readlink(name).catch(() => undefined);
    if (target === undefined) return { folders, links: [] };
    name = resolve(dirname(name), target);
  }
  return { folders, links: isSystem(name) ? [] : [[name, program]] };
}

/** The installation that a `pyvenv.cfg` names, if it is one: the file could name any folder. */
async function baseOf(environment: string): Promise<string[]> {
  const home = /^home *= *(\/.+)$/m.exec(environment)?.[1];
  if (!home) return [];
  const libraries = join(dirname(home), 'lib');
  const names = await readdir(libraries).catch(() => []);
  return names.some((name) => existsSync(join(libraries, name, 'os.py'))) ? [dirname(home)] : [];
}
