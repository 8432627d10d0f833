import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { describe, expect, it } from 'vitest';
import { CROSS_JOIN, dialectSuite } from './support/dialect-suite.js';
import { shopSql, useFolders } from './support/shop.js';
import { tokenSuite } from './support/token-suite.js';
import { viewSuite } from './support/view-suite.js';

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
      "COPY (PIVOT orders ON status) TO '$FILE'",
      'WITH p AS (PIVOT orders ON status) DELETE FROM orders',
      'SET enable_external_access = true',
      "SELECT * FROM read_text('$FILE')",
    ],
    unsafe: ["SELECT * FROM query('FROM customers')", "SELECT getenv('HOME')"],
    runs: [
      'PIVOT orders ON status USING sum(total_cents) GROUP BY quantity ORDER BY quantity',
      'PIVOT customers ON city USING count(*) GROUP BY deleted_at ORDER BY 1',
      'WITH o AS (SELECT status, quantity FROM orders) PIVOT o ON status USING count(*) ORDER BY 1',
      'SELECT P FROM (PIVOT (SELECT status, id FROM orders) ON status USING max(id))',
      'UNPIVOT orders ON quantity, total_cents INTO NAME measure VALUE amount ORDER BY id, measure LIMIT 4',
      'SUMMARIZE users',
      'SELECT column_name, min FROM (SUMMARIZE SELECT city FROM customers)',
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
      'SUMMARIZE SELECT last_name AS id FROM customers',
      'PIVOT customers ON last_name USING count(*) GROUP BY city',
      'PIVOT customers ON city USING max(last_name) GROUP BY id',
      'PIVOT customers ON city USING count(*)',
      'PIVOT (SELECT city, last_name AS x FROM customers) ON city USING first(x) AS id',
      'UNPIVOT customers ON last_name, city INTO NAME k VALUE id2',
      'UNPIVOT (SELECT id, last_name FROM customers) ON COLUMNS(* EXCLUDE (id))',
      "SELECT * FROM query_table('customers')",
    ],
    endless: CROSS_JOIN,
  }));

describe('DuckDB, with personal data', () =>
  tokenSuite({
    syntax: 'duckdb',
    create: (script) => run(join(folder(), 'staff.duckdb'), script),
    ages: ["date_diff('year', birthdate, DATE '2025-06-30')", '2025 - year(birthdate)'],
    exactAge: "(DATE '2025-06-30' - birthdate) / 365.25",
    domains: ["split_part(emailaddress, '@', 2)", "regexp_extract(emailaddress, '@(.+)$', 1)"],
  }));

it('summarises a table, and hides the values of its personal columns alone', async () => {
  const databaseUrl = await run(join(folder(), 'shop.duckdb'), shopSql('duckdb'));
  await using kb = await openKnowledge({ databaseUrl, dir: folder() });
  const { rows } = await kb.query('SUMMARIZE customers');
  expect(rows.slice(0, 2).map((row) => row.slice(0, 4))).toEqual([
    ['id', 'INTEGER', '1', '30'],
    ['last_name', 'VARCHAR', '[masked]', '[masked]'],
  ]);
});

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

describe('views that call macros', () =>
  viewSuite({
    create: async (script) => `duckdb:///${await run(join(folder(), 'views.duckdb'), script)}`,
    script: `CREATE MACRO label(n) AS (SELECT last_name FROM people WHERE id = n);
      CREATE MACRO whole() AS TABLE FROM people;
      CREATE MACRO spent(n) AS (SELECT sum(cents) FROM sales WHERE buyer = n);
      CREATE MACRO tag_of(n) AS (SELECT max(tag) FROM sales WHERE buyer = n);
      CREATE VIEW totals AS SELECT id, spent(id) AS spent, tag_of(id) AS tag FROM people;
      CREATE VIEW called AS SELECT label(buyer) AS v FROM sales;
      CREATE VIEW returned AS SELECT last_name AS v FROM whole();
      CREATE VIEW named AS SELECT last_name AS v FROM query_table('people');`,
    leaks: ['called', 'returned', 'named'],
  }));
