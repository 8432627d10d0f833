import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { createStateFolder, sizeOfIgnoreFile } from '@terno/internal/state/state-folder';
import { messageOf } from '@terno/internal/text';
import { type Embedder, TernoError } from '@terno/protocol';
import pLimit from 'p-limit';
import { writeContentsPage } from './files/contents-page.js';
import { changeFinder } from './files/evidence.js';
import { SMALL_STORE } from './files/folder-changes.js';
import { formatMemoryFile, type MemoryRecord, parseMemoryFile, sameContent } from './files/memory-file.js';
import { placeFor, readIfPresent } from './files/placement.js';
import { eraseFromTrash, latestInTrash, putInTrash } from './files/trash.js';
import type { Memory, MemoryHit, MemorySearchOptions, MemoryType } from './memory-store.js';
import type { Catalog } from './search/catalog.js';
import type { Entry } from './search/index-database.js';
import { isDamage, SearchIndex } from './search/search-index.js';

/** In a large store, a burst of saves rewrites `MEMORY.md` once. */
const CONTENTS_DELAY_MS = 2000;
const MAX_CONTENTS_WRITES = 10;

export interface FolderOptions {
  dir: string;
  /** Where the relative paths of the files that memories rest on start. */
  base: string;
  embedder: Embedder | undefined;
  warn(message: string): void;
}

/** A folder that has memories, or is about to. Input is already checked. Work on the files and index runs in turn. */
export class MemoryFolder {
  readonly #options: FolderOptions;
  #index: SearchIndex | undefined;
  readonly #queue = pLimit(1);
  #contentsTimer: ReturnType<typeof setTimeout> | undefined;
  #lastTime = 0;
  #closed = false;

  constructor(options: FolderOptions) {
    this.#options = options;
  }

  async save(record: MemoryRecord): Promise<Memory> {
    const written = await this.#inTurn(({ catalog }) =>
      this.#write(catalog, record.name, (previous) =>
        formatMemoryFile({ ...record, learnedAt: this.#now() }, previous),
      ),
    );
    return this.#describe(written.record, { file: written.file, modifiedAt: Date.now() }, this.#changeFinder());
  }

  async restore(name: string): Promise<Memory | undefined> {
    const written = await this.#inTurn(async ({ catalog }) => {
      const version = await latestInTrash(this.#options.dir, name);
      if (!version) return undefined;
      const restored = await this.#write(catalog, name, () => version.bytes);
      await rm(version.path, { force: true });
      return restored;
    });
    return (
      written && this.#describe(written.record, { file: written.file, modifiedAt: Date.now() }, this.#changeFinder())
    );
  }

  forget(name: string, permanently: boolean): Promise<boolean> {
    const { dir } = this.#options;
    return this.#inTurn(async ({ catalog }) => {
      const files = catalog.named(name).map(({ file }) => file);
      for (const file of [...files].reverse()) {
        const bytes = await readIfPresent(join(dir, file));
        if (bytes && !permanently) await putInTrash(dir, name, bytes, this.#now());
        await rm(join(dir, file), { force: true });
      }
      const erased = permanently && (await eraseFromTrash(dir, name));
      if (files.length === 0 && !erased) return false;
      await catalog.refresh(files);
      if (permanently) catalog.database.scrub();
      await this.#contentsChanged(catalog);
      return true;
    });
  }

  async read(name?: string, type?: MemoryType): Promise<Memory[]> {
    const found = await this.#inTurn(({ catalog }) => {
      const entries = name === undefined ? [...catalog.byId.values()] : catalog.named(name).slice(0, 1);
      return entries
        .filter((entry) => !type || entry.type === type)
        .map((entry) => ({ entry, record: catalog.database.record(entry.id) }));
    });
    const findChanges = this.#changeFinder();
    const memories: Memory[] = [];
    for (const { entry, record } of found) if (record) memories.push(await this.#describe(record, entry, findChanges));
    return memories.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async search(query: string, options: MemorySearchOptions & { k: number }): Promise<MemoryHit[]> {
    const { embedderWaitMs, signal } = options;
    // The embedder is awaited out of turn, so that a slow one holds up no save.
    const embedded = this.#options.embedder && (await this.#inTurn((index) => index));
    let damage: unknown;
    const meaning = embedded?.catalog.byId.size
      ? await embedded.meaning?.prepare(query, embedderWaitMs, signal).catch((error: unknown) => {
          if (isDamage(error)) damage = error;
          return undefined;
        })
      : undefined;
    throwIfAborted(signal);
    const found = await this.#inTurn((index) => {
      if (damage && index === embedded) throw damage;
      const ranked = index.ranker.rank(query, index === embedded ? meaning : undefined, options);
      return ranked.map((hit) => ({ ...hit, record: index.catalog.database.record(hit.entry.id) }));
    });
    const findChanges = this.#changeFinder();
    const hits: MemoryHit[] = [];
    for (const { entry, record, score, relevance } of found) {
      if (record) hits.push({ ...(await this.#describe(record, entry, findChanges)), score, relevance });
    }
    return hits;
  }

  /** Reads the folder now, so that a store that can't be used fails at once. */
  async load(): Promise<void> {
    await this.#inTurn(() => undefined);
  }

  async close(): Promise<void> {
    this.#index?.meaning?.close();
    await this.#queue(async () => {
      if (this.#contentsTimer && this.#index && !this.#index.detached) await this.#writeContents(this.#index.catalog);
      clearTimeout(this.#contentsTimer);
      this.#closed = true;
      this.#dropIndex();
    });
  }

  /** Runs `work` on an index that matches the files. If the index proves damaged, it is rebuilt and `work` runs again. */
  #inTurn<Result>(work: (index: SearchIndex) => Result | Promise<Result>): Promise<Result> {
    return this.#queue(async () => {
      if (this.#closed) throw new TernoError('closed', 'The memory store was closed. Open it again with openMemory.');
      try {
        return await work(await this.#currentIndex());
      } catch (error) {
        if (!isDamage(error)) throw error;
        this.#options.warn(`The memory index in ${this.#options.dir} was damaged, and is rebuilt from the files.`);
        this.#dropIndex();
        await SearchIndex.discard(this.#options.dir);
        return work(await this.#currentIndex());
      }
    });
  }

  async #currentIndex(): Promise<SearchIndex> {
    if (this.#index?.detached) this.#dropIndex();
    // A folder that we make is private. In one that exists, whether memories are committed stays its owner's choice.
    const { dir } = this.#options;
    if (!this.#index && (!existsSync(dir) || (await sizeOfIgnoreFile(dir)) === 0)) await createStateFolder(dir);
    this.#index ??= await SearchIndex.open(this.#options);
    const { catalog } = this.#index;
    const before = catalog.revision;
    await catalog.refresh();
    if (before > 0 && catalog.revision !== before) await this.#contentsChanged(catalog);
    return this.#index;
  }

  #dropIndex(): void {
    this.#index?.close();
    this.#index = undefined;
  }

  async #write(
    catalog: Catalog,
    name: string,
    contentFor: (previous: Buffer | undefined) => string | Buffer,
  ): Promise<{ file: string; record: MemoryRecord }> {
    const { dir } = this.#options;
    const { file, previous } = await placeFor(dir, name, catalog.named(name)[0]?.file);
    const content = Buffer.from(contentFor(previous));
    const record = parseMemoryFile(file, content);
    if (previous && !sameContent(parseMemoryFile(file, previous), record))
      await putInTrash(dir, name, previous, this.#now());
    await writeAtomic(join(dir, file), content);
    await catalog.refresh([file]);
    await this.#contentsChanged(catalog);
    return { file, record };
  }

  async #contentsChanged(catalog: Catalog): Promise<void> {
    if (catalog.byId.size <= SMALL_STORE) return this.#writeContents(catalog);
    this.#contentsTimer ??= setTimeout(() => {
      this.#inTurn((index) => this.#writeContents(index.catalog)).catch(() => undefined);
    }, CONTENTS_DELAY_MS);
  }

  /** Whoever writes last looks at the folder again afterwards, so processes need no lock to agree on the page. */
  async #writeContents(catalog: Catalog): Promise<void> {
    clearTimeout(this.#contentsTimer);
    this.#contentsTimer = undefined;
    try {
      for (let round = 0; round < MAX_CONTENTS_WRITES; round++) {
        if (!(await writeContentsPage(this.#options.dir, catalog.byId.values()))) return;
        await catalog.refresh();
      }
    } catch (error) {
      this.#options.warn(`Can't update MEMORY.md; the memories themselves are safe. ${messageOf(error)}`);
    }
  }

  /** Never the same twice, so that the order of saves is kept. */
  #now(): string {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    return new Date(this.#lastTime).toISOString();
  }

  #changeFinder(): ReturnType<typeof changeFinder> {
    return changeFinder(this.#options.base);
  }

  async #describe(
    record: MemoryRecord,
    { file, modifiedAt }: Pick<Entry, 'file' | 'modifiedAt'>,
    findChanges: ReturnType<typeof changeFinder>,
  ): Promise<Memory> {
    return {
      ...record,
      path: join(this.#options.dir, file),
      learnedAt: record.learnedAt ?? new Date(modifiedAt).toISOString(),
      changedFiles: await findChanges(record.files),
    };
  }
}
