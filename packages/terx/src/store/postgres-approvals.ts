import { PostgresStore } from '@terno/internal/database/postgres';
import { and, eq, gt, lte, sql } from 'drizzle-orm';
import { pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import type { Pool } from 'pg';
import { type Approvals, approvalsOn } from './approvals.js';

const tokens = pgTable('terx_approvals', {
  token: text().primaryKey(),
  subject: text().notNull(),
  expiresAt: timestamp('expires_at', { withTimezone: true }).notNull(),
});

const FORMAT = {
  name: 'approval store',
  migrations: [
    `CREATE TABLE terx_approvals (token text PRIMARY KEY, subject text NOT NULL, expires_at timestamptz NOT NULL);
     CREATE INDEX terx_approvals_expires_at ON terx_approvals (expires_at);`,
  ],
};

/** Consume-once approvals that many machines share. They expire by the database's clock. A `pool` stays yours to close. */
export function postgresApprovals(options: { url: string } | { pool: Pool }): Approvals {
  const store = new PostgresStore(options, FORMAT);
  return approvalsOn({
    add: (token, subject, ttlMs) =>
      store.use(async (db) => {
        await db.delete(tokens).where(lte(tokens.expiresAt, sql`now()`));
        await db
          .insert(tokens)
          .values({ token, subject, expiresAt: sql`now() + make_interval(secs => ${ttlMs / 1000})` });
      }),
    take: (token, subject) =>
      store.use(async (db) => {
        const forSubject = subject ? eq(tokens.subject, subject) : undefined;
        const { rowCount } = await db
          .delete(tokens)
          .where(and(eq(tokens.token, token), gt(tokens.expiresAt, sql`now()`), forSubject));
        return rowCount === 1;
      }),
    close: () => store.close(),
  });
}
