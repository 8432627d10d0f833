import { accessSync, constants, existsSync, lstatSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { messageOf } from '@terno/internal/text';
import { type Embedder, TernoError } from '@terno/protocol';
import { INDEX_FILE, TRASH_FOLDER } from '../files/file-name.js';
import { Catalog } from './catalog.js';
import { IndexDatabase } from './index-database.js';
import { MeaningIndex } from './meaning.js';
import { Ranker } from './ranker.js';

interface IndexOptions {
  dir: string;
  embedder: Embedder | undefined;
  warn(message: string): void;
}

/** Everything that is derived from the files, and so may be thrown away. */
export class SearchIndex {
  readonly catalog: Catalog;
  readonly ranker: Ranker;
  readonly meaning: MeaningIndex | undefined;
  readonly #path: string;
  readonly #inode: number | undefined;

  /** Where the index can't be written, as in a read-only folder, it is kept in memory. */
  static async open(options: IndexOptions): Promise<SearchIndex> {
    const path = join(options.dir, INDEX_FILE);
    try {
      await createStateFolder(options.dir, [`${INDEX_FILE}*`, `${TRASH_FOLDER}/`, '.*.tmp']);
      if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) await rm(path);
      if (existsSync(path)) accessSync(path, constants.W_OK);
      return await SearchIndex.#openAt(path, options);
    } catch (error) {
      if (!isUnwritable(error)) throw error;
      options.warn(`Can't write the memory index, so it is rebuilt each time. ${messageOf(error)}`);
      return await SearchIndex.#openAt(':memory:', options);
    }
  }

  static async discard(dir: string): Promise<void> {
    for (const suffix of ['-wal', '-shm', '']) await rm(join(dir, INDEX_FILE + suffix), { force: true });
  }

  static async #openAt(path: string, options: IndexOptions): Promise<SearchIndex> {
    const database = await IndexDatabase.open(path);
    try {
      return new SearchIndex(database, options);
    } catch (error) {
      database.close();
      throw error;
    }
  }

  private constructor(database: IndexDatabase, { dir, embedder, warn }: IndexOptions) {
    this.catalog = new Catalog(dir, database, warn);
    this.ranker = new Ranker(this.catalog);
    this.meaning = embedder && new MeaningIndex(this.catalog, embedder, warn);
    this.#path = join(dir, INDEX_FILE);
    this.#inode = this.#currentInode();
  }

  /** Whether someone has deleted or replaced the file since it was opened. */
  get detached(): boolean {
    return this.#currentInode() !== this.#inode;
  }

  close(): void {
    this.meaning?.close();
    this.catalog.close();
  }

  #currentInode(): number | undefined {
    return lstatSync(this.#path, { throwIfNoEntry: false })?.ino;
  }
}

function codeOf(error: unknown): string {
  const cause = error instanceof TernoError && error.code === 'storage' ? error.cause : error;
  return String((cause as { code?: string } | undefined)?.code);
}

function isUnwritable(error: unknown): boolean {
  return /^(?:EACCES|EPERM|EROFS|ENOSPC|SQLITE_(?:READONLY|CANTOPEN|FULL|PERM))/.test(codeOf(error));
}

export function isDamage(error: unknown): boolean {
  const foreign =
    error instanceof TernoError && error.code === 'storage' && error.message.includes(INDEX_FILE) && !error.cause;
  return (
    foreign ||
    error instanceof SyntaxError ||
    /^SQLITE_(?:CORRUPT|NOTADB|ERROR|CONSTRAINT|IOERR_SHORT_READ)/.test(codeOf(error))
  );
}
