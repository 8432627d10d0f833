import { PostgresStore } from '@terno/internal/database/postgres';
import { and, asc, desc, eq, sql } from 'drizzle-orm';
import { integer, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import type { Pool } from 'pg';
import { type ConversationLog, damaged } from './log.js';
import { ConversationStore } from './store.js';

const conversations = pgTable('terno_conversations', {
  id: text().primaryKey(),
  title: text().notNull(),
  length: integer().notNull(),
  updatedAt: timestamp('updated_at', { withTimezone: true }).notNull(),
});
const entries = pgTable('terno_conversation_entries', {
  id: text('conversation_id').notNull(),
  position: integer().notNull(),
  entry: text().notNull(),
});
const owners = pgTable('terno_conversation_users', {
  id: text('conversation_id').primaryKey(),
  user: text('user_id').notNull(),
});

/** Made when there first is a user. */
const OWNERS = {
  name: "list of conversations' users",
  migrations: [
    `CREATE TABLE terno_conversation_users (
       conversation_id text PRIMARY KEY REFERENCES terno_conversations ON DELETE CASCADE, user_id text NOT NULL);
     CREATE INDEX terno_conversation_users_user_id ON terno_conversation_users (user_id);`,
  ],
};

const FORMAT = {
  name: 'conversation store',
  migrations: [
    // An entry is text, since jsonb would reorder its keys and refuse \u0000.
    `CREATE TABLE terno_conversations (id text PRIMARY KEY, title text NOT NULL, length integer NOT NULL, updated_at timestamptz NOT NULL);
     CREATE INDEX terno_conversations_updated_at ON terno_conversations (updated_at DESC);
     CREATE TABLE terno_conversation_entries (
       conversation_id text NOT NULL REFERENCES terno_conversations ON DELETE CASCADE,
       position integer NOT NULL, entry text NOT NULL, PRIMARY KEY (conversation_id, position));`,
  ],
};

/** Conversations that many machines share. It creates its tables on first use. A `pool` stays yours to close. */
export function postgresStore(options: { url: string } | { pool: Pool }): ConversationStore {
  return new ConversationStore(postgresLog(new PostgresStore(options, FORMAT)));
}

function postgresLog(store: PostgresStore): ConversationLog {
  return {
    append: (id, position, entry, title = '', user = undefined) =>
      store.use(
        async (db) => {
          const change = { length: position + 1, updatedAt: sql`clock_timestamp()` };
          const claim =
            position === 0
              ? db
                  .insert(conversations)
                  .values({ id, title, ...change })
                  .onConflictDoNothing()
              : db
                  .update(conversations)
                  .set(change)
                  .where(and(eq(conversations.id, id), eq(conversations.length, position)));
          const owned =
            user === undefined ? sql`` : sql`, owned AS (INSERT INTO ${owners} SELECT id, ${user}::text FROM claimed)`;
          // One statement: whoever moves the length on writes the entry.
          const { rowCount } = await db.execute(
            sql`WITH claimed AS (${claim.getSQL()} RETURNING id)${owned} INSERT INTO ${entries} SELECT id, ${position}::integer, ${entry}::text FROM claimed`,
          );
          return rowCount === 1;
        },
        user === undefined ? undefined : OWNERS,
      ),
    read: (id) =>
      store.use(async (db) => {
        const rows = await db
          .select({ position: entries.position, entry: entries.entry })
          .from(entries)
          .where(eq(entries.id, id))
          .orderBy(asc(entries.position));
        const gap = rows.findIndex(({ position }, index) => position !== index);
        if (gap >= 0) throw damaged(id, `entry ${gap} is missing`);
        return rows.map(({ entry }) => entry);
      }),
    list: (limit, user) =>
      store.use(async (db) => {
        const found = await db.execute(sql`SELECT 1 WHERE to_regclass('terno_conversation_users') IS NOT NULL`);
        const hasUsers = found.rowCount === 1;
        if (user !== undefined && !hasUsers) return [];
        const { id, title, updatedAt } = conversations;
        const all = db
          .select({ id, title, updatedAt, user: hasUsers ? owners.user : sql<null>`NULL` })
          .from(conversations)
          .$dynamic();
        const rows = await (hasUsers ? all.leftJoin(owners, eq(owners.id, id)) : all)
          .where(user === undefined ? undefined : eq(owners.user, user))
          .orderBy(desc(updatedAt))
          .limit(Math.min(Math.max(0, limit), Number.MAX_SAFE_INTEGER));
        return rows.map(({ user: owner, ...row }) => ({
          ...row,
          ...(owner !== null && { user: owner }),
          updatedAt: row.updatedAt.toISOString(),
        }));
      }),
    delete: (id) => store.use(async (db) => void (await db.delete(conversations).where(eq(conversations.id, id)))),
    close: () => store.close(),
  };
}
