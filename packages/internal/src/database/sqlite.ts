import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { TernoError } from '@terno/protocol';
import type Driver from 'better-sqlite3';
import type { BetterSQLite3Database } from 'drizzle-orm/better-sqlite3';
import { sleep } from '../abort.js';
import { messageOf } from '../text.js';

const LOCK_WAIT_MS = 30_000;

export interface StoreFormat {
  /** For messages, such as "replay cache". */
  name: string;
  /** Marks the file as this kind of store. */
  applicationId: number;
  /** SQL scripts, only ever appended to. The format version is how many have run. */
  migrations: readonly string[];
}

export type Store = BetterSQLite3Database & { $client: Driver.Database };

export async function loadSqliteDriver(): Promise<typeof Driver> {
  // Version 13 crashes the process on Node 20, and pnpm installs it there regardless.
  const { version } = createRequire(import.meta.url)('better-sqlite3/package.json') as { version: string };
  if (Number.parseInt(version, 10) >= 13 && Number.parseInt(process.versions.node, 10) < 22) {
    throw new TernoError(
      'missing_dependency',
      `better-sqlite3 ${version} needs Node 22. Upgrade Node, or pin it: npm install better-sqlite3@12`,
    );
  }
  return (await import('better-sqlite3')).default;
}

/** Opens or creates one of our stores and migrates it, safely beside other processes. A newer or foreign file is refused, untouched. */
export async function openStore(path: string, format: StoreFormat): Promise<Store> {
  const [Database, { drizzle }] = await Promise.all([loadSqliteDriver(), import('drizzle-orm/better-sqlite3')]);
  let client: Driver.Database | undefined;
  try {
    if (path !== ':memory:') mkdirSync(dirname(path), { recursive: true });
    client = new Database(path, { timeout: LOCK_WAIT_MS });
    await migrate(client, path, format);
    return drizzle(client);
  } catch (cause) {
    client?.close();
    if (cause instanceof TernoError) throw cause;
    throw new TernoError(
      'storage',
      `Can't open the ${format.name} at ${path}: ${messageOf(cause)}. Check the path, or move the file away to start afresh.`,
      { cause },
    );
  }
}

async function migrate(client: Driver.Database, path: string, format: StoreFormat): Promise<void> {
  const pending = client.transaction((): readonly string[] => format.migrations.slice(versionOf(client, path, format)));
  const current = pending().length === 0;
  await useWriteAheadLog(client);
  client.pragma('synchronous = NORMAL');
  client.pragma('foreign_keys = ON');
  if (current) return;
  client
    .transaction(() => {
      // Asked again under the write lock: another process may have been first.
      for (const script of pending()) client.exec(script);
      client.pragma(`application_id = ${format.applicationId}`);
      client.pragma(`user_version = ${format.migrations.length}`);
    })
    .immediate();
}

function versionOf(client: Driver.Database, path: string, format: StoreFormat): number {
  const empty = client.prepare('SELECT 1 FROM sqlite_master LIMIT 1').get() === undefined;
  if (!empty && client.pragma('application_id', { simple: true }) !== format.applicationId) {
    throw new TernoError('storage', `${path} is a database, but not a ${format.name}. Choose another path.`);
  }
  const version = client.pragma('user_version', { simple: true }) as number;
  if (version > format.migrations.length) {
    throw new TernoError(
      'unsupported_version',
      `The ${format.name} at ${path} has format ${version}; this release reads up to ${format.migrations.length}. Upgrade Terno.`,
    );
  }
  return version;
}

/** SQLite doesn't apply its busy timeout to a change of journal mode. */
async function useWriteAheadLog(client: Driver.Database): Promise<void> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      client.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!(error as { code?: string }).code?.startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error;
      await sleep(10);
    }
  }
}
