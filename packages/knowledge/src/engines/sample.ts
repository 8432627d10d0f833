import { kindOfType } from './column-kind.js';
import type { Dialect, QueryLimits, Syntax, TableSchema, Value } from './dialect.js';
import { asText, quoteName, quoteTable } from './sql-text.js';
import { rulesOf } from './syntax.js';

const MAX_SAMPLE_ROWS = 5000;
const MAX_SAMPLE_CELLS = 100_000;
const MAX_EXACT_COUNT = 100_000;
const MAX_VALUE_LENGTH = 300;
const SLICES = 20;

export interface RowCount {
  count: number;
  /** `estimate` comes from statistics or the spread of keys. */
  accuracy: 'exact' | 'estimate' | 'at least';
}

export interface Sample {
  rows: Value[][];
  rowCount: RowCount;
  /** `all` rows, rows `spread` over the table, or only the `first` ones. */
  coverage: 'all' | 'spread' | 'first';
}

type Limits = Omit<QueryLimits, 'maxRows'>;

/** Long values are cut in the engine, and bytes are never fetched. */
function selectList(table: TableSchema, syntax: Syntax): string {
  const { dynamicTypes, opaqueTypes } = rulesOf(syntax);
  const expressions = table.columns.map(({ name, type }) => {
    const column = quoteName(name, syntax);
    const kind = kindOfType(type);
    if (dynamicTypes) {
      return `CASE typeof(${column}) WHEN 'text' THEN substr(${column}, 1, ${MAX_VALUE_LENGTH}) WHEN 'blob' THEN '\\x' || hex(substr(${column}, 1, 16)) ELSE ${column} END`;
    }
    if (kind === 'binary' || opaqueTypes?.test(type)) return `CASE WHEN ${column} IS NOT NULL THEN '' END`;
    if (type === 'binary(16)') return column;
    return kind === 'text' || kind === 'other' ? `substr(${asText(column, syntax)}, 1, ${MAX_VALUE_LENGTH})` : column;
  });
  return expressions.join(', ');
}

/** The first rows, with a value for each column. */
export async function sampleColumns(dialect: Dialect, table: TableSchema, limits: QueryLimits): Promise<Value[][]> {
  const sql = `SELECT ${selectList(table, dialect.syntax)} FROM ${quoteTable(table, dialect.syntax)} LIMIT ${limits.maxRows}`;
  return (await dialect.query(sql, limits)).rows;
}

/** Reads a bounded number of rows, however large the table. The same data gives the same sample. */
export async function sampleTable(dialect: Dialect, table: TableSchema, limits: Limits): Promise<Sample> {
  const size = Math.max(200, Math.min(MAX_SAMPLE_ROWS, Math.floor(MAX_SAMPLE_CELLS / table.columns.length)));
  const first = await sampleColumns(dialect, table, { ...limits, maxRows: size });
  if (first.length < size)
    return { rows: first, rowCount: { count: first.length, accuracy: 'exact' }, coverage: 'all' };
  if (table.kind === 'view') return { rows: first, rowCount: { count: size, accuracy: 'at least' }, coverage: 'first' };

  const read = async (sql: string): Promise<Value[][]> => (await dialect.query(sql, { ...limits, maxRows: size })).rows;
  const from = quoteTable(table, dialect.syntax);
  const counted = Number(
    (await read(`SELECT count(*) FROM (SELECT 1 AS one FROM ${from} LIMIT ${MAX_EXACT_COUNT + 1}) bounded`))[0]?.[0],
  );
  const sliced = await sliceByKey(read, table, dialect.syntax, size);
  const statistic = (table.estimatedRows ?? 0) >= counted ? table.estimatedRows : undefined;
  const estimate =
    statistic ??
    sliced?.estimate ??
    (counted > MAX_EXACT_COUNT ? await planRows(read, from, dialect.syntax) : undefined);
  const rowCount: RowCount =
    counted <= MAX_EXACT_COUNT
      ? { count: counted, accuracy: 'exact' }
      : { count: Math.max(counted, estimate ?? 0), accuracy: estimate ? 'estimate' : 'at least' };
  const spread = sliced?.rows ?? (await sampleBlocks(read, table, dialect.syntax, size / rowCount.count));
  // Keys that lie in a few clusters leave most slices empty.
  if (spread.length >= size / 2) return { rows: spread, rowCount, coverage: 'spread' };
  return { rows: first, rowCount, coverage: 'first' };
}

type Read = (sql: string) => Promise<Value[][]>;

/** Runs of rows from evenly spaced points of an integer key, the last from its end, so that the newest are seen. */
async function sliceByKey(
  read: Read,
  table: TableSchema,
  syntax: Syntax,
  size: number,
): Promise<{ rows: Value[][]; estimate: number } | undefined> {
  const leading = table.columns.find(
    ({ name, type }) => name === table.primaryKey[0] && kindOfType(type) === 'integer',
  );
  const key = leading ? quoteName(leading.name, syntax) : rulesOf(syntax).rowId;
  if (!key) return undefined;
  const from = quoteTable(table, syntax);
  // A table WITHOUT ROWID has no such key.
  const [ends = []] = await read(`SELECT (SELECT min(${key}) FROM ${from}), (SELECT max(${key}) FROM ${from})`).catch(
    (error) => {
      if (error?.code !== 'invalid_sql') throw error;
      return [];
    },
  );
  const toKey = (value: Value | undefined): bigint | undefined =>
    /^-?\d+$/.test(String(value)) ? BigInt(String(value)) : undefined;
  const [low, high] = ends.map(toKey);
  if (low === undefined || high === undefined) return undefined;

  const each = Math.floor(size / SLICES);
  const startOf = (slice: number): bigint => low + ((high - low + 1n) * BigInt(slice)) / BigInt(SLICES);
  const rows: Value[][] = [];
  let estimate = 0;
  for (let slice = 0; slice < SLICES; slice++) {
    const [start, end] = [startOf(slice), startOf(slice + 1) - 1n];
    const isLast = slice === SLICES - 1;
    const run = await read(`SELECT ${selectList(table, syntax)}, ${key} AS terno_slice_key FROM ${from}
      WHERE ${key} BETWEEN ${start} AND ${end} ORDER BY terno_slice_key ${isLast ? 'DESC' : ''} LIMIT ${each}`);
    const reached = toKey(run.at(-1)?.at(-1)) ?? start;
    const covered = Number(isLast ? end - reached : reached - start) + 1;
    estimate += run.length < each ? run.length : (each * (Number(end - start) + 1)) / covered;
    rows.push(...run.map((row) => row.slice(0, -1)));
  }
  return { rows, estimate: Math.round(estimate) };
}

async function sampleBlocks(read: Read, table: TableSchema, syntax: Syntax, fraction: number): Promise<Value[][]> {
  const { blockSample } = rulesOf(syntax);
  if (!blockSample) return [];
  const percent = Math.min(100, fraction * 90).toFixed(10);
  // A foreign table can't be sampled so.
  return read(`SELECT ${selectList(table, syntax)} FROM ${quoteTable(table, syntax)} ${blockSample(percent)}`).catch(
    (error) => {
      if (error?.code !== 'invalid_sql') throw error;
      return [];
    },
  );
}

/** A planner may estimate a table that was never analysed from the size of its file. */
async function planRows(read: Read, from: string, syntax: Syntax): Promise<number | undefined> {
  const { plannedRows } = rulesOf(syntax);
  if (!plannedRows) return undefined;
  const [[plan] = []] = await read(`EXPLAIN SELECT * FROM ${from}`);
  return Number(plannedRows.exec(String(plan))?.[1]) || undefined;
}
