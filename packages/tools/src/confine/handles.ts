import { closeSync, constants, existsSync, fstatSync, openSync, readlinkSync } from 'node:fs';
import { isInside } from '@terno/internal/files/real-path';
import { TernoError } from '@terno/protocol';

/** Linux's: it names a file without opening it. */
const O_PATH = 0o10000000;

export function openHandles(paths: readonly string[]): number[] {
  const handles: number[] = [];
  try {
    for (const path of paths) handles.push(openHandle(path));
    return handles;
  } catch (error) {
    for (const handle of handles) closeSync(handle);
    throw error;
  }
}

/** A descriptor for what is at this real path. A command that still runs could put a link there after we have looked. */
function openHandle(path: string): number {
  const handle = openSync(path, O_PATH | constants.O_NOFOLLOW);
  if (pathOf(handle) === path && !fstatSync(handle).isSymbolicLink()) return handle;
  closeSync(handle);
  throw new TernoError(
    'conflict',
    `The command was not run, since ${path} changed as it was being confined. Try again.`,
  );
}

function pathOf(handle: number): string {
  return readlinkSync(`/proc/self/fd/${handle}`);
}

/** Follows hidden files, since a command can rename the folder above one to where no search would find it. Linux only. */
export class FollowedFiles {
  #handles: number[] = [];

  constructor(private readonly project: string) {}

  /** Starts to follow these real paths, and gives those of all that it follows. */
  follow(paths: readonly string[]): string[] {
    const now = new Map<string, number>();
    for (const handle of this.#handles) {
      const path = pathOf(handle);
      if (fstatSync(handle).nlink > 0 && isInside(this.project, path) && !path.endsWith(' (deleted)'))
        now.set(path, handle);
      else closeSync(handle);
    }
    try {
      for (const path of paths) if (!now.has(path)) now.set(path, openHandle(path));
    } finally {
      this.#handles = [...now.values()];
    }
    const lost = [...now.keys()].find((path) => !existsSync(path));
    if (lost)
      throw new TernoError(
        'conflict',
        `The command was not run, since ${lost} may hold secrets and can't be reached to hide it.`,
      );
    return [...now.keys()];
  }

  close(): void {
    for (const handle of this.#handles.splice(0)) closeSync(handle);
  }
}
