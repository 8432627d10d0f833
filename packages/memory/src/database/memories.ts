import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import pLimit from 'p-limit';
import type { Backend } from '../checked-store.js';
import { changeFinder } from '../files/evidence.js';
import { formatMemoryFile, type MemoryRecord, parseMemoryFile, sameContent } from '../files/memory-file.js';
import type { FolderOptions } from '../memory-folder.js';
import type { Memory, MemoryHit, MemorySearchOptions, MemoryType } from '../memory-store.js';
import { RowIndex } from './row-index.js';
import { type Differs, type MemoryRows, TABLE, type Version } from './rows.js';

const parse = (markdown: string): MemoryRecord => parseMemoryFile('memory.md', Buffer.from(markdown));
const differs: Differs = (previous, next) => !sameContent(parse(previous), parse(next));

/** One user's memories in PostgreSQL. Every call sees what other processes have saved. */
export class DatabaseMemories implements Backend {
  #index: RowIndex | undefined;
  readonly #queue = pLimit(1);
  #lastTime = 0;

  constructor(
    private readonly rows: MemoryRows,
    private readonly options: Omit<FolderOptions, 'dir'>,
  ) {}

  async save(record: MemoryRecord): Promise<Memory> {
    // Never the same twice, so that the order of saves is kept.
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const dated = { ...record, learnedAt: new Date(this.#lastTime).toISOString() };
    const markdownFor = (previous: string | undefined): string =>
      formatMemoryFile(dated, previous === undefined ? undefined : Buffer.from(previous));
    return this.#describe(parse((await this.rows.save(record.name, markdownFor, differs)).markdown));
  }

  async restore(name: string): Promise<Memory | undefined> {
    const version = await this.rows.restore(name, differs);
    return version && this.#describe(parse(version.markdown));
  }

  forget(name: string, permanently: boolean): Promise<boolean> {
    return this.rows.forget(name, permanently);
  }

  async read(name?: string, type?: MemoryType): Promise<Memory[]> {
    const findChanges = changeFinder(this.options.base);
    const memories: Memory[] = [];
    for (const version of await this.rows.current(name)) {
      const record = this.#recordOf(version);
      if (record && (!type || record.type === type)) memories.push(await this.#describe(record, findChanges));
    }
    return memories.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async search(query: string, options: MemorySearchOptions & { k: number }): Promise<MemoryHit[]> {
    const index = await this.#queue(() => this.#currentIndex());
    if (!index) return [];
    const meaning = await index.meaning?.prepare(query, options.embedderWaitMs, options.signal);
    await index.vectorsSaved;
    throwIfAborted(options.signal);
    const found = index.ranker
      .rank(query, meaning, options)
      .map((hit) => ({ ...hit, record: index.database.record(hit.entry.id) }));
    const findChanges = changeFinder(this.options.base);
    const hits: MemoryHit[] = [];
    for (const { record, score, relevance } of found)
      if (record) hits.push({ ...(await this.#describe(record, findChanges)), score, relevance });
    return hits;
  }

  async close(): Promise<void> {
    await this.#queue(() => {});
    await this.#index?.close();
  }

  /** Undefined for a user with no memories. */
  async #currentIndex(): Promise<RowIndex | undefined> {
    const ids = await this.rows.currentIds();
    if (ids.length === 0 && !this.#index) return undefined;
    this.#index ??= await RowIndex.open({ ...this.options, rows: this.rows, recordOf: (row) => this.#recordOf(row) });
    await this.#index.follow(ids);
    return ids.length > 0 ? this.#index : undefined;
  }

  #recordOf({ id, markdown }: Version): MemoryRecord | undefined {
    try {
      return parse(markdown);
    } catch (error) {
      this.options.warn(`Skipped row ${id} of ${TABLE}. ${messageOf(error)}`);
      return undefined;
    }
  }

  async #describe(record: MemoryRecord, findChanges = changeFinder(this.options.base)): Promise<Memory> {
    return {
      ...record,
      path: `${TABLE}/${record.name}`,
      learnedAt: record.learnedAt ?? new Date(0).toISOString(),
      changedFiles: await findChanges(record.files),
    };
  }
}
