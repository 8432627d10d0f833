import { TernoError } from '@terno/protocol';
import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import type { Pool, PoolClient } from 'pg';
import { importOptional } from '../modules/optional-import.js';
import { connectAsPsql, type PostgresAddress } from './postgres-tls.js';

const CONNECT_TIMEOUT_MS = 30_000;
/** "terno" in ASCII. One lock for all our stores, since they share the table of versions. */
const MIGRATION_LOCK = 0x7465726e6f;
/** Lost connections, conflicts between transactions, lack of resources, and shutdowns. */
const PASSING = /^(08|40|53|57P0|ECONN|ETIMEDOUT|EPIPE)/;

export interface PostgresFormat {
  /** Its row in `terno_formats`, and its name in messages. Never changes. */
  name: string;
  /** SQL scripts, only ever appended to. The format version is how many have run. */
  migrations: readonly string[];
}

/** One of our stores in the caller's database. It connects and migrates on first use, and after a failure tries again. */
export class PostgresStore {
  private opening: Promise<NodePgDatabase & { $client: Pool }> | undefined;
  private readonly added = new Set<PostgresFormat>();
  private ownPool: Pool | undefined;
  private closing: Promise<void> | undefined;
  private readonly active = new Set<Promise<unknown>>();

  constructor(
    private readonly place: { url?: string; pool?: Pool },
    private readonly format: PostgresFormat,
  ) {
    const { url, pool } = place ?? {};
    const valid = pool
      ? url === undefined && typeof pool.connect === 'function' && 'totalCount' in pool
      : /^postgres(ql)?:\/\//.test(url ?? '');
    if (!valid) {
      throw new TernoError(
        'configuration',
        `The ${format.name} needs either \`url\`, such as postgresql://user@host/database, or \`pool\`, a Pool from pg.`,
      );
    }
  }

  /** `addition` has tables that only some work needs, so that the rest goes on for a role that may not create them. */
  async use<Value>(work: (database: NodePgDatabase) => PromiseLike<Value>, addition?: PostgresFormat): Promise<Value> {
    if (this.closing) throw new TernoError('closed', `This ${this.format.name} is closed. Make a new one.`);
    this.opening ??= this.open().catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    const working = this.opening.then(async (database) => {
      if (addition && !this.added.has(addition)) {
        await migrateOn(database.$client, addition);
        this.added.add(addition);
      }
      return work(database);
    });
    this.active.add(working);
    try {
      return await working;
    } catch (error) {
      throw this.explain(error);
    } finally {
      this.active.delete(working);
    }
  }

  /** Waits for the work under way. A pool that the caller gave stays open. */
  close(): Promise<void> {
    this.closing ??= Promise.allSettled(this.active).then(() => this.ownPool?.end());
    return this.closing;
  }

  private async open(): Promise<NodePgDatabase & { $client: Pool }> {
    const { default: pg } = await importOptional(() => import('pg'), {
      install: 'pg',
      purpose: `The ${this.format.name} on PostgreSQL`,
    });
    const { drizzle } = await import('drizzle-orm/node-postgres');
    const pool =
      this.place.pool ??
      this.ownPool ??
      (await connectAsPsql(this.place.url ?? '', (address) => this.createPool(pg.Pool, address)));
    await migrateOn(pool, this.format);
    return drizzle(pool);
  }

  private async createPool(Driver: typeof Pool, address: PostgresAddress): Promise<Pool> {
    const pool = new Driver({
      ...address,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      allowExitOnIdle: true,
    });
    // A dropped connection fails the query that uses it; unheard, its event would end the process.
    const ignore = (): void => {};
    pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
    try {
      (await pool.connect()).release();
    } catch (error) {
      await pool.end();
      throw error;
    }
    this.ownPool = pool;
    return pool;
  }

  private explain(error: unknown): TernoError {
    if (error instanceof TernoError) return error;
    // Drizzle's own error quotes the query's parameters, and the driver's may hold the URL or a row.
    const { message, code = '' } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    return new TernoError(
      'storage',
      `The ${this.format.name} on PostgreSQL failed: ${message || code}. Check the server, the address and the role's rights.`,
      { cause: Object.assign(new Error(message), { code }), retryable: PASSING.test(code) },
    );
  }
}

async function migrateOn(pool: Pool, format: PostgresFormat): Promise<void> {
  const client = await pool.connect();
  try {
    await migrate(client, format);
    client.release();
  } catch (error) {
    // Dropping the connection also rolls its transaction back.
    client.release(true);
    throw error;
  }
}

async function migrate(client: PoolClient, format: PostgresFormat): Promise<void> {
  // A current store needs no lock, and no right to create tables.
  const { rows } = await client.query("SELECT to_regclass('terno_formats') IS NOT NULL AS found");
  if (rows[0].found && (await pending(client, format)).length === 0) return;

  await client.query('BEGIN ISOLATION LEVEL READ COMMITTED');
  await client.query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  await client.query('CREATE TABLE IF NOT EXISTS terno_formats (name text PRIMARY KEY, version integer NOT NULL)');
  // Asked again under the lock: another process may have been first.
  for (const script of await pending(client, format)) await client.query(script);
  await client.query('INSERT INTO terno_formats VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET version = $2', [
    format.name,
    format.migrations.length,
  ]);
  await client.query('COMMIT');
}

async function pending(client: PoolClient, { name, migrations }: PostgresFormat): Promise<readonly string[]> {
  const { rows } = await client.query('SELECT version FROM terno_formats WHERE name = $1', [name]);
  const version = Number(rows[0]?.version ?? 0);
  if (version <= migrations.length) return migrations.slice(version);
  throw new TernoError(
    'unsupported_version',
    `The ${name} in this database has format ${version}; this release reads up to ${migrations.length}. Upgrade Terno.`,
  );
}
