import { readlink } from 'node:fs/promises';
import { isInside } from '@terno/internal/files/real-path';
import type { SharedProject } from '@terno/sandbox-kit';
import type { Installation } from './installation.js';

export interface Layout {
  python?: Installation;
  project?: SharedProject;
  diskBytes: number;
}

const systemFolders = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
/** Only what libraries need in order to load. The rest of /etc may hold credentials. */
const systemSettings = ['alternatives', 'fonts', 'ld.so.cache', 'localtime', 'matplotlibrc', 'mime.types'];

/** bwrap's arguments for a world with no network, no host processes and no host files but the system's programs. */
export async function layoutArguments({ python, project, diskBytes }: Layout): Promise<string[]> {
  const readOnly = (path: string): string[] => ['--ro-bind-try', path, path];
  // At its own path too, for a virtual environment in it, an editable install, and the paths that the model has seen.
  const alias = project && mayLink(project.folder) ? project.folder : undefined;
  const isMissing = (path: string): boolean => !alias || !isInside(alias, path);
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
    ...(python?.folders ?? []).filter(isMissing).map(readOnly),
    ...(python?.links ?? []).filter(([name]) => isMissing(name)).map(([name, target]) => ['--symlink', target, name]),
    alias && !python?.folders.some((folder) => folder !== alias && isInside(folder, alias))
      ? ['--symlink', '/project', alias]
      : [],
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

/** Whether nothing of the sandbox's own is at this path. */
function mayLink(path: string): boolean {
  const taken = [...systemFolders, '/etc', '/proc', '/dev', '/project'];
  return !['/', '/work', '/tmp'].includes(path) && !taken.some((folder) => isInside(folder, path));
}
