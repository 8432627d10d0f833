import { basename, join } from 'node:path';
import { statOf } from '@terno/internal/files/stat-of';
import { contentOf, namesIn } from './file-content.js';
import { COMPRESSED, type Replaced, type ShellFiles } from './shell-files.js';
import { covers, namesMatching } from './shell-words.js';

/** The first file whose content the command at this position would put an end to. */
export function fileReplacedBy(commands: readonly ShellFiles[], at: number): string | undefined {
  const isLost = ({ path, from }: { path: string; from?: string }): boolean => {
    const stats = statOf(path);
    if (!stats?.isFile() || stats.size === 0) return false;
    // A log that has only grown loses nothing.
    const start = from && contentOf(from)?.subarray(0, stats.size);
    return !(start && contentOf(path)?.equals(start));
  };
  return commands[at]?.replaces.flatMap((each) => filesOf(each, commands.slice(0, at))).find(isLost)?.path;
}

/** The source from which a line would start by making a mirror or a backup with nothing in it, and still exit with 0. */
export function emptySourceIn(commands: readonly ShellFiles[]): string | undefined {
  const first = commands.find(({ program }) => !/^(cd|set|mkdir|)$/.test(program));
  const [database] = first?.dumps ? first.sources : [];
  if (database && !database.isExpanded && !statOf(database.path)?.size) return database.path;
  return first?.mirrors
    ? first.replaces.find(({ path, from }) => from && isEmpty(from.path) && namesIn(path).length > 0)?.from?.path
    : undefined;
}

/** After a line has run: a mirror that it has left empty, since its source was. */
export function emptiedMirrorIn(commands: readonly ShellFiles[]): string | undefined {
  return commands
    .flatMap(({ mirrors, replaces }) => (mirrors ? replaces : []))
    .find(({ path, from }) => from && isEmpty(from.path) && isEmpty(path))?.path;
}

function isEmpty(folder: string): boolean {
  return statOf(folder)?.isDirectory() === true && namesIn(folder).length === 0;
}

function filesOf({ path, from, perItem }: Replaced, earlier: readonly ShellFiles[]): { path: string; from?: string }[] {
  if (perItem)
    return perItem.items
      .flatMap(({ glob, text }) => (glob ? namesMatching(glob).map((name) => glob.start + name) : text))
      .map((item) => {
        const to = perItem.pathFor(item);
        return { path: statOf(to)?.isDirectory() ? join(to, basename(item)) : to };
      });
  const glob = from?.glob;
  if (!glob)
    return from && statOf(from.path)?.isDirectory()
      ? pairsIn(from.path, path)
      : [{ path, from: earlier.length === 0 ? from?.path : undefined }];
  // These are made by the same line, so they are not there yet.
  const compressed = (name: string): string[] =>
    earlier.flatMap(({ program, sources }) => {
      const extension = COMPRESSED.get(program);
      return extension && sources.some((source) => covers(source, join(glob.folder, name))) ? name + extension : [];
    });
  return namesIn(glob.folder)
    .flatMap((name) => [name, ...compressed(name)])
    .filter((name) => glob.matches(name))
    .flatMap((name) => pairsIn(join(glob.folder, name), join(path, name)));
}

/** Goes only as deep as both sides have folders. */
function pairsIn(from: string, path: string): { path: string; from: string }[] {
  if (!statOf(path)?.isDirectory()) return [{ path, from }];
  return namesIn(from).flatMap((name) => pairsIn(join(from, name), join(path, name)));
}
