import { existsSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import { gitRecords } from '@terno/internal/process/git';
import type { Config } from '../config/load-config.js';

const NAMES = ['.venv', 'venv', 'env', '.env'];

/** The virtual environment that `installPython` fills. */
export function ownEnvironment({ home }: Config): string {
  return join(home, 'python');
}

/** The interpreter of the project's virtual environment, nearest first, or else of the active one, or of Terno's own. */
export async function findPython(config: Config): Promise<string | undefined> {
  const { VIRTUAL_ENV } = await config.variables();
  for (const folder of config.project.folders) {
    for (const name of NAMES) {
      const environment = join(folder, name);
      if ((await isEnvironment(environment)) && (await isUsers(environment, config))) return interpreterOf(environment);
    }
  }
  for (const environment of [VIRTUAL_ENV, ownEnvironment(config)])
    if (environment && (await isEnvironment(environment))) return interpreterOf(environment);
  return undefined;
}

async function interpreterOf(environment: string): Promise<string> {
  return join(await realpath(environment), 'bin', 'python');
}

/** The folder two above the real program is shown to the sandbox, so it must be a Python's. */
async function isEnvironment(folder: string): Promise<boolean> {
  if (!existsSync(join(folder, 'pyvenv.cfg'))) return false;
  const program = await realpath(join(folder, 'bin', 'python')).catch(() => undefined);
  if (!program || !/^(python|pypy)/.test(basename(program))) return false;
  if (isInside(await realpath(folder), program)) return true;
  const libraries = await Promise.all(
    ['lib', 'lib64'].map((name) => readdir(join(dirname(dirname(program)), name)).catch(() => [])),
  );
  return libraries.flat().some((name) => /^(python|pypy)3/.test(name));
}

/** One that git tracks came with the clone: it could run the clone's code, or link to anything. */
async function isUsers(environment: string, { project }: Config): Promise<boolean> {
  const name = basename(environment);
  const options = { cwd: dirname(environment), project: project.root };
  const tracked = await gitRecords(['ls-files', '-z', '--', name], options).catch(() => []);
  const real = await realpath(environment);
  return tracked.every((path) => basename(path).startsWith('.git')) && !isInside(real, await realpath(project.root));
}
