import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { spawnGroup } from '@terno/internal/process/process-group';
import { TernoError } from '@terno/protocol';
import { SQLITE_WORKER } from '../../shipped-files.js';
import { assembleTables, type CatalogRows, catalogReader, type Reader } from '../catalog-rows.js';
import type { Catalog, Dialect, Rows, Value } from '../dialect.js';
import { type Connection, createPool } from '../pool.js';
import { quoteText } from '../sql-text.js';

export interface SqliteRequest {
  path: string;
  sql: string;
  params: readonly Value[];
  maxRows: number;
}

export type SqliteReply = Rows | { code: string; message: string };

const BATCH = 500;

export function sqliteDialect(path: string): Dialect {
  const pool = createPool(async () => connect(path));
  return {
    ...pool,
    syntax: 'sqlite',
    bindsParams: true,
    name: basename(path),
    readCatalog: (options) => readCatalog(catalogReader(pool, options?.signal)),
  };
}

function connect(path: string): Connection {
  const group = spawnGroup(process.execPath, [fileURLToPath(SQLITE_WORKER)], {
    // A statement that never ends can't notice that this process has died.
    reaped: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    env: { ...process.env, NODE_OPTIONS: '', ELECTRON_RUN_AS_NODE: '1' },
  });
  const { child } = group;
  let settle: ((reply: SqliteReply) => void) | undefined;
  const died = (): void =>
    settle?.({ code: 'connection', message: 'The SQLite process ended early, perhaps out of memory. Ask for less.' });
  child.on('message', (reply: SqliteReply) => settle?.(reply));
  child.on('error', died).on('exit', died);
  // While idle, it doesn't keep this process alive.
  child.unref();
  return {
    get usable() {
      return child.connected;
    },
    async run(sql, { maxRows, params = [] }) {
      child.channel?.ref();
      const reply = await new Promise<SqliteReply>((resolve) => {
        settle = resolve;
        child.send({ path, sql, params, maxRows } satisfies SqliteRequest);
      });
      child.channel?.unref();
      if ('code' in reply) throw new TernoError(reply.code, reply.message);
      return reply;
    },
    close: () => group.end(),
  };
}

async function readCatalog(read: Reader): Promise<Catalog> {
  const rows: CatalogRows = { tables: [], columns: [], indexes: [], foreignKeys: [] };
  const shadows = new Set((await read(`SELECT name FROM pragma_table_list WHERE type = 'shadow'`)).flat());
  const listed = await read(`SELECT 'main', name, type, NULL, NULL, iif(type = 'view', sql, NULL) FROM sqlite_master
    WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name`);
  rows.tables = listed.filter((row) => !shadows.has(row[1] ?? null));
  const errors = new Map<string, string>();

  // One broken view fails a whole batch, which is then halved until it stands alone.
  const readBatch = async (names: string[]): Promise<void> => {
    const from = `FROM (SELECT column1 AS name FROM (VALUES ${names.map((name) => `(${quoteText(name, 'sqlite')})`)})) t`;
    try {
      const columns = await read(`SELECT 'main', t.name, c.name, c.type, NOT c."notnull" AND NOT c.pk, NULL
        ${from}, pragma_table_xinfo(t.name) c WHERE c.hidden <> 1 ORDER BY 2, c.cid`);
      const indexes =
        await read(`SELECT 'main', t.name, '', c.name, 1, 1, c.pk ${from}, pragma_table_xinfo(t.name) c WHERE c.pk
        UNION ALL SELECT 'main', t.name, i.name, c.name, i."unique" AND NOT i.partial, 0, c.seqno
        ${from}, pragma_index_list(t.name) i, pragma_index_info(i.name) c WHERE i.origin <> 'pk' ORDER BY 2, 3, 7`);
      const foreignKeys = await read(`SELECT 'main', t.name, k.id, k."from", 'main', k."table", k."to"
        ${from}, pragma_foreign_key_list(t.name) k ORDER BY 2, 3, k.seq`);
      rows.columns = rows.columns.concat(columns);
      rows.indexes = rows.indexes.concat(indexes);
      rows.foreignKeys = rows.foreignKeys.concat(foreignKeys);
    } catch (error) {
      if (!(error instanceof TernoError) || error.code !== 'query_failed') throw error;
      if (names.length === 1) return void errors.set(String(names[0]), error.message);
      await readBatch(names.slice(0, names.length >> 1));
      await readBatch(names.slice(names.length >> 1));
    }
  };
  const names = rows.tables.map((row) => String(row[1]));
  for (let start = 0; start < names.length; start += BATCH) await readBatch(names.slice(start, start + BATCH));

  const tables = assembleTables(rows).map((table) => ({ ...table, error: errors.get(table.name) }));
  return { defaultSchema: 'main', tables, unsafeFunctions: [] };
}
