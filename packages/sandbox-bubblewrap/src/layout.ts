import { readFile, readlink, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { SharedProject } from '@terno/internal/sandbox-project';
import { TernoError } from '@terno/protocol';

export interface Layout {
  python: string;
  project?: SharedProject;
  diskBytes: number;
}

const systemFolders = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
/** Only what libraries need in order to load. The rest of /etc may hold credentials. */
const systemSettings = ['alternatives', 'fonts', 'ld.so.cache', 'localtime', 'matplotlibrc', 'mime.types'];

/** bwrap's arguments for a world with no network, no host processes and no host files but the system's programs. */
export async function layoutArguments({ python, project, diskBytes }: Layout): Promise<string[]> {
  const readOnly = (path: string): string[] => ['--ro-bind-try', path, path];
  const system = systemFolders.map((path) =>
    readlink(path).then(
      (target) => ['--symlink', target, path],
      () => readOnly(path),
    ),
  );
  return [
    ['--unshare-all', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL', '--hostname', 'sandbox'],
    ['--die-with-parent', '--new-session', '--as-pid-1'],
    ...(await Promise.all(system)),
    ...systemSettings.map((name) => readOnly(`/etc/${name}`)),
    ['--proc', '/proc', '--dev', '/dev'],
    ...['/work', '/tmp', '/dev/shm'].map((path) => ['--size', String(diskBytes), '--tmpfs', path]),
    ...(await installationsOf(python)).map(readOnly),
    project ? projectArguments(project) : [],
    ['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/work'],
  ].flat();
}

function projectArguments({ folder, hiddenFiles, hiddenFolders }: SharedProject): string[] {
  return [
    ['--ro-bind', folder, '/project'],
    ...hiddenFiles.map((name) => ['--ro-bind', '/dev/null', `/project/${name}`]),
    ...hiddenFolders.map((name) => ['--tmpfs', `/project/${name}`, '--remount-ro', `/project/${name}`]),
  ].flat();
}

/** The folders that a Python outside the system's needs: a virtual environment, and the installation behind it. */
async function installationsOf(python: string): Promise<string[]> {
  const prefixOf = (program: string): string => dirname(dirname(program));
  const environment = await readFile(join(prefixOf(python), 'pyvenv.cfg'), 'utf8').catch(() => undefined);
  const base = /^home *= *(\/.+)$/m.exec(environment ?? '')?.[1];
  const prefixes = [prefixOf(await realpath(python))];
  if (environment !== undefined) prefixes.push(prefixOf(python), ...(base ? [dirname(base)] : []));
  const outside = [...new Set(prefixes)].filter((prefix) => prefix !== '/' && !`${prefix}/`.startsWith('/usr/'));
  const tooWide = outside.find((prefix) => `${homedir()}/`.startsWith(`${prefix}/`));
  if (tooWide)
    throw new TernoError(
      'configuration',
      `${python} would bring all of ${tooWide} into the sandbox. Use a virtual environment.`,
    );
  return outside;
}
