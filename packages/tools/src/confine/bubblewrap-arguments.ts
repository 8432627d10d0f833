import {
  chmodSync,
  existsSync,
  readFileSync,
  realpathSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import { statsOf } from '../files/stats.js';
import type { Layout } from './layout.js';

/** What a user's commands share, so that one can reach, see and stop a server that another started. */
export const SHARED_NAMESPACES = [
  ...['--unshare-user', '--unshare-net', '--unshare-pid', '--unshare-ipc', '--die-with-parent'],
  ...['--dev-bind', '/', '/', '--proc', '/proc'],
];

/** What each command gets for itself. Root keeps its right to the kernel's settings even with no capability. */
export const ISOLATE = [
  ...['--unshare-user', '--cap-drop', 'ALL', '--ro-bind', '/', '/', '--dev', '/dev', '--bind', '/proc', '/proc'],
  ...['sys', 'sysrq-trigger', 'irq', 'bus'].flatMap((name) => ['--ro-bind-try', `/proc/${name}`, `/proc/${name}`]),
];

/** Where services and other programs keep their sockets and scratch files. */
export function coveredFolders(): string[] {
  return [...new Set(['/run', '/var/tmp', tmpdir()].filter(existsSync).map((path) => realpathSync(path)))].filter(
    (path) => !isInside('/tmp', path),
  );
}

/** `folder` is ours, and its `tmp` is the commands'. `handles` are the paths to give as descriptors, from number 3 on. */
export function mountArguments(layout: Layout, folder: string): { args: string[]; handles: string[] } {
  const { writable, exclude } = layout;
  const covered = coveredFolders();
  const isVisible = (path: string): boolean =>
    writable.some((each) => isInside(each, path)) || !['/tmp', '/dev', ...covered].some((each) => isInside(each, path));
  const hidden = layout.hidden.filter(({ path }) => isVisible(path));
  const folders = hidden.filter(({ isFolder }) => isFolder);
  const sockets = hostSockets().filter((path) => isVisible(path) && !hidden.some((each) => isInside(each.path, path)));
  const handles: string[] = [];
  const bind = (option: string) => (path: string) => [`${option}-fd`, String(2 + handles.push(path)), path];
  const args = [
    ...covered.map((path) => ['--tmpfs', path]),
    // NixOS keeps its programs there.
    ['--ro-bind-try', '/run/current-system', '/run/current-system'],
    ['--bind', join(folder, 'tmp'), '/tmp'],
    ...[...writable, ...layout.pinned].map(bind('--bind')),
    ...layout.readOnly.map(bind('--ro-bind')),
    ...layout.gitSettings.filter((path) => !isVisible(path)).map(bind('--ro-bind')),
    exclude?.paths.length ? ['--ro-bind', excludeFile(exclude, folder), exclude.file] : [],
    ...sockets.map((path) => ['--ro-bind', '/dev/null', path]),
    ...hidden.map(({ path, isFolder, refuses }) =>
      isFolder
        ? ['--perms', refuses ? '0000' : '0700', '--tmpfs', path]
        : ['--ro-bind', refuses ? refusingCover(folder, path) : blankCover(folder), path],
    ),
    ...layout.readable.map(bind('--ro-bind')),
    ...folders.map(({ path }) => ['--remount-ro', path]),
  ].flat();
  return { args, handles };
}

/** A read-only disk doesn't stop a connection to a socket on it, and behind one may be a service that runs anything. */
function hostSockets(): string[] {
  const paths = new Set(readFileSync('/proc/net/unix', 'utf8').match(/(?<=\d )\/.*$/gm));
  return [...paths]
    .filter((path) => existsSync(path) && statSync(path).isSocket())
    .map((path) => realpathSync.native(path));
}

/** A plain file, since some programs fail on any other kind. Its text is a comment in most formats. */
function blankCover(folder: string): string {
  const path = join(folder, 'blank');
  const text = '# Terno hides this file from confined commands, since it may hold secrets.\n';
  if (!existsSync(path)) writeFileSync(path, text, { mode: 0o444 });
  return path;
}

/** Unreadable, with the size, time and executable bit of what it hides: by those, git can tell that it is unchanged. */
function refusingCover(folder: string, hidden: string): string {
  const { size = 0, mtimeMs = 0, mode = 0 } = statsOf(hidden) ?? {};
  const [seconds, executable] = [Math.floor(mtimeMs / 1000), mode & 0o100];
  const path = join(folder, `refusing-${size}-${seconds}-${executable}`);
  if (existsSync(path)) return path;
  writeFileSync(path, '');
  truncateSync(path, size);
  utimesSync(path, seconds, seconds);
  chmodSync(path, executable);
  return path;
}

/** Where a file that git may track is covered, git has to pass over the inode and the time of the last change to it. */
export function gitEnvironment({ hidden }: Layout): NodeJS.ProcessEnv {
  if (!hidden.some(({ isFolder, refuses }) => refuses && !isFolder)) return {};
  const settings = [process.env.GIT_CONFIG_PARAMETERS, "'core.checkStat=minimal'", "'core.trustctime=false'"];
  return { GIT_CONFIG_PARAMETERS: settings.filter(Boolean).join(' ') };
}

/** `git add -A` would otherwise add the covers. */
function excludeFile({ file, paths }: NonNullable<Layout['exclude']>, folder: string): string {
  const patterns = paths.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}\n`);
  const copy = join(folder, 'exclude');
  writeFileSync(copy, `${readFileSync(file, 'utf8')}\n${patterns.join('')}`);
  return copy;
}
