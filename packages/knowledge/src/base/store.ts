import { openStore, type Store, type StoreFormat } from '@terno/internal/database/sqlite';
import { matchAny } from '@terno/internal/ranking/terms';
import { vectorFromBytes, vectorToBytes } from '@terno/internal/ranking/vectors';
import type { StoredValue, TableFacts } from '../crawl/profile.js';
import type { Containment } from '../joins/containment.js';
import type { Relationship } from '../joins/relationship.js';
import { foldText } from '../names.js';
import type { LoggedQuery } from '../usage/usage.js';

const FORMAT: StoreFormat = {
  name: 'knowledge base',
  applicationId: 0x54_4b_4e_57,
  migrations: [
    `CREATE TABLE facts (name TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE records (name TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL);
    CREATE TABLE stored_values (id INTEGER PRIMARY KEY, table_name TEXT NOT NULL, column_name TEXT NOT NULL, value TEXT NOT NULL, folded TEXT NOT NULL);
    CREATE INDEX stored_values_by_table ON stored_values (table_name);
    CREATE VIRTUAL TABLE value_index USING fts5(folded, content = stored_values, content_rowid = id, tokenize = trigram, detail = none);`,
  ],
};

/** Something that the model said of a table, and a query that is true if it holds. */
export interface Claim {
  table: string;
  text: string;
  check: string;
}

/** What is kept beside the tables' facts. */
interface Records {
  database: string;
  /** Where that database was. Earlier releases kept only its name. */
  locations: string[];
  relationships: Relationship[];
  containment: Record<string, Containment>;
  /** What was run against the data, and held. */
  rules: { table: string; text: string }[];
  /** By where they were read. */
  queries: Record<string, LoggedQuery[]>;
  /** Not yet checked. */
  claims: Claim[];
}

export type KnowledgeStore = Awaited<ReturnType<typeof openKnowledgeStore>>;

async function defineSchema() {
  const { sqliteTable, text, blob } = await import('drizzle-orm/sqlite-core');
  return {
    facts: sqliteTable('facts', {
      name: text().primaryKey(),
      json: text({ mode: 'json' }).$type<TableFacts>().notNull(),
    }),
    records: sqliteTable('records', { name: text().primaryKey(), json: text({ mode: 'json' }).notNull() }),
    vectors: sqliteTable('vectors', { key: text().primaryKey(), vector: blob({ mode: 'buffer' }).notNull() }),
  };
}

/** What was measured. All of it can be had again from the database; words are kept in the Markdown. */
export async function openKnowledgeStore(path: string) {
  const [{ eq }, { facts, records, vectors }] = await Promise.all([import('drizzle-orm'), defineSchema()]);
  const store = await openStore(path, FORMAT);
  const client = store.$client;
  client.pragma('secure_delete = ON');
  const values = valueIndex(client);
  const write = (work: () => void): void => client.transaction(work).immediate();

  return {
    /** Changes when another connection writes. */
    version: (): unknown => client.pragma('data_version', { simple: true }),
    tables: (): TableFacts[] =>
      store
        .select()
        .from(facts)
        .orderBy(facts.name)
        .all()
        .map(({ json }) => json),
    saveTable(json: TableFacts, searchable: readonly StoredValue[]): void {
      write(() => {
        store
          .insert(facts)
          .values({ name: json.table, json })
          .onConflictDoUpdate({ target: facts.name, set: { json } })
          .run();
        values.replace(json.table, searchable);
      });
    },
    removeTable(name: string): void {
      write(() => {
        store.delete(facts).where(eq(facts.name, name)).run();
        values.replace(name, []);
      });
    },
    /** Leaves no trace of removed values in the index or the log. */
    purge(): void {
      client.exec(`INSERT INTO value_index (value_index) VALUES ('optimize')`).pragma('wal_checkpoint(TRUNCATE)');
    },
    valuesLike: values.like,
    valuesOf: values.of,
    read: <Name extends keyof Records>(name: Name): Records[Name] | undefined =>
      store.select().from(records).where(eq(records.name, name)).get()?.json as Records[Name] | undefined,
    write<Name extends keyof Records>(name: Name, json: Records[Name]): void {
      store.insert(records).values({ name, json }).onConflictDoUpdate({ target: records.name, set: { json } }).run();
    },
    vectors: (): Map<string, Float32Array> =>
      new Map(
        store
          .select()
          .from(vectors)
          .all()
          .map(({ key, vector }) => [key, vectorFromBytes(vector)]),
      ),
    saveVectors(added: Iterable<[string, Float32Array]>, removed: Iterable<string>): void {
      write(() => {
        for (const key of removed) store.delete(vectors).where(eq(vectors.key, key)).run();
        for (const [key, vector] of added)
          store
            .insert(vectors)
            .values({ key, vector: vectorToBytes(vector) })
            .onConflictDoNothing()
            .run();
      });
    },
    close: (): void => void client.close(),
  };
}

function valueIndex(client: Store['$client']): {
  replace(table: string, values: readonly StoredValue[]): void;
  like(word: string): StoredValue[];
  of(table: string): StoredValue[];
} {
  const unindex = client.prepare(
    `INSERT INTO value_index (value_index, rowid, folded) SELECT 'delete', id, folded FROM stored_values WHERE table_name = ?`,
  );
  const remove = client.prepare('DELETE FROM stored_values WHERE table_name = ?');
  const add = client.prepare('INSERT INTO stored_values (table_name, column_name, value, folded) VALUES (?, ?, ?, ?)');
  const index = client.prepare(
    'INSERT INTO value_index (rowid, folded) SELECT id, folded FROM stored_values WHERE table_name = ?',
  );
  const find = client.prepare<
    [string],
    StoredValue
  >(`SELECT table_name AS "table", column_name AS "column", value FROM stored_values
    WHERE id IN (SELECT rowid FROM value_index WHERE value_index MATCH ? ORDER BY rank LIMIT 60)`);
  const list = client.prepare<[string], StoredValue>(
    'SELECT table_name AS "table", column_name AS "column", value FROM stored_values WHERE table_name = ?',
  );
  return {
    of: (table) => list.all(table),
    replace(table, values) {
      unindex.run(table);
      remove.run(table);
      // The spaces give a short value trigrams of its own.
      for (const { column, value } of values) add.run(table, column, value, ` ${foldText(value)} `);
      index.run(table);
    },
    like(word) {
      const letters = [...` ${word} `];
      const match = matchAny(letters.slice(2).map((_, at) => letters.slice(at, at + 3).join('')));
      return match ? find.all(match) : [];
    },
  };
}
