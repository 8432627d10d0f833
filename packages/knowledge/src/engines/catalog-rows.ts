import type { TableSchema, Value } from './dialect.js';
import type { Pool } from './pool.js';

export type Reader = (sql: string) => Promise<Value[][]>;

/** Runs catalog queries, page by page where one answer would be too large. Each must have a stable order. */
export function catalogReader(pool: Pool, signal?: AbortSignal): Reader {
  const limits = { maxRows: 10_000_000, timeoutMs: 120_000, signal };
  return async (sql) => {
    let page = await pool.query(sql, limits);
    let rows = page.rows;
    while (page.truncated && page.rows.length > 0) {
      page = await pool.query(`${sql} LIMIT ${limits.maxRows} OFFSET ${rows.length}`, limits);
      rows = rows.concat(page.rows);
    }
    return rows;
  };
}

export const optionalText = (value: Value | undefined): string | undefined => (value ? String(value) : undefined);

/** Every row begins with its schema and table. */
export interface CatalogRows {
  /** Then kind, comment, estimated rows, definition. */
  tables: Value[][];
  /** Then name, type, nullable, comment. */
  columns: Value[][];
  /** One row a column: then index, column (null for an expression), unique, primary. */
  indexes: Value[][];
  /** One row a column: then constraint, column, and the schema, table and column that it references. */
  foreignKeys: Value[][];
}

export function assembleTables(rows: CatalogRows): TableSchema[] {
  const tables = new Map<string, TableSchema>();
  const keyOf = (row: Value[], parts = 2): string => JSON.stringify(row.slice(0, parts));
  for (const row of rows.tables) {
    const [schema, name, kind, comment, estimate, definition] = row;
    tables.set(keyOf(row), {
      schema: String(schema),
      name: String(name),
      kind: kind === 'view' || kind === 'materialized view' ? kind : 'table',
      comment: optionalText(comment),
      estimatedRows: Number(estimate) > 0 ? Math.round(Number(estimate)) : undefined,
      definition: optionalText(definition),
      columns: [],
      primaryKey: [],
      foreignKeys: [],
      indexes: [],
    });
  }
  for (const row of rows.columns) {
    const [, , name, type, nullable, comment] = row;
    tables.get(keyOf(row))?.columns.push({
      name: String(name),
      type: String(type ?? ''),
      nullable: Boolean(nullable),
      comment: optionalText(comment),
    });
  }
  const grouped = (all: Value[][]): { table?: TableSchema; first: Value[]; pick(at: number): string[] }[] => {
    const groups = new Map<string, Value[][]>();
    for (const row of all) groups.set(keyOf(row, 3), [...(groups.get(keyOf(row, 3)) ?? []), row]);
    return [...groups.values()].map((group) => {
      const first = group[0] ?? [];
      return { table: tables.get(keyOf(first)), first, pick: (at) => group.map((row) => String(row[at] ?? '')) };
    });
  };
  for (const { table, first, pick } of grouped(rows.indexes)) {
    if (!table) continue;
    if (first[5]) table.primaryKey = pick(3);
    else table.indexes.push({ name: String(first[2]), columns: pick(3), unique: Boolean(first[4]) });
  }
  for (const { table, first, pick } of grouped(rows.foreignKeys)) {
    const references = pick(6).filter(Boolean);
    table?.foreignKeys.push({ columns: pick(3), schema: String(first[4]), table: String(first[5]), references });
  }
  return [...tables.values()];
}
