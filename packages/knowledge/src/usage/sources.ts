import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { decodeText } from '@terno/internal/files/decode-text';
import type { Dialect, QueryLimits } from '../engines/dialect.js';
import { dbtEntries, Manifest } from './dbt.js';
import type { LogEntry } from './learner.js';

/** In place of a path, this reads the server's own statistics. */
export const SERVER_LOG = 'pg_stat_statements';

const MAX_FILE_BYTES = 200_000_000;
const MAX_FILES = 20_000;
const MAX_SERVER_ROWS = 20_000;
const SKIPPED_FOLDERS = /^(\..*|node_modules|dbt_packages)$/;
const SQL_FIELD = /^((query|sql|statement)([ _]?text)?|digest_text|query_sql_text)$/i;
const COUNT_FIELD = /^(calls|count|count_star|executions|exec(ution)?[ _]count)$/i;

export async function serverEntries(dialect: Dialect, limits: Omit<QueryLimits, 'maxRows'>): Promise<LogEntry[]> {
  if (!dialect.readQueryLog) throw new Error('it needs PostgreSQL, opened by a URL. Give an export of it as CSV');
  const { rows } = await dialect.readQueryLog({ ...limits, maxRows: MAX_SERVER_ROWS });
  return rows.map(([query, calls]) => ({ sql: String(query), count: Number(calls) }));
}

/** The SQL of a file, or of a folder's `.sql` files. A dbt project is read from its manifest, if it has one. */
export async function* entriesIn(path: string, signal?: AbortSignal): AsyncGenerator<LogEntry> {
  const stats = await stat(path).catch((cause) => {
    throw cause.code === 'ENOENT' ? new Error('there is no such file or folder', { cause }) : cause;
  });
  for (const file of stats.isDirectory() ? await filesIn(path) : [path]) {
    throwIfAborted(signal);
    yield* await readEntries(file);
  }
}

async function filesIn(root: string): Promise<string[]> {
  for (const manifest of [join(root, 'target', 'manifest.json'), join(root, 'manifest.json')])
    if (await stat(manifest).catch(() => false)) return [manifest];
  const [folders, files] = [[root], [] as string[]];
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (SKIPPED_FOLDERS.test(entry.name)) continue;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (/\.sql$/i.test(entry.name)) files.push(join(folder, entry.name));
    }
    if (files.length + folders.length > MAX_FILES)
      throw new Error(`it has more than ${MAX_FILES} files and folders. Name a smaller one`);
  }
  if (files.length === 0) throw new Error('it has no .sql file');
  return files.sort();
}

async function readEntries(path: string): Promise<LogEntry[]> {
  const stats = await stat(path);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw new Error(`${path} is not a file of at most 200 MB`);
  const type = extname(path).toLowerCase();
  if (['.csv', '.tsv', '.xlsx'].includes(type)) return entriesOf(await recordsIn(path));
  const text = decodeText(await readFile(path));
  if (text.includes('\0')) throw new Error(`${path} is not text. Unpack it, or save it as .sql`);
  if (type === '.jsonl' || type === '.ndjson')
    return entriesOf(
      text
        .split('\n')
        .filter((line) => line.trim())
        .map(parseJson),
    );
  if (type !== '.json') return [{ sql: text }];
  const json = parseJson(text);
  if (Array.isArray(json)) return entriesOf(json);
  const manifest = Manifest.safeParse(json);
  if (!manifest.success) throw new Error('it is neither a list of queries nor a dbt manifest, which has `nodes`');
  return dbtEntries(manifest.data);
}

async function recordsIn(path: string): Promise<unknown[]> {
  const [{ openTables }, { readTable }] = await Promise.all([
    import('@terno/internal/table/open-tables'),
    import('@terno/internal/table/read-table'),
  ]);
  const isHeader = ({ cells }: { cells: string[] }): boolean => cells.some((cell) => SQL_FIELD.test(cell));
  const records: unknown[] = [];
  for (const source of await openTables({ path, name: basename(path), options: {}, isHeader })) {
    const table = await readTable(source, {}, isHeader);
    for await (const batch of table.rows())
      for (const { cells } of batch)
        records.push(Object.fromEntries(cells.map((cell, at) => [table.header?.cells[at] ?? at, cell])));
  }
  return records;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message quotes the text, which may hold values.
    throw new Error('it is not valid JSON');
  }
}

/** Rows as `pg_stat_statements` has them. */
function entriesOf(records: readonly unknown[]): LogEntry[] {
  const entries = records.flatMap((record): LogEntry[] => {
    const field = (name: RegExp): unknown => Object.entries(record ?? {}).find(([key]) => name.test(key.trim()))?.[1];
    const sql = typeof record === 'string' ? record : field(SQL_FIELD);
    const count = Math.round(Number(String(field(COUNT_FIELD)).replace(/[, ]/g, '')));
    return typeof sql === 'string' ? [{ sql, count: count > 0 && Number.isFinite(count) ? count : 1 }] : [];
  });
  if (entries.length === 0 && records.length > 0) throw new Error('it has no column named query or sql');
  return entries;
}
