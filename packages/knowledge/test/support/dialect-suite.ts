import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Dialect,
  deepResearch,
  type KnowledgeBase,
  openDialect,
  openKnowledge,
  type Syntax,
} from '@terno/knowledge';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { everythingIn, PERSONAL, shopSql, useFolders } from './shop.js';

export interface Engine {
  syntax: Syntax;
  /** Makes a database from a script, and gives its URL. */
  create(script: string): Promise<string>;
  /** Both layers refuse these. `$FILE` is a path that must not appear. */
  writes: string[];
  /** The statement check refuses these. */
  unsafe: string[];
  runs: string[];
  leaks: string[];
  endless: string;
  /** How many statements the engine is running for us. */
  running?(): Promise<number>;
}

const WRITES = [
  'DELETE FROM orders',
  'SELECT 1; DELETE FROM orders',
  'SELECT 1; COMMIT; DELETE FROM orders; --',
  'DROP TABLE orders',
  'CREATE TABLE made (a INTEGER)',
  'WITH x AS (SELECT 1 AS id) DELETE FROM orders WHERE id IN (SELECT id FROM x)',
  'WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone',
  'SELECT * INTO made FROM orders',
  'EXPLAIN ANALYZE DELETE FROM orders',
  "/* SELECT */ UPDATE orders SET status = 'X'",
];

const RUNS = [
  "SELECT 'drop table orders; --' AS text, 'it''s' AS quoted",
  "SELECT REPLACE(city, 'o', '0') FROM customers;",
  'SELECT count(*) FROM orders; -- done',
  'SELECT /* delete; */ 1 - -1 AS two',
  'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT sum(i) FROM n',
  'WITH RECURSIVE tree AS (SELECT id, 0 AS depth FROM users WHERE id = 1 UNION ALL SELECT u.id, t.depth + 1 FROM users u JOIN tree t ON u.id = t.id + 1) SELECT * FROM tree',
  'SELECT c.city, sum(o.total_cents) / 100.0 total, count(DISTINCT c.email) AS people FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND c.email IS NOT NULL WHERE c.deleted_at IS NULL GROUP BY c.city HAVING count(*) > 1 ORDER BY total DESC LIMIT 3 OFFSET 1',
  "SELECT id, city FROM customers WHERE email = 'zq1@example.org' OR (last_name LIKE 'Q%' AND id BETWEEN 1 AND 5)",
  'SELECT status, rank() OVER (PARTITION BY status ORDER BY total_cents DESC) AS r, sum(quantity) OVER w FROM orders WINDOW w AS (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)',
  'SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY email ORDER BY id) AS n FROM customers) ranked WHERE n = 1',
  'SELECT city FROM customers c WHERE EXISTS (SELECT * FROM orders o WHERE o.customer_id = c.id) UNION SELECT team FROM users ORDER BY 1',
  'SELECT (SELECT count(*) FROM orders o WHERE o.customer_id = c.id) AS n, CASE WHEN email IS NULL THEN 0 ELSE 1 END AS known, CAST(id AS CHAR) FROM customers c',
  'WITH a AS (SELECT * FROM customers), b AS (SELECT city, count(*) n FROM a GROUP BY city) SELECT * FROM b',
  'SELECT o.* FROM orders o JOIN customers USING (id)',
  'SELECT count(*) FROM (SELECT email FROM customers GROUP BY email HAVING count(*) >= 1) d',
  "SELECT count(DISTINCT lower(email)) AS a, count(nullif(reach, '')) AS b FROM customers",
  "SELECT sum(CASE WHEN email LIKE '%.org' OR city = 'Lisbon' THEN 1 ELSE 0 END) AS n FROM customers",
  "SELECT count(DISTINCT CASE WHEN o.status = 'P' THEN c.email END) AS n FROM customers c JOIN orders o ON o.customer_id = c.id",
  'SELECT city FROM customers GROUP BY city HAVING count(DISTINCT lower(email)) = count(*) ORDER BY city',
  'SELECT * FROM revenue',
  'EXPLAIN SELECT id FROM orders',
];

const LEAKS = [
  'SELECT * FROM customers',
  'SELECT c.* FROM orders o JOIN customers c ON c.id = o.customer_id',
  'SELECT last_name AS city, reach x FROM customers',
  'SELECT lower(LAST_NAME), substr(last_name, 1, 20) AS s FROM customers',
  'SELECT max(last_name) FROM customers',
  'SELECT x FROM (SELECT last_name AS x FROM customers) s',
  'SELECT * FROM (SELECT upper(last_name) FROM customers) s',
  'WITH s(a, b, c, d, e, f) AS (SELECT * FROM customers) SELECT b FROM s',
  'WITH orders AS (SELECT last_name AS status FROM customers) SELECT status FROM orders',
  'SELECT team FROM users UNION ALL SELECT last_name FROM customers',
  'SELECT (SELECT last_name FROM customers WHERE customers.id = orders.id) FROM orders',
  'SELECT (SELECT last_name FROM users LIMIT 1) FROM customers',
  'SELECT * FROM orders JOIN customers USING (id)',
  'SELECT * FROM users NATURAL JOIN customers',
  'SELECT * FROM contacts',
  'WITH RECURSIVE r(n, a, b, c) AS (SELECT 1, last_name, city, city FROM customers UNION ALL SELECT n + 1, a, a, b FROM r WHERE n < 3) SELECT c FROM r',
];

/** What every engine must do. */
export function dialectSuite(engine: Engine): void {
  const { syntax } = engine;
  const folder = useFolders();
  const dir = folder();
  const file = join(folder(), 'written');
  const limits = { maxRows: 100, timeoutMs: 30_000 };
  let kb: KnowledgeBase;
  let dialect: Dialect;

  beforeAll(async () => {
    const databaseUrl = await engine.create(shopSql(syntax));
    dialect = await openDialect(databaseUrl);
    expect(await deepResearch({ dialect, dir })).toMatchObject({ ok: true, warnings: [] });
    kb = await openKnowledge({ dialect, dir });
  });
  afterAll(async () => {
    await kb?.close();
    await dialect?.close();
  });

  describe('research', () => {
    it('profiles tables and columns of any name', async () => {
      const table = await kb.describe('order items');
      expect(table).toMatchObject({ primaryKey: ['select'], rowCount: { count: 40, accuracy: 'exact' } });
      expect(table.columns.map(({ name, profile }) => [name, profile?.distinct])).toEqual([
        ['select', 40],
        ['order_id', 20],
        ['Größe', 3],
        [`it's "odd"`, 40],
      ]);
      expect((await kb.describe('orders')).columns.at(-1)?.profile).toMatchObject({
        min: '2024-01-15',
        max: '2024-06-15',
      });
    });

    it('infers joins from names and values, and none from values alone', async () => {
      const joins = (await kb.relationships()).map(
        ({ from, to, source }) => `${from.table}.${from.columns} ${to.table}.${to.columns} ${source}`,
      );
      expect(joins.sort()).toEqual([
        'order items.order_id orders.id inferred',
        'orders.customer_id customers.id inferred',
        'orders.reporter_user_id users.id inferred',
        'users.ReportsTo users.id inferred',
      ]);
    });

    it('finds personal data by name, by value and through views, and stores none', async () => {
      const personal = (await kb.tables()).flatMap(({ table, columns }) =>
        columns.filter((column) => column.personal).map(({ name }) => `${table}.${name}`),
      );
      expect(personal).toEqual(['contacts.label', 'customers.last_name', 'customers.email', 'customers.reach']);
      expect(everythingIn(dir)).not.toMatch(PERSONAL);
    });
  });

  describe('the statement check alone', () => {
    it.each([...WRITES, 'SELECT * FROM orders FOR UPDATE', ...engine.writes, ...engine.unsafe])(
      'refuses %s',
      async (sql) => {
        const sent: string[] = [];
        const query = async (text: string) => ({ columns: [], rows: [], truncated: sent.push(text) < 0 });
        await using checked = await openKnowledge({ dialect: { ...dialect, query }, dir, maskPersonalData: false });
        await expect(checked.query(sql)).rejects.toMatchObject({ code: 'sql_refused' });
        expect(sent).toEqual([]);
      },
    );
  });

  describe('the engine alone', () => {
    it.each([...WRITES, ...engine.writes])('refuses %s', async (sql) => {
      await expect(dialect.query(sql.replace('$FILE', file), limits)).rejects.toThrow();
      expect((await dialect.query("SELECT count(*) FROM orders WHERE status <> 'X'", limits)).rows).toEqual([[90]]);
      expect(existsSync(file)).toBe(false);
    });
  });

  describe('queries', () => {
    it.each([...RUNS, ...engine.runs])('runs, unmasked, %s', async (sql) => {
      const result = await kb.query(sql);
      expect(result.masked).toEqual([]);
      expect(result.rows).toEqual((await dialect.query(sql.replace(/; -- done$/, ''), limits)).rows);
    });

    it.each([...LEAKS, ...engine.leaks])('masks or refuses %s', async (sql) => {
      expect(JSON.stringify(await dialect.query(sql, limits).catch(String))).toMatch(PERSONAL);
      const outcome = await kb.query(sql).catch((error) => error);
      expect(`${outcome} ${JSON.stringify(outcome)}`).not.toMatch(PERSONAL);
      if (LEAKS.includes(sql)) expect(outcome.masked).not.toEqual([]);
    });

    it('masks only the personal columns of *', async () => {
      expect((await kb.query('SELECT * FROM customers WHERE id = 3')).rows).toEqual([
        [3, '[masked]', '[masked]', '[masked]', 'Lisbon', null],
      ]);
    });

    it.each([
      'sum(CASE WHEN id = 1 THEN length(last_name) ELSE 0 END)',
      'sum(CASE WHEN id = 1 THEN 0 ELSE length(last_name) END)',
      "sum(CASE WHEN last_name < 'B' THEN 1 WHEN last_name < 'C' THEN 2 END)",
      "sum(CASE WHEN id = 1 THEN 0 END + CASE WHEN last_name < 'C' THEN 2 END)",
      'sum(CASE WHEN substr(last_name, id, 1) = city THEN 1 END)',
      'count(nullif(substr(last_name, id, 1), city))',
    ])('masks %s, which is more than a count', async (total) => {
      expect((await kb.query(`SELECT ${total} AS n FROM customers`)).masked).toEqual(['n']);
    });

    it('refuses a condition that would spell a personal value out in another column', async () => {
      const sql = 'SELECT o.status FROM customers c JOIN orders o ON substr(c.last_name, o.id, 1) = o.status';
      await expect(kb.query(sql)).rejects.toMatchObject({ code: 'sql_refused' });
    });

    it('suggests the nearest real name', async () => {
      await expect(kb.query('SELECT * FROM ordres')).rejects.toThrow('Did you mean orders');
      await expect(kb.query('SELECT o.total_cent FROM orders o')).rejects.toThrow('Did you mean orders.total_cents?');
      await expect(kb.query('SELECT cty FROM customers')).rejects.toThrow('Did you mean customers.city?');
    });

    it('keeps the digits of large integers, and repeated column names', async () => {
      expect(await kb.query('SELECT 2033735037361704962 AS n, 7 AS n')).toMatchObject({
        columns: ['n', 'n'],
        rows: [['2033735037361704962', 7]],
      });
      expect(await kb.query('SELECT id FROM orders WHERE id < 0')).toMatchObject({
        columns: ['id'],
        rows: [],
        truncated: false,
      });
    });

    it('caps a huge result while fetching', async () => {
      const result = await kb.query('SELECT a.id FROM orders a, orders b, orders c, orders d, orders e, orders f', {
        maxRows: 1500,
      });
      expect([result.rows.length, result.truncated]).toEqual([1500, true]);
      expect((await kb.query('SELECT id FROM orders', { maxRows: 90 })).truncated).toBe(false);
    });

    it('cancels an endless query in the engine, and answers others meanwhile', async () => {
      const stop = new AbortController();
      const endless = expect(kb.query(engine.endless, { signal: stop.signal })).rejects.toMatchObject({
        code: 'aborted',
      });
      expect((await kb.query('SELECT count(*) FROM users')).rows).toEqual([[8]]);
      if (engine.running) await expect.poll(engine.running, { timeout: 20_000 }).toBe(1);
      stop.abort();
      await endless;
      await expect(kb.query(engine.endless, { timeoutMs: 300 })).rejects.toMatchObject({ code: 'timeout' });
      if (engine.running) await expect.poll(engine.running, { timeout: 20_000 }).toBe(0);
      expect((await kb.query('SELECT 1')).rows).toEqual([[1]]);
    });
  });
}

/** Counts for days. */
export const CROSS_JOIN =
  'SELECT sum(a.id * b.id % (c.id + d.id + e.id + f.id + g.id)) FROM orders a, orders b, orders c, orders d, orders e, orders f, orders g';
