import type { PostgresStore } from '@terno/internal/database/postgres';
import { and, desc, eq, inArray, isNotNull, isNull, notInArray, type SQL, sql } from 'drizzle-orm';
import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import { bigserial, customType, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import { VERSIONS_KEPT } from '../files/trash.js';

export const TABLE = 'terno_memories';

export const FORMAT = {
  name: 'memory store',
  migrations: [
    // A row is one version, as the Markdown that its file would hold. With no user, user_id is empty.
    `CREATE TABLE terno_memories (
       id bigserial PRIMARY KEY, user_id text NOT NULL, name text NOT NULL, markdown text NOT NULL,
       replaced_at timestamptz, model text, vector bytea);
     CREATE INDEX terno_memories_name ON terno_memories (user_id, name);
     CREATE UNIQUE INDEX terno_memories_current ON terno_memories (user_id, name) WHERE replaced_at IS NULL;`,
  ],
};

const memories = pgTable(TABLE, {
  id: bigserial({ mode: 'number' }).primaryKey(),
  user: text('user_id').notNull(),
  name: text().notNull(),
  markdown: text().notNull(),
  replacedAt: timestamp('replaced_at', { withTimezone: true }),
  model: text(),
  vector: customType<{ data: Buffer }>({ dataType: () => 'bytea' })(),
});

export type Version = Pick<typeof memories.$inferSelect, 'id' | 'name' | 'markdown'>;
export type EmbeddedVersion = Version & Pick<typeof memories.$inferSelect, 'model' | 'vector'>;
/** Whether a new version differs enough from the one that it replaces for that to be kept. */
export type Differs = (previous: string, next: string) => boolean;

type Database = Pick<NodePgDatabase, 'select' | 'insert' | 'update' | 'delete'>;

const VERSION = { id: memories.id, name: memories.name, markdown: memories.markdown };
const isCurrent = isNull(memories.replacedAt);

/** The SQL for one user's rows. */
export class MemoryRows {
  readonly #user: string;

  constructor(
    private readonly store: PostgresStore,
    user: string | undefined,
  ) {
    this.#user = user ?? '';
  }

  current(name?: string): Promise<Version[]> {
    return this.store.use((db) => db.select(VERSION).from(memories).where(this.#own(name, isCurrent)));
  }

  async currentIds(): Promise<number[]> {
    const where = this.#own(undefined, isCurrent);
    return (await this.store.use((db) => db.select({ id: memories.id }).from(memories).where(where))).map(
      ({ id }) => id,
    );
  }

  withVectors(ids: number[]): Promise<EmbeddedVersion[]> {
    return this.store.use((db) =>
      db
        .select({ ...VERSION, model: memories.model, vector: memories.vector })
        .from(memories)
        .where(this.#own(undefined, inArray(memories.id, ids)))
        .orderBy(memories.id),
    );
  }

  async saveVector(id: number, model: string, vector: Buffer): Promise<void> {
    await this.store.use((db) => db.update(memories).set({ model, vector }).where(eq(memories.id, id)));
  }

  save(name: string, markdownFor: (previous: string | undefined) => string, differs: Differs): Promise<Version> {
    return this.#locked(name, (db) => this.#replace(db, name, markdownFor, differs));
  }

  restore(name: string, differs: Differs): Promise<Version | undefined> {
    return this.#locked(name, async (db) => {
      const [latest] = await this.#replaced(db, name).limit(1);
      if (!latest) return undefined;
      await db.delete(memories).where(eq(memories.id, latest.id));
      return this.#replace(db, name, () => latest.markdown, differs);
    });
  }

  forget(name: string, permanently: boolean): Promise<boolean> {
    return this.#locked(name, async (db) => {
      if (!permanently) return this.#retire(db, name);
      return ((await db.delete(memories).where(this.#own(name))).rowCount ?? 0) > 0;
    });
  }

  async #replace(
    db: Database,
    name: string,
    markdownFor: (previous: string | undefined) => string,
    differs: Differs,
  ): Promise<Version> {
    const [previous] = await db.select(VERSION).from(memories).where(this.#own(name, isCurrent));
    const markdown = markdownFor(previous?.markdown);
    if (previous && differs(previous.markdown, markdown)) await this.#retire(db, name);
    else if (previous) await db.delete(memories).where(eq(memories.id, previous.id));
    const [added] = await db.insert(memories).values({ user: this.#user, name, markdown }).returning(VERSION);
    return added as Version;
  }

  async #retire(db: Database, name: string): Promise<boolean> {
    const { rowCount } = await db
      .update(memories)
      .set({ replacedAt: sql`clock_timestamp()`, model: null, vector: null })
      .where(this.#own(name, isCurrent));
    const kept = (await this.#replaced(db, name).limit(VERSIONS_KEPT)).map(({ id }) => id);
    await db.delete(memories).where(this.#own(name, notInArray(memories.id, kept)));
    return rowCount === 1;
  }

  #replaced(db: Database, name: string): { limit(count: number): Promise<Version[]> } {
    return db
      .select(VERSION)
      .from(memories)
      .where(this.#own(name, isNotNull(memories.replacedAt)))
      .orderBy(desc(memories.replacedAt), desc(memories.id));
  }

  /** Changes to one name take turns, across processes. */
  #locked<Result>(name: string, work: (db: Database) => Promise<Result>): Promise<Result> {
    const key = JSON.stringify([TABLE, this.#user, name]);
    return this.store.use((db) =>
      db.transaction(
        async (transaction) => {
          await transaction.execute(sql`SELECT pg_advisory_xact_lock(hashtextextended(${key}, 0))`);
          return work(transaction);
        },
        { isolationLevel: 'read committed' },
      ),
    );
  }

  #own(name: string | undefined, condition?: SQL): SQL | undefined {
    return and(eq(memories.user, this.#user), name === undefined ? undefined : eq(memories.name, name), condition);
  }
}
