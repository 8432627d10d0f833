import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Connection as Driver, FieldPacket } from 'mysql2';
import { assembleTables, catalogReader, type Reader } from '../catalog-rows.js';
import type { Catalog, Dialect, Rows, Value } from '../dialect.js';
import { type Connection, createPool } from '../pool.js';
import { quoteText } from '../sql-text.js';
import { connectionError, type ServerTarget } from '../url.js';
import { exactInteger, RowCollector, singlePrecision, toValue } from '../values.js';
import { type LogIn, mysqlLogIn } from './login.js';

const FLOAT = 4;
const BIGINT = 8;
const DECIMAL = 246;
/** Modes that change where a string or a name ends, which the statement check must know. */
const LEXICAL_MODES = /^(ANSI|ANSI_QUOTES|NO_BACKSLASH_ESCAPES|DB2|MAXDB|MSSQL|ORACLE|POSTGRESQL)$/;

export function mysqlDialect(target: ServerTarget): Dialect {
  const logIn = mysqlLogIn(target);
  const pool = createPool(() => connect(target, logIn));
  return {
    ...pool,
    syntax: 'mysql',
    bindsParams: true,
    name: target.database || target.host,
    readCatalog: (options) => readCatalog(catalogReader(pool, options?.signal), target.database),
  };
}

async function connect(target: ServerTarget, logIn: LogIn): Promise<Connection> {
  let usable = true;
  let busy = false;
  let lost: ((error: unknown) => void) | undefined;
  let driver: Driver | undefined;
  let isMariadb: boolean;
  try {
    driver = (await logIn(15_000)).on('error', (error) => {
      usable = false;
      lost?.(error);
    });
    const [rows] = await driver.promise().query('SELECT @@sql_mode, @@version');
    const [[modes = '', version = ''] = []] = rows as unknown as string[][];
    const kept = modes.split(',').filter((mode) => !LEXICAL_MODES.test(mode));
    await driver.promise().query(`SET sql_mode = ${quoteText(kept.join(), 'mysql')}, NAMES utf8mb4`);
    isMariadb = /mariadb/i.test(version);
  } catch (cause) {
    driver?.destroy();
    throw connectionError(target, cause);
  }
  const session = driver;
  const send = (sql: string): Promise<unknown> => session.promise().query(sql);

  /** Writes that a read-only transaction allows, such as INTO OUTFILE and SET, all return no columns. */
  const requireColumns = (sql: string): Promise<void> =>
    new Promise((resolve, reject) =>
      session.prepare(sql, (error, statement) => {
        if (error) return reject(error.fatal ? error : new TernoError('invalid_sql', error.message));
        const { columns } = statement as typeof statement & { columns: unknown[] };
        session.unprepare(sql);
        if (columns.length > 0 || /^(show|explain|describe|desc) (?!.*\binto\b)/is.test(sql)) return resolve();
        reject(new TernoError('sql_refused', 'Refused: the database is read-only. Send a SELECT.'));
      }),
    );

  const fetchRows = (sql: string, params: readonly Value[], maxRows: number): Promise<Rows> =>
    new Promise((resolve, reject) => {
      const collector = new RowCollector(maxRows);
      let fields: FieldPacket[] = [];
      const finish = (): void =>
        resolve(collector.result(fields.map(({ name, columnType }) => ({ name, isDecimal: columnType === DECIMAL }))));
      const convert = (value: unknown, at: number): Value => {
        const type = fields[at]?.columnType;
        if (type === FLOAT && typeof value === 'number') return singlePrecision(value);
        return type === BIGINT && typeof value === 'string' ? exactInteger(value) : toValue(value);
      };
      lost = reject;
      (params.length > 0 ? session.execute(sql, [...params]) : session.query(sql))
        .on('fields', (received: unknown) => {
          fields = (received as FieldPacket[] | undefined) ?? [];
        })
        .on('result', (row) => {
          if (!Array.isArray(row) || !usable || collector.add(row.map(convert))) return;
          // The protocol can't stop a result halfway, so the connection is given up.
          usable = false;
          session.pause();
          finish();
        })
        .on('error', reject)
        .on('end', finish);
    });

  return {
    get usable() {
      return usable;
    },
    async run(sql, { maxRows, timeoutMs, params = [] }) {
      busy = true;
      const backstopMs = Math.ceil(timeoutMs) + 1000;
      const backstop = isMariadb ? `max_statement_time = ${backstopMs / 1000}` : `max_execution_time = ${backstopMs}`;
      // Told of no limit, MySQL writes all of a hash join to disk before it gives the first row. A plan would show it.
      const rows = /^explain\b/i.test(sql) ? 'DEFAULT' : Math.min(Math.ceil(maxRows) + 1, Number.MAX_SAFE_INTEGER);
      try {
        await send(`SET SESSION ${backstop}, sql_select_limit = ${rows}`);
        await send('SET SESSION TRANSACTION READ ONLY');
        await send('START TRANSACTION READ ONLY');
        await requireColumns(sql);
        return await fetchRows(sql, params, maxRows);
      } catch (cause) {
        if (cause instanceof TernoError) throw cause;
        if ((cause as { fatal?: boolean }).fatal) usable = false;
        throw new TernoError(usable ? 'query_failed' : 'connection', messageOf(cause));
      } finally {
        if (usable) {
          session.unprepare(sql);
          await send('ROLLBACK').catch(() => {
            usable = false;
          });
          busy = false;
        }
      }
    },
    async close() {
      usable = false;
      if (busy) {
        const killer = await logIn(3000).catch(() => undefined);
        if (killer)
          await new Promise((resolve) => killer.query({ sql: `KILL ${session.threadId}`, timeout: 3000 }, resolve));
        killer?.destroy();
      }
      session.destroy();
      // `destroy` only half-closes, and a paused socket would stay open.
      (session as Driver & { stream: { destroy(): void } }).stream.destroy();
    },
  };
}

/** The URL's database or, when it names none, every one but the engine's own. */
async function readCatalog(read: Reader, database: string): Promise<Catalog> {
  const within = (column: string): string =>
    database
      ? `${column} = DATABASE()`
      : `${column} NOT IN ('mysql', 'information_schema', 'performance_schema', 'sys')`;
  const from = (view: string): string => `FROM information_schema.${view} WHERE ${within('table_schema')}`;
  const views = await read(`SELECT table_schema, table_name, view_definition ${from('views')} ORDER BY 1, 2`);
  const definitions = new Map(views.map(([schema, name, definition]) => [`${schema}\0${name}`, definition ?? null]));
  const listed = await read(`SELECT table_schema, table_name, IF(table_type = 'VIEW', 'view', 'table'),
    IF(table_type = 'VIEW', NULL, table_comment), table_rows ${from('tables')} AND table_type <> 'SEQUENCE' ORDER BY 1, 2`);
  const tables = assembleTables({
    tables: listed.map((row) => [...row, definitions.get(`${row[0]}\0${row[1]}`) ?? null]),
    columns: await read(`SELECT table_schema, table_name, column_name, CAST(column_type AS CHAR), is_nullable = 'YES',
      CAST(column_comment AS CHAR) ${from('columns')} ORDER BY 1, 2, ordinal_position`),
    indexes:
      await read(`SELECT table_schema, table_name, index_name, column_name, non_unique = 0, index_name = 'PRIMARY'
      ${from('statistics')} ORDER BY 1, 2, 3, seq_in_index`),
    foreignKeys: await read(`SELECT table_schema, table_name, constraint_name, column_name, referenced_table_schema,
      referenced_table_name, referenced_column_name ${from('key_column_usage')} AND referenced_table_name IS NOT NULL
      ORDER BY 1, 2, 3, ordinal_position`),
  });
  // The engine doesn't hold a stored function to what it declares, so all are unsafe.
  const routines = await read(`SELECT routine_name, routine_type, routine_definition FROM information_schema.routines
    ORDER BY 1, 2, routine_schema`);
  const unsafeFunctions = [...new Set(routines.flatMap(([name, type]) => (type === 'FUNCTION' ? String(name) : [])))];
  const functions = routines.map(([name, , body]) => ({ name: String(name), body: String(body ?? '') }));
  const [[current] = []] = await read('SELECT DATABASE()');
  return { defaultSchema: String(current ?? ''), tables, unsafeFunctions, functions };
}
