// Runs SQLite statements for a parent process, which cancels one by killing this process.
import { loadSqliteDriver } from '@terno/internal/database/sqlite';
import { messageOf } from '@terno/internal/text';
import type Driver from 'better-sqlite3';
import type { SqliteReply, SqliteRequest } from './engines/sqlite/dialect.js';
import { RowCollector, toValue } from './engines/values.js';

let database: Driver.Database | undefined;

async function answer({ path, sql, params, maxRows }: SqliteRequest): Promise<SqliteReply> {
  let code = 'connection';
  try {
    database ??= new (await loadSqliteDriver())(path, { readonly: true, fileMustExist: true, timeout: 10_000 });
    database.pragma('query_only = ON');
    database.pragma('schema_version');
    code = 'invalid_sql';
    const statement = database.prepare<unknown[], unknown[]>(sql);
    if (!statement.reader || !statement.readonly) {
      return { code: 'sql_refused', message: 'Refused: the database is read-only. Send a SELECT.' };
    }
    code = 'query_failed';
    const collector = new RowCollector(maxRows);
    // The driver would bind a whole number as a float, and refuses a boolean.
    const bound = params.map((value) =>
      typeof value === 'boolean' || Number.isSafeInteger(value) ? BigInt(value ?? 0) : value,
    );
    for (const row of statement
      .raw()
      .safeIntegers()
      .iterate(...bound))
      if (!collector.add(row.map(toValue))) break;
    const { rows, truncated } = collector;
    return { columns: statement.columns().map(({ name }) => name), rows, truncated };
  } catch (error) {
    const message = messageOf(error);
    if (code !== 'connection') return { code, message };
    return { code, message: `Can't read ${path} as SQLite: ${message}. Check the database URL.` };
  }
}

process.on('message', async (request: SqliteRequest) => process.send?.(await answer(request)));
