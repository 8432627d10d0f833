import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { describe, expect, it } from 'vitest';
import { CROSS_JOIN, dialectSuite } from './support/dialect-suite.js';
import { useFolders } from './support/shop.js';

const folder = useFolders();

async function run(path: string, script: string) {
  const instance = await DuckDBInstance.create(path);
  const connection = await instance.connect();
  await connection.run(script);
  connection.closeSync();
  instance.closeSync();
  return path;
}

describe('DuckDB', () =>
  dialectSuite({
    syntax: 'duckdb',
    create: async (script) => `duckdb:///${await run(join(folder(), 'shop.duckdb'), script)}`,
    writes: [
      "COPY orders TO '$FILE'",
      "ATTACH '$FILE' AS other",
      'SET enable_external_access = true',
      "SELECT * FROM read_text('$FILE')",
    ],
    unsafe: ["SELECT * FROM query('FROM customers')", "SELECT getenv('HOME')"],
    runs: [
      'FROM orders SELECT status, count(*) GROUP BY ALL ORDER BY ALL',
      'SELECT * EXCLUDE (last_name, email, reach) FROM customers QUALIFY row_number() OVER (ORDER BY id) = 1',
      "SELECT {'a': 1}, [x * 2 FOR x IN [1, 2]], 1.10::DECIMAL(30, 20)",
    ],
    leaks: [
      'FROM customers',
      'SELECT c FROM customers c',
      "SELECT COLUMNS('last.*') FROM customers",
      'SELECT * REPLACE (last_name AS city) FROM customers',
      'SELECT last_name.upper() FROM customers',
      'SELECT x: last_name FROM customers',
      'SELECT s.a FROM (SELECT {a: last_name} AS s FROM customers) s',
      "SELECT 'x' AS city, 'x' AS team UNION ALL BY NAME SELECT last_name AS team, city FROM customers",
      'SELECT * FROM (SELECT last_name, id FROM customers) UNPIVOT (v FOR k IN (last_name))',
      'SELECT * FROM (SUMMARIZE customers)',
      "SELECT * FROM query_table('customers')",
    ],
    endless: CROSS_JOIN,
  }));

it('reads a folder of CSV and Parquet files as tables, and no file by its path', async () => {
  const data = folder();
  writeFileSync(join(data, 'shops.csv'), 'id;city;phone\r\n1;Porto;12345\r\n2;Graz;67890\r\n');
  await run(
    ':memory:',
    `COPY (SELECT i AS id, 1 + i % 2 AS shop_id, DATE '2024-03-01' AS day FROM range(9) t(i)) TO '${data}/sales.parquet'`,
  );
  const options = { databaseUrl: data, dir: folder() };
  expect(await deepResearch(options)).toMatchObject({ ok: true, counts: { tables: 2, relationships: 1 } });
  await using kb = await openKnowledge(options);
  expect(
    (await kb.query('SELECT city, phone, day FROM sales JOIN shops ON shops.id = shop_id WHERE sales.id = 0')).rows,
  ).toEqual([['Porto', '[masked]', '2024-03-01']]);
  await expect(kb.query(`FROM '${data}/shops.csv'`)).rejects.toMatchObject({ code: 'sql_refused' });
  await expect(kb.query(`FROM "${data}/shops.csv"`)).rejects.toThrow('no such table');
});

it('reads the very file that is named, gives values as the engine prints them, and spills to the temporary folder', async () => {
  const data = folder();
  writeFileSync(join(data, 'sales[1].csv'), 'n\n1\n');
  writeFileSync(join(data, 'sales1.csv'), 'n\n2\n');
  await using kb = await openKnowledge({ databaseUrl: data, dir: folder() });
  const { rows } = await kb.query(
    `SELECT n, 0.1::FLOAT, 16777216::FLOAT, '-infinity'::DATE, current_setting('temp_directory') LIKE '${tmpdir()}%' FROM "sales[1]"`,
  );
  expect(rows).toEqual([[1, 0.1, 16777216, '-infinity', true]]);
});
