import { connect as connectSocket } from 'node:net';
import { connectAsPsql } from '@terno/internal/database/postgres-tls';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Client, FieldDef } from 'pg';
import { catalogReader } from '../catalog-rows.js';
import type { Dialect, Value } from '../dialect.js';
import { type Connection, createPool, timeoutError } from '../pool.js';
import { quoteName } from '../sql-text.js';
import { connectionError, type ServerTarget } from '../url.js';
import { exactInteger, MAX_RESULT_SIZE, RowCollector, toValue } from '../values.js';
import { readPostgresCatalog } from './catalog.js';
import { readStatistics } from './statistics.js';

const FETCH_ROWS = 1000;
const CANCEL_REQUEST = 80877102;
const NUMERIC = 1700;
const float = (text: string): Value => toValue(Number(text));
/** By type number: boolean, the integers, the floats. All else stays the server's text. */
const PARSERS: Record<number, (text: string) => Value> = {
  16: (text) => text === 't',
  20: exactInteger,
  21: Number,
  23: Number,
  26: Number,
  700: float,
  701: float,
};
const types = { getTypeParser: (type: number) => PARSERS[type] ?? String };

/** A superuser steps down to a role that can't touch files, unless row security would then hide rows. */
const CAN_STEP_DOWN = `SELECT current_setting('is_superuser') = 'on' AND to_regrole('pg_read_all_data') IS NOT NULL
  AND NOT EXISTS (SELECT FROM pg_class WHERE relrowsecurity OR relkind = 'f') AS yes`;

export function postgresDialect(target: ServerTarget): Dialect {
  const pool = createPool(() => connect(target));
  return {
    ...pool,
    syntax: 'postgresql',
    bindsParams: true,
    name: target.database || target.user,
    readCatalog: (options) => readPostgresCatalog(catalogReader(pool, options?.signal)),
    readQueryLog(limits) {
      // The role that a superuser steps down to may not see others' queries. Only our own two statements run here.
      const own = createPool(() => connect(target, { stepsDown: false }));
      return readStatistics(own.query, limits).finally(() => own.close());
    },
  };
}

function connectionString({ user, password, host, database, options }: ServerTarget): string {
  const query = new URLSearchParams(options);
  if (user) query.set('user', user);
  if (password) query.set('password', password);
  return `postgresql://${host}/${encodeURI(database)}?${query}`;
}

function logIn(Driver: typeof Client, target: ServerTarget): Promise<Client> {
  return connectAsPsql(connectionString(target), async (address) => {
    const client = new Driver({ ...address, connectionTimeoutMillis: 15_000, fallback_application_name: 'terno' });
    try {
      await client.on('error', () => {}).connect();
      return client;
    } catch (cause) {
      await client.end();
      throw cause;
    }
  });
}

async function connect(target: ServerTarget, { stepsDown = true } = {}): Promise<Connection> {
  const [{ default: pg }, { default: Cursor }] = await Promise.all([import('pg'), import('pg-cursor')]);
  let usable = true;
  let busy = false;
  let received = 0;
  let client: Client | undefined;
  let setUp =
    'SET LOCAL standard_conforming_strings = on; SET LOCAL DateStyle = ISO; SET LOCAL synchronize_seqscans = off';
  try {
    client = await logIn(pg.Client, target);
    client.on('error', () => {
      usable = false;
    });
    const path = await searchPath(client, target);
    if (path) setUp += `; SET LOCAL search_path = ${path}`;
    if (stepsDown && (await client.query(CAN_STEP_DOWN)).rows[0].yes) {
      // The path is fixed first, because "$user" in it would follow the role.
      setUp += `; SELECT set_config('search_path', coalesce((SELECT string_agg(quote_ident(s), ',') FROM unnest(current_schemas(false)) s), ''), true)`;
      setUp += '; SET LOCAL ROLE pg_read_all_data';
    }
  } catch (cause) {
    await client?.end();
    throw cause instanceof TernoError ? cause : connectionError(target, cause);
  }
  const session = client;
  const { stream } = session.connection;
  stream.on('data', (bytes: Buffer) => {
    received += bytes.length;
    if (received > 4 * MAX_RESULT_SIZE) stream.destroy(new Error('The result is too large. Select shorter values.'));
  });

  return {
    get usable() {
      return usable;
    },
    async run(sql, { maxRows, timeoutMs, params = [] }) {
      busy = true;
      received = 0;
      try {
        await session.query(`BEGIN READ ONLY; SET LOCAL statement_timeout = ${Math.ceil(timeoutMs) + 1000}; ${setUp}`);
        // A cursor uses the extended protocol, which takes one statement only.
        const cursor = session.query(new Cursor<Value[]>(sql, [...params], { rowMode: 'array', types }));
        const collector = new RowCollector(maxRows);
        let fields: FieldDef[] = [];
        for (let more = true; more; ) {
          const wanted = Math.min(FETCH_ROWS, maxRows + 1 - collector.rows.length);
          const batch = await new Promise<Value[][]>((resolve, reject) =>
            cursor.read(wanted, (error, rows, result) => {
              if (error) return reject(error);
              fields = result?.fields ?? fields;
              resolve(rows);
            }),
          );
          more = batch.every((row) => collector.add(row)) && batch.length === wanted;
        }
        await cursor.close();
        return collector.result(fields.map(({ name, dataTypeID }) => ({ name, isDecimal: dataTypeID === NUMERIC })));
      } catch (cause) {
        throw queryError(cause, timeoutMs);
      } finally {
        await session.query('ROLLBACK; SELECT pg_advisory_unlock_all()').catch(() => {
          usable = false;
        });
        busy = false;
      }
    },
    async close() {
      usable = false;
      if (busy) await cancel(session);
      await session.end().catch(() => {});
    },
  };
}

/** Prisma's `schema` and JDBC's `currentSchema` go before the usual path, where extensions' functions are. */
async function searchPath(client: Client, { options }: ServerTarget): Promise<string | undefined> {
  const named = (options.get('schema') ?? options.get('currentSchema') ?? options.get('search_path'))?.split(',');
  if (!named?.[0]) return undefined;
  const names = named.map((name) => name.trim());
  const { rows } = await client.query(
    `SELECT current_schemas(false)::text[] AS usual,
      ARRAY(SELECT nspname::text FROM pg_namespace WHERE has_schema_privilege(oid, 'USAGE')) AS usable`,
  );
  const { usual, usable } = rows[0] as Record<'usual' | 'usable', string[]>;
  const missing = names.find((name) => !usable.includes(name));
  if (missing !== undefined) throw new Error(`there is no schema "${missing}" that this role may use`);
  return [...new Set([...names, ...usual])].map((name) => quoteName(name, 'postgresql')).join(', ');
}

function queryError(cause: unknown, timeoutMs: number): TernoError {
  const { code = '', position, severity } = cause as { code?: string; position?: string; severity?: string };
  if (code === '57014') return timeoutError(timeoutMs);
  if (code === '25006') return new TernoError('sql_refused', 'Refused: the database is read-only. Send a SELECT.');
  if (!severity || severity === 'FATAL') {
    return new TernoError('connection', `The connection was lost: ${messageOf(cause)}`, { retryable: true });
  }
  // Only an error found while compiling points into the statement.
  return new TernoError(position || code === '42501' ? 'invalid_sql' : 'query_failed', messageOf(cause));
}

/** The protocol's own cancel request, which needs no second login and passes through connection poolers. */
function cancel(client: Client): Promise<void> {
  const { processID, secretKey } = client as Client & { processID: number; secretKey: number };
  const request = Buffer.alloc(16);
  for (const [at, word] of [16, CANCEL_REQUEST, processID, secretKey].entries()) request.writeInt32BE(word, at * 4);
  const { host, port } = client;
  const socket = host.startsWith('/') ? connectSocket(`${host}/.s.PGSQL.${port}`) : connectSocket(port, host);
  socket.setTimeout(3000, () => socket.destroy()).on('error', () => {});
  socket.resume().write(request);
  return new Promise((resolve) => socket.once('close', () => resolve()));
}
