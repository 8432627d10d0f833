import { closeSync, mkdirSync, openSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { openStore } from '@terno/internal/database/sqlite';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { TernoError } from '@terno/protocol';
import { asc, eq, gt, sql } from 'drizzle-orm';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import { type CacheEntry, entrySchema, type ReplayStore } from './store.js';

const keys = sqliteTable('keys', { position: integer().primaryKey(), id: text().notNull(), key: text().notNull() });
const entries = sqliteTable('entries', {
  id: text().primaryKey(),
  createdAt: text('created_at').notNull(),
  hits: integer().notNull(),
  body: text().notNull(),
});
const audit = sqliteTable('audit', {
  sequence: integer().primaryKey(),
  body: text().notNull(),
  hash: text().notNull(),
});
const heads = sqliteTable('audit_head', {
  id: integer().primaryKey(),
  sequence: integer().notNull(),
  hash: text().notNull(),
});

const FORMAT = {
  name: 'replay cache',
  applicationId: 0x54455258,
  migrations: [
    `CREATE TABLE keys (position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, key TEXT NOT NULL);
     CREATE TABLE entries (id TEXT PRIMARY KEY, created_at TEXT NOT NULL, hits INTEGER NOT NULL, body TEXT NOT NULL);
     CREATE TABLE audit (sequence INTEGER PRIMARY KEY, body TEXT NOT NULL, hash TEXT NOT NULL);
     CREATE TABLE audit_head (id INTEGER PRIMARY KEY, sequence INTEGER NOT NULL, hash TEXT NOT NULL);`,
  ],
};
const WRITE = { behavior: 'immediate' } as const;

export async function openSqliteStore(path: string): Promise<ReplayStore> {
  if (path !== ':memory:') await createPrivately(path);
  const db = await openStore(path, FORMAT);
  const readKeys = db.select({ id: keys.id, key: keys.key }).from(keys).orderBy(asc(keys.position)).prepare();
  const readHead = db.select({ sequence: heads.sequence, hash: heads.hash }).from(heads).prepare();
  const removeOne = db
    .delete(entries)
    .where(eq(entries.id, sql.placeholder('id')))
    .prepare();
  const readOne = db
    .select()
    .from(entries)
    .where(eq(entries.id, sql.placeholder('id')))
    .prepare();
  const addHit = db
    .update(entries)
    .set({ hits: sql`${entries.hits} + 1` })
    .where(eq(entries.id, sql.placeholder('id')))
    .prepare();
  const link = { sequence: sql.placeholder('sequence'), hash: sql.placeholder('hash') };
  const addRecord = db
    .insert(audit)
    .values({ ...link, body: sql.placeholder('body') })
    .prepare();
  const moveHead = db
    .insert(heads)
    .values({ id: 1, ...link })
    .onConflictDoUpdate({ target: heads.id, set: { sequence: sql`excluded.sequence`, hash: sql`excluded.hash` } })
    .prepare();
  const remove = (ids: string[]): number => ids.reduce((count, id) => count + removeOne.run({ id }).changes, 0);

  return {
    async keys(candidate) {
      const known = readKeys.all();
      if (known.length > 0) return known;
      db.insert(keys)
        .values({ position: 1, ...candidate })
        .onConflictDoNothing()
        .run();
      return readKeys.all();
    },
    get: async (ids) => [...new Set(ids)].flatMap((id) => readOne.all({ id })).flatMap(parseRow),
    list: async () =>
      db.select().from(entries).orderBy(asc(entries.createdAt), asc(entries.id)).all().flatMap(parseRow),
    async put(added, extra = {}) {
      db.transaction((tx) => {
        remove(extra.replacing ?? []);
        for (const key of extra.keys ?? []) tx.insert(keys).values(key).onConflictDoNothing().run();
        for (const { id, createdAt, hits, ...rest } of added) {
          const set = { createdAt, hits, body: JSON.stringify(rest) };
          tx.insert(entries)
            .values({ id, ...set })
            .onConflictDoUpdate({ target: entries.id, set })
            .run();
        }
      }, WRITE);
    },
    remove: async (ids) => db.transaction(() => remove(ids), WRITE),
    countHit: async (id) => void addHit.run({ id }),
    async appendAudit(next) {
      db.transaction(() => {
        const row = { ...next(readHead.get()) };
        addRecord.run(row);
        moveHead.run(row);
      }, WRITE);
    },
    readAudit: async (after, limit) =>
      db.select().from(audit).where(gt(audit.sequence, after)).orderBy(asc(audit.sequence)).limit(limit).all(),
    auditHead: async () => readHead.get(),
    close: async () => void db.$client.close(),
  };
}

/** A damaged entry counts as absent: its workflow runs cold, and replaces it. */
function parseRow({ body, ...columns }: typeof entries.$inferSelect): CacheEntry[] {
  try {
    return [entrySchema.parse({ ...JSON.parse(body), ...columns })];
  } catch {
    return [];
  }
}

async function createPrivately(path: string): Promise<void> {
  try {
    if (basename(dirname(path)) === '.terx') await createStateFolder(dirname(path));
    else mkdirSync(dirname(path), { recursive: true });
    // Only a new file is opened here: closing a descriptor would drop this process's locks on an existing database.
    closeSync(openSync(path, 'wx', 0o600));
  } catch (cause) {
    const { code, syscall } = cause as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return;
    throw new TernoError('storage', `Can't create the replay cache at ${path} (${code}). Choose another path.`, {
      cause,
    });
  }
}
