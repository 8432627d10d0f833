// Researches a generated database that has no keys between its tables and no comments. No model is used.
// `--keep` leaves the folder, so that the report can be opened.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import Database from 'better-sqlite3';

const workdir = await mkdtemp(join(tmpdir(), 'terno-demo-'));
const keep = process.argv.includes('--keep');
const series = (count: number): string =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
const oneOf = (...values: string[]): string => `'${JSON.stringify(values)}' ->> (abs(random()) % ${values.length})`;

new Database(join(workdir, 'shop.db'))
  .exec(`CREATE TABLE customers (id INTEGER PRIMARY KEY, reach TEXT, city TEXT, deleted_at TEXT);
    CREATE TABLE employees (id INTEGER PRIMARY KEY, title TEXT, ReportsTo INTEGER);
    CREATE TABLE products (id INTEGER PRIMARY KEY, category TEXT, price_cents INTEGER);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, cust_id INTEGER, approved_by INTEGER, placed_on TEXT);
    CREATE TABLE order_lines (order_id INTEGER, product_id INTEGER, quantity INTEGER);
    ${series(200)} INSERT INTO customers SELECT i, 'person' || i || '@example.org', ${oneOf('Lisbon', 'Düsseldorf', 'Osaka')}, iif(i % 10, NULL, date()) FROM n;
    ${series(12)} INSERT INTO employees SELECT i, iif(i < 3, 'manager', 'clerk'), iif(i < 3, NULL, 1 + i % 2) FROM n;
    ${series(40)} INSERT INTO products SELECT i, ${oneOf('hats', 'scarves', 'gloves')}, 500 + i * 75 FROM n;
    ${series(900)} INSERT INTO orders SELECT i, 1 + abs(random()) % 200, 1 + i % 12, date('now', -(i % 300) || ' days') FROM n;
    ${series(2500)} INSERT INTO order_lines SELECT 1 + i % 900, 1 + abs(random()) % 40, 1 + i % 4 FROM n`)
  .close();

try {
  console.log('A generated shop: five tables, no foreign keys, no comments. No model is used in this demo.\n');
  const options = { databaseUrl: 'sqlite:///./shop.db', workdir };
  const report = await deepResearch(options);
  if (!report.ok) throw new Error(`Research failed: ${JSON.stringify(report.tasks)}`);
  await using kb = await openKnowledge(options);

  console.log('Joins, from names and values:');
  for (const { from, to, confidence, evidence } of await kb.relationships()) {
    console.log(
      `  ${`${from.table}.${from.columns} -> ${to.table}.${to.columns}`.padEnd(40)} ${confidence.toFixed(2)}  ${evidence[1]}`,
    );
  }
  console.log('Traps:');
  for (const { table, traps } of await kb.tables()) for (const { text } of traps) console.log(`  ${table}: ${text}`);

  const question = 'How many scarvs were sold in Dusseldorff?';
  console.log(
    `\n> ${question}\nAn agent gets the following from search. Here a template, not a model, turns it into SQL.`,
  );
  const values = (await kb.search(question)).flatMap((hit) => hit.values);
  const tables = values.map(({ table }) => table);
  const joins = await kb.joinPath(tables);
  const joined = new Set(joins.flatMap(({ from, to }) => [from.table, to.table]));
  const conditions = [
    ...joins.map(({ from, to }) => `${from.table}.${from.columns} = ${to.table}.${to.columns}`),
    ...values.map(({ table, column, value }) => `${table}.${column} = '${value}'`),
  ];
  const sql = `SELECT sum(quantity) FROM ${[...joined].join(', ')}\n  WHERE ${conditions.join('\n    AND ')}`;
  console.log(`  ${sql}\n  = ${(await kb.query(sql)).rows[0]?.[0]}\n\nThe guard:`);

  for (const attempt of [
    'SELECT id, upper(reach) FROM customers LIMIT 1',
    'SELECT cty FROM customers',
    'DELETE FROM orders',
  ]) {
    const outcome = await kb.query(attempt).then(
      ({ rows }) => JSON.stringify(rows),
      (error: Error) => error.message,
    );
    console.log(`  ${attempt}\n    ${outcome}`);
  }
  console.log(keep ? `\nOpen ${report.reportPath}` : '\nAdd --keep to look at the Markdown and the HTML report.');
} finally {
  if (!keep) await rm(workdir, { recursive: true, force: true });
}
