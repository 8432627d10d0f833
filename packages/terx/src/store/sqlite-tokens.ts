import { openStore } from '@terno/internal/database/sqlite';
import { and, eq, gt, lte } from 'drizzle-orm';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { TokenTable } from './approvals.js';

const tokens = sqliteTable('tokens', {
  token: text().primaryKey(),
  subject: text().notNull(),
  expiresAt: integer('expires_at').notNull(),
});

const FORMAT = {
  name: 'approval store',
  applicationId: 0x54584150,
  migrations: [
    `CREATE TABLE tokens (token TEXT PRIMARY KEY, subject TEXT NOT NULL, expires_at INTEGER NOT NULL);
     CREATE INDEX tokens_expires_at ON tokens (expires_at);`,
  ],
};

export async function openSqliteTokens(path: string): Promise<TokenTable> {
  const db = await openStore(path, FORMAT);
  // A power cut must not bring a used token back.
  db.$client.pragma('synchronous = FULL');
  return {
    async add(token, subject, ttlMs) {
      db.delete(tokens).where(lte(tokens.expiresAt, Date.now())).run();
      db.insert(tokens)
        .values({ token, subject, expiresAt: Date.now() + ttlMs })
        .run();
    },
    async take(token, subject) {
      const matches = and(
        eq(tokens.token, token),
        gt(tokens.expiresAt, Date.now()),
        subject ? eq(tokens.subject, subject) : undefined,
      );
      return db.delete(tokens).where(matches).run().changes === 1;
    },
    close: async () => void db.$client.close(),
  };
}
