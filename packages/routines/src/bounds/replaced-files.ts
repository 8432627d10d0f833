import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { statOf } from '@terno/internal/files/stat-of';
import { contentOf } from './file-content.js';
import type { Replaced, ShellFiles } from './shell-files.js';
import { covers } from './shell-words.js';

const EXTENSIONS = new Map(Object.entries({ gzip: '.gz', bzip2: '.bz2', xz: '.xz', zstd: '.zst' }));

/** The first file whose content the command at this position would put an end to. */
export function fileReplacedBy(commands: readonly ShellFiles[], at: number): string | undefined {
  const isLost = ({ path, from }: { path: string; from?: string }): boolean => {
    const stats = statOf(path);
    if (!stats?.isFile() || stats.size === 0) return false;
    const content = from && contentOf(from);
    return !(content && contentOf(path)?.equals(content));
  };
  return commands[at]?.replaces.flatMap((each) => filesOf(each, commands.slice(0, at))).find(isLost)?.path;
}

function filesOf({ path, from }: Replaced, earlier: readonly ShellFiles[]): { path: string; from?: string }[] {
  const glob = from?.glob;
  if (!glob) return from && statOf(from.path)?.isDirectory() ? pairsIn(from.path, path) : [{ path }];
  // These are made by the same line, so they are not there yet.
  const compressed = (name: string): string[] =>
    earlier.flatMap(({ program, sources }) => {
      const extension = EXTENSIONS.get(program);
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

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
