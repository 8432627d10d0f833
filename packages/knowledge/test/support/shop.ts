import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Syntax } from '@terno/knowledge';
import Database from 'better-sqlite3';
import { afterAll } from 'vitest';

/** Parts of the personal values in the shop. None may reach a file, a model or a result. */
export const PERSONAL = /zq\d+@|Quillfeather|555-01\d\d/i;

const rows = (count: number, row: (n: number) => string) =>
  Array.from({ length: count }, (_, at) => `(${row(at + 1)})`).join(',\n');

/** A small shop with no foreign keys, in SQL that every engine takes. */
export function shopSql(syntax: Syntax): string {
  const sql = `
    CREATE TABLE customers (id INTEGER PRIMARY KEY, last_name VARCHAR(40), email VARCHAR(80), reach VARCHAR(80), city VARCHAR(40), deleted_at DATE);
    INSERT INTO customers VALUES ${rows(30, (n) => `${n}, 'Quillfeather${n}', 'zq${n}@example.org', '+1 202-555-01${10 + n}', '${['Lisbon', 'Düsseldorf', 'San Francisco'][n % 3]}', ${n % 10 ? 'NULL' : "'2024-05-01'"}`)};
    CREATE TABLE users (id INTEGER PRIMARY KEY, team VARCHAR(20), "ReportsTo" INTEGER);
    INSERT INTO users VALUES ${rows(8, (n) => `${n}, 'team ${n % 2}', ${n > 2 ? 1 + (n % 2) : 'NULL'}`)};
    CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER, reporter_user_id INTEGER, status VARCHAR(1), quantity INTEGER, total_cents INTEGER, placed DATE);
    INSERT INTO orders VALUES ${rows(90, (n) => `${n}, ${1 + (n % 25)}, ${1 + (n % 7)}, '${'PSC'[n % 3]}', ${1 + (n % 5)}, ${n * 100}, '2024-0${1 + (n % 6)}-15'`)};
    CREATE TABLE "order items" ("select" INTEGER PRIMARY KEY, order_id INTEGER, "Größe" VARCHAR(5), "it's ""odd""" INTEGER);
    INSERT INTO "order items" VALUES ${rows(40, (n) => `${n}, ${1 + (n % 20)}, '${'SML'[n % 3]}', ${n}`)};
    CREATE VIEW contacts AS SELECT id, upper(last_name) AS label, city FROM customers;
    CREATE VIEW revenue AS SELECT c.city, sum(o.total_cents) AS cents FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.city;`;
  return syntax === 'mysql' ? `SET sql_mode = 'ANSI_QUOTES'; ${sql}` : sql;
}

/** Gives new folders, which are removed after the test file. */
export function useFolders(): () => string {
  const base = mkdtempSync(join(tmpdir(), 'terno-knowledge-'));
  afterAll(() => rmSync(base, { recursive: true, force: true }));
  return () => mkdtempSync(join(base, 'case-'));
}

export function runSqlite(path: string, sql: string): string {
  const database = new Database(path);
  database.exec(`PRAGMA synchronous = OFF; ${sql}`);
  database.close();
  return path;
}

export function sqliteProject(folder: string, sql = shopSql('sqlite')) {
  return { databaseUrl: runSqlite(join(folder, 'shop.db'), sql), dir: join(folder, 'knowledge') };
}

/** Every byte under a folder, as text. */
export function everythingIn(folder: string): string {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name)));
  return paths
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, 'latin1'))
    .join('\n');
}

export function edit(path: string, change: (text: string) => string): void {
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}
