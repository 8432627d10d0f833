import { messageOf } from '@terno/internal/text';
import type { Embedder } from '@terno/protocol';
import type { MemoryRecord } from '../files/memory-file.js';
import type { Indexed } from '../search/catalog.js';
import { type Entry, IndexDatabase } from '../search/index-database.js';
import { MeaningIndex } from '../search/meaning.js';
import { Ranker } from '../search/ranker.js';
import type { MemoryRows, Version } from './rows.js';

const ROWS_PER_READ = 500;

interface Options {
  rows: MemoryRows;
  /** Undefined for a row that can't be read. */
  recordOf(version: Version): MemoryRecord | undefined;
  embedder: Embedder | undefined;
  warn(message: string): void;
}

/** The folder's search index, held in this process over a user's rows, so that both stores rank alike. */
export class RowIndex implements Indexed {
  readonly byId = new Map<number, Entry>();
  revision = 0;
  readonly ranker: Ranker = new Ranker(this);
  readonly meaning: MeaningIndex | undefined;
  /** A version never changes, so its id says whether it is indexed. */
  readonly #byRow = new Map<number, Entry | undefined>();
  vectorsSaved: Promise<unknown> = Promise.resolve();

  static async open(options: Options): Promise<RowIndex> {
    return new RowIndex(await IndexDatabase.open(':memory:'), options);
  }

  private constructor(
    readonly database: IndexDatabase,
    private readonly options: Options,
  ) {
    this.meaning = options.embedder && new MeaningIndex(this, options.embedder, options.warn);
  }

  /** Makes these the rows that it holds. One call at a time. */
  async follow(ids: readonly number[]): Promise<void> {
    const wanted = new Set(ids);
    for (const [row, entry] of this.#byRow) {
      if (wanted.has(row)) continue;
      this.#byRow.delete(row);
      if (!entry) continue;
      this.database.remove(entry.id);
      this.byId.delete(entry.id);
      this.revision++;
    }
    const missing = ids.filter((id) => !this.#byRow.has(id));
    for (let start = 0; start < missing.length; start += ROWS_PER_READ) {
      for (const version of await this.options.rows.withVectors(missing.slice(start, start + ROWS_PER_READ))) {
        const record = this.options.recordOf(version);
        const entry =
          record && this.database.add({ file: String(version.id), signature: '', digest: '', modifiedAt: 0 }, record);
        this.#byRow.set(version.id, entry);
        if (!entry) continue;
        if (version.model && version.vector) this.database.saveVector(version.model, entry.id, version.vector);
        this.byId.set(entry.id, entry);
        this.revision++;
      }
    }
  }

  keepVector(model: string, id: number, vector: Buffer): void {
    const entry = this.byId.get(id);
    if (!entry) return;
    this.vectorsSaved = this.vectorsSaved
      .then(() => this.options.rows.saveVector(Number(entry.file), model, vector))
      .catch((error: unknown) => this.options.warn(`Vectors are made again each time. ${messageOf(error)}`));
  }

  async close(): Promise<void> {
    this.meaning?.close();
    await this.vectorsSaved;
    this.database.close();
  }
}
