import { type FSWatcher, readdirSync, statSync, watch } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isMemoryFile } from './file-name.js';

/** Up to here, checking every file takes a millisecond or two and can miss nothing. */
export const SMALL_STORE = 300;
/** Systems drop events when thousands queue up, and network drives send none. */
const MAX_TRUSTED_EVENTS = 1000;
const MAX_TRUSTED_MS = 60_000;

export function listMemoryFiles(dir: string): string[] {
  try {
    return readdirSync(dir).filter(isMemoryFile);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

/** Says which files may have changed, so that a large store isn't walked for every search. */
export class FolderChanges {
  readonly #dir: string;
  #watcher: FSWatcher | undefined;
  #touched = new Set<string>();
  #events = 0;
  #walkedAt = 0;
  #modifiedAt: number | undefined;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** Has the next `take` include this file. */
  touch(file: string): void {
    this.#touched.add(file);
  }

  /** The files to look at: those reported since the last call or, when reports can't be trusted, all. */
  async take(known: ReadonlyMap<string, unknown>): Promise<string[]> {
    if (this.#watcher) {
      // Two turns are sure to include a poll, which delivers the events of edits that are already made.
      await nextTurn();
      await nextTurn();
    }
    const modifiedAt = statSync(this.#dir, { throwIfNoEntry: false })?.mtimeMs;
    const unexplained = modifiedAt !== this.#modifiedAt && this.#events === 0;
    const trusted = this.#events < MAX_TRUSTED_EVENTS && performance.now() - this.#walkedAt < MAX_TRUSTED_MS;
    const touched = this.#touched;
    this.#touched = new Set();
    this.#events = 0;
    this.#modifiedAt = modifiedAt;
    if (this.#watcher && trusted && !unexplained) return [...touched];

    let files = listMemoryFiles(this.#dir);
    // Listed again, for what was added before the watch began.
    if (!this.#watcher && files.length > SMALL_STORE && this.#watch()) files = listMemoryFiles(this.#dir);
    this.#walkedAt = performance.now();
    return [...new Set([...files, ...known.keys()])];
  }

  close(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }

  #watch(): boolean {
    try {
      this.#watcher = watch(this.#dir, { persistent: false }, (_, file) => {
        this.#events += file === null ? MAX_TRUSTED_EVENTS : 1;
        if (file !== null && isMemoryFile(file)) this.#touched.add(file);
      }).on('error', () => this.close());
      return true;
    } catch {
      return false;
    }
  }
}
