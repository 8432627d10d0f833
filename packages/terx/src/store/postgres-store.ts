import { PostgresStore } from '@terno/internal/database/postgres';
import { asc, eq, gt, type SQL, sql } from 'drizzle-orm';
import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import { bigint, type PgTable, pgTable, serial, text } from 'drizzle-orm/pg-core';
import type { Pool } from 'pg';
import { type AuditHead, type CacheEntry, type DigestKey, entrySchema, type ReplayStore } from './store.js';

const whole = { mode: 'number' } as const;
const keys = pgTable('terx_keys', { position: serial().primaryKey(), id: text().notNull(), key: text().notNull() });
const entries = pgTable('terx_entries', {
  id: text().primaryKey(),
  createdAt: text('created_at').notNull(),
  hits: bigint(whole).notNull(),
  body: text().notNull(),
});
const audit = pgTable('terx_audit', {
  sequence: bigint(whole).primaryKey(),
  body: text().notNull(),
  hash: text().notNull(),
});
const heads = pgTable('terx_audit_head', {
  id: bigint(whole).primaryKey(),
  sequence: bigint(whole).notNull(),
  hash: text().notNull(),
});

const FORMAT = {
  name: 'replay cache',
  migrations: [
    `CREATE TABLE terx_keys (position serial PRIMARY KEY, id text NOT NULL UNIQUE, key text NOT NULL);
     CREATE TABLE terx_entries (id text COLLATE "C" PRIMARY KEY, created_at text COLLATE "C" NOT NULL, hits bigint NOT NULL, body text NOT NULL);
     CREATE TABLE terx_audit (sequence bigint PRIMARY KEY, body text NOT NULL, hash text NOT NULL);
     CREATE TABLE terx_audit_head (id bigint PRIMARY KEY, sequence bigint NOT NULL, hash text NOT NULL);`,
  ],
};

type Queries = Pick<NodePgDatabase, 'select' | 'insert' | 'delete'>;

/** For `new ReplayCache({ store })`: a cache and audit log that many machines share. A `pool` stays yours to close. */
export function postgresReplayStore(options: { url: string } | { pool: Pool }): ReplayStore {
  const store = new PostgresStore(options, FORMAT);
  /** Writers of one table take turns, so that none deadlock. Readers don't wait. */
  const inTurn = <Value>(table: PgTable, work: (tx: Queries) => Promise<Value>): Promise<Value> =>
    store.use((db) =>
      db.transaction(
        async (tx) => {
          await tx.execute(sql`LOCK TABLE ${table} IN EXCLUSIVE MODE`);
          return work(tx);
        },
        { isolationLevel: 'read committed' },
      ),
    );

  return {
    async keys(candidate) {
      const known = await store.use(readKeys);
      if (known.length > 0) return known;
      return inTurn(keys, async (tx) => {
        if ((await readKeys(tx)).length === 0) await tx.insert(keys).values(candidate);
        return readKeys(tx);
      });
    },
    get: (ids) => store.use((db) => readEntries(db, idIn(ids))),
    list: () => store.use((db) => readEntries(db, undefined)),
    put: (added, extra = {}) =>
      inTurn(keys, async (tx) => {
        await tx.delete(entries).where(idIn(extra.replacing ?? []));
        for (const key of extra.keys ?? []) await tx.insert(keys).values(key).onConflictDoNothing();
        for (const entry of added) {
          const set = { createdAt: entry.createdAt, hits: entry.hits, body: JSON.stringify(entry) };
          await tx
            .insert(entries)
            .values({ id: entry.id, ...set })
            .onConflictDoUpdate({ target: entries.id, set });
        }
      }),
    remove: (ids) => inTurn(keys, async (tx) => (await tx.delete(entries).where(idIn(ids))).rowCount ?? 0),
    async countHit(id) {
      await store.use((db) =>
        db
          .update(entries)
          .set({ hits: sql`${entries.hits} + 1` })
          .where(eq(entries.id, id)),
      );
    },
    appendAudit: (next) =>
      inTurn(heads, async (tx) => {
        const { body, ...set } = next(await readHead(tx));
        await tx.insert(audit).values({ body, ...set });
        await tx
          .insert(heads)
          .values({ id: 1, ...set })
          .onConflictDoUpdate({ target: heads.id, set });
      }),
    readAudit: (after, limit) =>
      store.use((db) =>
        db.select().from(audit).where(gt(audit.sequence, after)).orderBy(asc(audit.sequence)).limit(limit),
      ),
    auditHead: () => store.use(readHead),
    close: () => store.close(),
  };
}

/** One parameter, however many ids. */
function idIn(ids: string[]): SQL {
  return sql`${entries.id} = ANY(${sql.param(ids)})`;
}

async function readKeys(db: Queries): Promise<DigestKey[]> {
  return db.select({ id: keys.id, key: keys.key }).from(keys).orderBy(asc(keys.position));
}

async function readHead(db: Queries): Promise<AuditHead | undefined> {
  return (await db.select({ sequence: heads.sequence, hash: heads.hash }).from(heads))[0];
}

async function readEntries(db: Queries, filter: SQL | undefined): Promise<CacheEntry[]> {
  const rows = await db.select().from(entries).where(filter).orderBy(asc(entries.createdAt), asc(entries.id));
  return rows.flatMap(({ id, hits, body }) => {
    try {
      return entrySchema.parse({ ...JSON.parse(body), id, hits });
    } catch {
      // A damaged entry counts as absent.
      return [];
    }
  });
}
