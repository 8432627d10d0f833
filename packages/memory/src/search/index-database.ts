import { openStore, type Store } from '@terno/internal/database/sqlite';
import { FTS_TOKENIZER, indexText, matchAny } from '@terno/internal/ranking/terms';
import { and, eq, inArray, sql } from 'drizzle-orm';
import { blob, integer, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { MemoryRecord } from '../files/memory-file.js';
import { MEMORY_TYPES } from '../memory-store.js';

const FORMAT = {
  name: 'memory index',
  applicationId: 0x544d454d,
  migrations: [
    `CREATE TABLE memories (
       id INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT NOT NULL UNIQUE, signature TEXT NOT NULL, digest TEXT NOT NULL,
       modified_at REAL NOT NULL, name TEXT NOT NULL, type TEXT NOT NULL, description TEXT NOT NULL,
       learned_at REAL, source TEXT, record TEXT NOT NULL);
     CREATE TABLE vectors (
       id INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE, model TEXT NOT NULL, vector BLOB NOT NULL);
     CREATE VIRTUAL TABLE terms USING fts5(name, description, body, tokenize = '${FTS_TOKENIZER}');
     CREATE TRIGGER remove_terms AFTER DELETE ON memories BEGIN DELETE FROM terms WHERE rowid = old.id; END;`,
  ],
};

const memories = sqliteTable('memories', {
  id: integer().primaryKey({ autoIncrement: true }),
  file: text().notNull(),
  signature: text().notNull(),
  digest: text().notNull(),
  modifiedAt: real('modified_at').notNull(),
  name: text().notNull(),
  type: text({ enum: MEMORY_TYPES }).notNull(),
  description: text().notNull(),
  learnedAt: real('learned_at'),
  source: text(),
  record: text().notNull(),
});

const vectors = sqliteTable('vectors', {
  id: integer().primaryKey(),
  model: text().notNull(),
  vector: blob({ mode: 'buffer' }).notNull(),
});

/** One version of one file. Other content gets another id, and ids are never reused. */
export type Entry = Omit<typeof memories.$inferSelect, 'record'>;

const ENTRY_COLUMNS = `id, file, signature, digest, modified_at AS modifiedAt, name, type, description,
  learned_at AS learnedAt, source`;

/** The SQL of the index. What runs once a file or a term is a prepared statement. */
export class IndexDatabase {
  readonly #store: Store;
  readonly #statements = new Map<string, ReturnType<Store['$client']['prepare']>>();

  static async open(path: string): Promise<IndexDatabase> {
    return new IndexDatabase(await openStore(path, FORMAT));
  }

  private constructor(store: Store) {
    this.#store = store;
  }

  /** Runs `work` while no other process can write. */
  locked<Result>(work: () => Result): Result {
    return this.#store.$client.transaction(work).immediate();
  }

  entries(): Entry[] {
    return this.#prepared(`SELECT ${ENTRY_COLUMNS} FROM memories`).all([]) as Entry[];
  }

  entry(file: string): Entry | undefined {
    return this.#prepared(`SELECT ${ENTRY_COLUMNS} FROM memories WHERE file = ?`).get([file]) as Entry | undefined;
  }

  /** Undefined when another process has just replaced or removed that version. */
  record(id: number): MemoryRecord | undefined {
    const json = this.#prepared('SELECT record FROM memories WHERE id = ?').pluck().get([id]) as string | undefined;
    return json === undefined ? undefined : (JSON.parse(json) as MemoryRecord);
  }

  add(version: Pick<Entry, 'file' | 'signature' | 'digest' | 'modifiedAt'>, record: MemoryRecord): Entry {
    const { name, type, description, body, source = null } = record;
    const learnedAt = record.learnedAt === undefined ? null : Date.parse(record.learnedAt);
    const fields = { ...version, name, type, description, learnedAt, source };
    const { lastInsertRowid } = this.#prepared(
      `INSERT INTO memories
       VALUES (NULL, @file, @signature, @digest, @modifiedAt, @name, @type, @description, @learnedAt, @source, @record)`,
    ).run({ ...fields, record: JSON.stringify(record) });
    // A description that the body repeats would count its words twice.
    const texts = [name, body.includes(description) ? '' : description, body].map(indexText);
    this.#prepared('INSERT INTO terms (rowid, name, description, body) VALUES (?, ?, ?, ?)').run([
      lastInsertRowid,
      ...texts,
    ]);
    return { id: Number(lastInsertRowid), ...fields };
  }

  confirm(entry: Entry, stamp: Pick<Entry, 'signature' | 'modifiedAt'>): Entry {
    if (entry.signature !== stamp.signature)
      this.#store.update(memories).set(stamp).where(eq(memories.id, entry.id)).run();
    return { ...entry, ...stamp };
  }

  remove(id: number): void {
    this.#store.delete(memories).where(eq(memories.id, id)).run();
  }

  /** Each memory that has the term, with FTS5's BM25 for that term alone. */
  postings(term: string): [id: number, score: number][] {
    const statement = this.#prepared('SELECT rowid, -bm25(terms) FROM terms WHERE terms MATCH ?');
    return statement.raw().all([matchAny([term])]) as [number, number][];
  }

  vectors(model: string, ids: number[]): { id: number; vector: Buffer }[] {
    const wanted = and(
      eq(vectors.model, model),
      inArray(vectors.id, sql`(SELECT value FROM json_each(${JSON.stringify(ids)}))`),
    );
    return this.#store.select({ id: vectors.id, vector: vectors.vector }).from(vectors).where(wanted).all();
  }

  saveVector(model: string, id: number, vector: Buffer): void {
    this.#prepared('INSERT OR REPLACE INTO vectors SELECT id, ?, ? FROM memories WHERE id = ?').run([
      model,
      vector,
      id,
    ]);
  }

  /** Leaves no trace of removed text in the file. */
  scrub(): void {
    this.#store.$client.exec(`INSERT INTO terms (terms) VALUES ('rebuild'); VACUUM; PRAGMA wal_checkpoint(TRUNCATE);`);
  }

  close(): void {
    this.#store.$client.close();
  }

  #prepared(source: string): ReturnType<Store['$client']['prepare']> {
    const statement = this.#statements.get(source) ?? this.#store.$client.prepare(source);
    this.#statements.set(source, statement);
    return statement;
  }
}
