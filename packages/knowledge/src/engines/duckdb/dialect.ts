import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type {
  DuckDBConnection,
  DuckDBInstance,
  DuckDBPreparedStatement,
  DuckDBResult,
  DuckDBValue,
} from '@duckdb/node-api';
import { sleep } from '@terno/internal/abort';
import { importOptional } from '@terno/internal/modules/optional-import';
import type { TableOptions } from '@terno/internal/table/options';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { assembleTables, catalogReader, type Reader } from '../catalog-rows.js';
import type { Catalog, Dialect, Rows, Value } from '../dialect.js';
import { type Connection, createPool } from '../pool.js';
import { quoteText } from '../sql-text.js';
import { holdsDataFiles } from '../url.js';
import { RowCollector, singlePrecision, toValue } from '../values.js';
import type { LoadedFiles } from './data-files.js';
import type { OpenedFiles } from './follow-files.js';

type Driver = typeof import('@duckdb/node-api');

/** `path` is a DuckDB file, a CSV, xlsx or Parquet file, or a folder of those. Each file or sheet becomes a table. */
export async function duckdbDialect(path: string, options: TableOptions): Promise<Dialect> {
  const driver = await importOptional(() => import('@duckdb/node-api'), {
    install: '@duckdb/node-api',
    purpose: 'Reading DuckDB, CSV, xlsx and Parquet files',
  });
  if (!holdsDataFiles(path)) return (await open(driver, path)).dialect;
  const [{ followFiles }, { loadFiles }] = await Promise.all([import('./follow-files.js'), import('./data-files.js')]);
  return followFiles(path, (files) => open(driver, path, (connection) => loadFiles(connection, files, options)));
}

/** With `load`, the database is one in memory that it fills. */
async function open(
  driver: Driver,
  path: string,
  load?: (connection: DuckDBConnection) => Promise<LoadedFiles>,
): Promise<OpenedFiles> {
  const { instance, notes, release } = await openInstance(driver, path, load);
  const pool = createPool(() => connect(driver, instance));
  let closed: Promise<void> | undefined;
  const dialect: Dialect = {
    syntax: 'duckdb',
    bindsParams: true,
    name: basename(path),
    query: pool.query,
    readCatalog: (options) => readCatalog(catalogReader(pool, options?.signal), load !== undefined),
    close: () =>
      (closed ??= pool
        .close()
        .then(() => instance.closeSync())
        .finally(release)),
  };
  return { dialect, notes };
}

async function openInstance(
  driver: Driver,
  path: string,
  load?: (connection: DuckDBConnection) => Promise<LoadedFiles>,
): Promise<LoadedFiles & { instance: DuckDBInstance }> {
  let instance: DuckDBInstance | undefined;
  let connection: DuckDBConnection | undefined;
  try {
    const settings = {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      // A large query would spill beside the database, or into the current folder. The engine makes and removes this.
      temp_directory: join(tmpdir(), `terno-duckdb-${crypto.randomUUID()}`),
    };
    instance = await (load
      ? driver.DuckDBInstance.create(':memory:', settings)
      : driver.DuckDBInstance.create(path, { ...settings, access_mode: 'READ_ONLY' }));
    connection = await instance.connect();
    const loaded: LoadedFiles = (await load?.(connection)) ?? { notes: new Map(), paths: [], release() {} };
    await connection.run(`SET allowed_paths = [${[...new Set(loaded.paths)].map((file) => quoteText(file, 'duckdb'))}];
      SET enable_external_access = false; SET lock_configuration = true`);
    connection.closeSync();
    return { ...loaded, instance };
  } catch (cause) {
    connection?.closeSync();
    instance?.closeSync();
    if (cause instanceof TernoError) throw cause;
    throw new TernoError('connection', `Can't read ${path}: ${messageOf(cause).split('\n')[0]}. Check the file.`);
  }
}

/** The driver prints an infinite date as a day. */
function toEngineValue(driver: Driver, value: DuckDBValue, isFloat: boolean): Value {
  if (value instanceof driver.DuckDBBlobValue) return toValue(value.bytes);
  if (value instanceof driver.DuckDBDateValue && !value.isFinite) return value.days > 0 ? 'infinity' : '-infinity';
  return isFloat && typeof value === 'number' ? singlePrecision(value) : toValue(value);
}

async function connect(driver: Driver, instance: DuckDBInstance): Promise<Connection> {
  const session = await instance.connect();
  let running: Promise<Rows> | undefined;

  const run = async (sql: string, params: readonly Value[], maxRows: number): Promise<Rows> => {
    let code = 'invalid_sql';
    let statement: DuckDBPreparedStatement | undefined;
    let result: DuckDBResult | undefined;
    try {
      await session.run('BEGIN TRANSACTION READ ONLY');
      statement = await session.prepare(sql);
      const { SELECT, EXPLAIN, MULTI } = driver.StatementType;
      // A PIVOT is several statements to the engine, since it first looks for its columns.
      const isPivot = statement.statementType === MULTI && /^[\s(]*(pivot|select|from|with)\b/i.test(sql);
      if (!isPivot && ![SELECT, EXPLAIN].includes(statement.statementType)) {
        throw new TernoError('sql_refused', 'Refused: the database is read-only. Send a SELECT.');
      }
      code = 'query_failed';
      // The driver would take any whole number for one of 32 bits.
      if (params.length > 0)
        statement.bind(
          params.map((value) =>
            Number.isSafeInteger(value) && Math.abs(Number(value)) >= 2 ** 31 ? BigInt(Number(value)) : value,
          ),
        );
      result = await statement.stream();
      const floats = result.columnTypes().map(({ typeId }) => typeId === driver.DuckDBTypeId.FLOAT);
      const convert = (value: DuckDBValue, at: number): Value => toEngineValue(driver, value, floats[at] ?? false);
      const collector = new RowCollector(maxRows);
      for await (const chunk of result) if (!chunk.getRows().every((row) => collector.add(row.map(convert)))) break;
      const types = result.columnTypes();
      return collector.result(
        result
          .columnNames()
          .map((name, at) => ({ name, isDecimal: types[at]?.typeId === driver.DuckDBTypeId.DECIMAL })),
      );
    } catch (cause) {
      throw cause instanceof TernoError ? cause : new TernoError(code, messageOf(cause));
    } finally {
      result?.closeSync();
      statement?.destroySync();
      await session.run('ROLLBACK').catch(() => {});
      running = undefined;
    }
  };

  return {
    usable: true,
    run: (sql, { maxRows, params = [] }) => (running = run(sql, params, maxRows)),
    async close() {
      // An interrupt that comes between two steps is lost, so it is repeated.
      while (running) {
        session.interrupt();
        await sleep(20);
      }
      session.closeSync();
    },
  };
}

async function readCatalog(read: Reader, viewsAreFiles: boolean): Promise<Catalog> {
  const own = 'database_name = current_database()';
  const constraints = (kinds: string): string =>
    `FROM duckdb_constraints() WHERE ${own} AND constraint_type IN (${kinds})`;
  const tables = assembleTables({
    tables:
      await read(`SELECT schema_name, table_name, 'table', comment, estimated_size, NULL FROM duckdb_tables() WHERE ${own}
      UNION ALL SELECT schema_name, view_name, ${viewsAreFiles ? `'table', NULL, NULL, NULL` : `'view', comment, NULL, sql`}
      FROM duckdb_views() WHERE ${own} AND NOT internal ORDER BY 1, 2`),
    columns: await read(`SELECT schema_name, table_name, column_name, data_type, is_nullable, comment
      FROM duckdb_columns() WHERE ${own} AND NOT internal ORDER BY 1, 2, column_index`),
    indexes: await read(`SELECT schema_name, table_name, constraint_name, unnest(constraint_column_names), true,
      constraint_type = 'PRIMARY KEY' ${constraints(`'PRIMARY KEY', 'UNIQUE'`)}
      UNION ALL SELECT schema_name, table_name, index_name, trim(unnest(string_split(trim(expressions, '[]'), ', ')), '''"'),
      is_unique, false FROM duckdb_indexes() WHERE ${own}`),
    foreignKeys:
      await read(`SELECT schema_name, table_name, constraint_name, unnest(constraint_column_names), schema_name,
      referenced_table, unnest(referenced_column_names) ${constraints(`'FOREIGN KEY'`)}`),
  });
  const macros = await read(
    `SELECT function_name, macro_definition FROM duckdb_functions() WHERE NOT internal ORDER BY 1, 2`,
  );
  const functions = macros.map(([name, body]) => ({ name: String(name), body: String(body ?? '') }));
  return { defaultSchema: 'main', tables, unsafeFunctions: [...new Set(functions.map(({ name }) => name))], functions };
}
