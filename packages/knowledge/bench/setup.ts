import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import Database from 'better-sqlite3';

export const { values: flags } = parseArgs({
  strict: false,
  options: { data: { type: 'string' }, only: { type: 'string' } },
});

const CONSTRAINTS = / (NOT NULL|NULL|DEFAULT|COLLATE|CHARACTER SET|AUTO_INCREMENT)\b.*/s;

export const scratch = mkdtempSync(join(tmpdir(), 'terno-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Undefined when it is absent, or `--only NAME,NAME` leaves it out. */
export function dataFolder(name: string): string | undefined {
  if (flags.only && !String(flags.only).split(',').includes(name)) return undefined;
  const folder = join(String(flags.data), name);
  if (flags.data && existsSync(folder)) return folder;
  console.log(`Skipped ${name}: pass --data FOLDER, with ${name}/ in it.`);
  return undefined;
}

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function createDatabase(name: string, fill: (database: Database.Database) => void): string {
  const path = join(scratch, name);
  const database = new Database(path);
  database.pragma('synchronous = OFF');
  database.pragma('foreign_keys = OFF');
  fill(database);
  database.close();
  return path;
}

export function readLines<Line>(path: string): Line[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** A line of `tables.jsonl`. With `database`, the table is named `database__table`. */
export interface TableLine {
  database?: string;
  table: string;
  columns: [name: string, type: string][];
  primaryKey?: string[];
}

/** A SQLite database with these tables, and no rows or foreign keys. */
export function createEmptyTables(name: string, tables: readonly TableLine[]): string {
  return createDatabase(name, (database) => {
    database.exec('BEGIN');
    for (const { database: pool, table, columns, primaryKey = [] } of tables) {
      // Quoted, since SQLite can't parse every engine's types.
      const parts = columns.map(([column, type]) => `${quote(column)} ${quote(type.replace(CONSTRAINTS, ''))}`);
      if (primaryKey.length > 0 && !flags['no-primary-keys']) parts.push(`PRIMARY KEY (${primaryKey.map(quote)})`);
      database.exec(`CREATE TABLE ${quote(pool ? `${pool}__${table}` : table)} (${parts})`);
    }
    database.exec('COMMIT');
  });
}
