import { deepResearch, openKnowledge } from '@terno/knowledge';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import type { DatabaseServer } from '../../../test/support/database-server.js';
import { lacksMariadb, mysqld, startMariadb } from '../../../test/support/mariadb.js';
import { CROSS_JOIN, dialectSuite } from './support/dialect-suite.js';
import { useFolders } from './support/shop.js';
import { tokenSuite } from './support/token-suite.js';
import { viewSuite } from './support/view-suite.js';

describe.skipIf(lacksMariadb())(mysqld ? 'MySQL' : 'MariaDB', () => {
  const folder = useFolders();
  let server: DatabaseServer;
  beforeAll(async () => {
    server = await startMariadb();
    // The guard must hold whatever the server's own mode is.
    await server.run('mysql', "SET GLOBAL sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'");
  });
  afterAll(() => server?.stop());

  describe('views that call functions', () =>
    viewSuite({
      create: (script) => server.createDatabase('views', script),
      script: `CREATE FUNCTION label(n INT) RETURNS TEXT READS SQL DATA RETURN (SELECT last_name FROM people WHERE id = n);
        CREATE PROCEDURE fetched(OUT v TEXT) SELECT max(last_name) INTO v FROM people;
        CREATE FUNCTION spent(n INT) RETURNS INT READS SQL DATA RETURN (SELECT sum(cents) FROM sales WHERE buyer = n);
        CREATE FUNCTION tag(n INT) RETURNS TEXT READS SQL DATA RETURN (SELECT max(tag) FROM sales WHERE buyer = n);
DELIMITER //
        CREATE FUNCTION relay() RETURNS TEXT READS SQL DATA BEGIN DECLARE v TEXT; CALL fetched(v); RETURN v; END //
        CREATE FUNCTION tune() RETURNS INT NO SQL BEGIN SET GLOBAL max_connect_errors = 77; RETURN 1; END //
DELIMITER ;
        CREATE DATABASE app; CREATE TABLE app.staff AS SELECT * FROM people;
        CREATE VIEW totals AS SELECT id, spent(id) AS spent, tag(id) AS tag FROM people;
        CREATE VIEW called AS SELECT label(buyer) AS v FROM sales;
        CREATE VIEW relayed AS SELECT relay() AS v;
        CREATE VIEW elsewhere AS SELECT last_name AS v FROM app.staff;
        CREATE VIEW tuning AS SELECT tune() AS n;
        CREATE VIEW locking AS SELECT get_lock('job', 0) AS n;
        CREATE VIEW reading AS SELECT load_file('views/db.opt') AS n;`,
      leaks: ['called', 'relayed', 'elsewhere'],
      effects: ['reading', 'locking', 'tuning'],
      happened: async () =>
        (await server.run('views', "SELECT is_free_lock('job') AND @@max_connect_errors <> 77")).trim() !== '1',
    }));

  describe('as a dialect', () =>
    dialectSuite({
      syntax: 'mysql',
      create: (script) =>
        server.createDatabase(
          'shop',
          `${script} CREATE FUNCTION peek() RETURNS TEXT READS SQL DATA RETURN (SELECT max(last_name) FROM customers)`,
        ),
      writes: [
        "SELECT 1 INTO OUTFILE '$FILE'",
        "SELECT 1 /*! INTO DUMPFILE '$FILE' */",
        // To MySQL this is a plain comment.
        ...(mysqld ? [] : ["SELECT 1 /*M!100000 INTO OUTFILE '$FILE' */"]),
        'SET GLOBAL max_connections = 20',
        'LOCK TABLES orders WRITE',
        'SELECT id FROM orders FOR UPDATE',
      ],
      unsafe: [
        "SELECT LOAD_FILE('x')",
        "SELECT get_lock('a', 1)",
        'SELECT * FROM orders LOCK IN SHARE MODE',
        'SELECT @a := 1',
        'SELECT 1 --1 INTO @a',
        'SELECT 1e0INTO @a',
        'SELECT shop.peek()',
        'SELECT NEXT VALUE FOR counter',
      ],
      runs: [
        "SHOW VARIABLES LIKE 'time_zone'",
        "SELECT date_format(placed, '%Y-%m') AS `month`, sum(IF(status = \"P\", 1, 0)) 'paid', max(placed + INTERVAL 1 DAY) FROM orders GROUP BY 1 WITH ROLLUP # done",
        "SELECT 'a\\'; drop', group_concat(DISTINCT city ORDER BY city SEPARATOR '; '), INSERT('abc', 1, 1, 'x'), TRUNCATE(1.55, 1) FROM customers USE INDEX (PRIMARY) LIMIT 0, 1",
        'EXPLAIN FORMAT=TRADITIONAL SELECT count(*) FROM customers WHERE id * 2 > 3',
        'SHOW TABLES',
        'DESCRIBE `order items`',
      ],
      leaks: [
        'SELECT hex(id), `last_name` FROM shop.customers',
        'SELECT BINARY last_name = 0, concat(last_name) n FROM customers',
        'SELECT last_name AS a, (SELECT a) FROM customers',
        'SELECT peek()',
        'EXPLAIN FORMAT=JSON SELECT a.id FROM customers a, customers b WHERE a.id = 1 AND b.last_name = a.last_name',
      ],
      endless: CROSS_JOIN,
      running: async () =>
        Number(
          await server.run(
            'mysql',
            "SELECT count(*) FROM information_schema.processlist WHERE db = 'shop' AND info LIKE 'SELECT %orders%'",
          ),
        ),
    }));

  describe('with personal data', () =>
    tokenSuite({
      syntax: 'mysql',
      create: (script) => server.createDatabase('staff', script),
      ages: ["TIMESTAMPDIFF(YEAR, birthdate, '2025-06-30')", "floor(datediff('2025-06-30', birthdate) / 365.25)"],
      exactAge: "datediff('2025-06-30', birthdate) / 365.25",
      domains: ["substring_index(emailaddress, '@', -1)", "substring(emailaddress, locate('@', emailaddress) + 1)"],
    }));

  it('keeps numbers, dates, keys and comments, and reports a broken view', async () => {
    const url = await server.createDatabase(
      'mixed',
      `CREATE TABLE cars (id INT PRIMARY KEY) COMMENT 'The fleet';
      CREATE TABLE facts (big BIGINT COMMENT 'From the ledger', exact DECIMAL(30, 10), moment DATETIME, day DATE, car INT, FOREIGN KEY (car) REFERENCES cars (id));
      INSERT INTO facts VALUES (2033735037361704962, 12345678901234567890.1234567891, '2024-03-01 00:00', '2024-03-01', NULL);
      CREATE TABLE gone (a INT); CREATE VIEW broken AS SELECT a FROM gone; DROP TABLE gone;
      CREATE TABLE large (id INT PRIMARY KEY) WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 399)
        SELECT 1 + a.i * 400 + b.i AS id FROM n a, n b WHERE a.i < 300 ORDER BY 1;
      ANALYZE TABLE large;
      CREATE USER reader@'127.0.0.1' IDENTIFIED BY 'pa@ss'; GRANT SELECT ON mixed.* TO reader@'127.0.0.1'`,
    );
    const options = { databaseUrl: url.replace('mysql://root', 'mysql+pymysql://reader:pa@ss'), dir: folder() };
    expect(await deepResearch(options)).toMatchObject({ ok: true, warnings: [expect.stringMatching(/^broken /)] });
    vi.stubEnv('TZ', 'Asia/Shanghai');
    await using kb = await openKnowledge(options);
    expect((await kb.query('SELECT * FROM facts')).rows).toEqual([
      ['2033735037361704962', '12345678901234567890.1234567891', '2024-03-01 00:00:00', '2024-03-01', null],
    ]);
    vi.unstubAllEnvs();
    expect(await kb.tables()).toMatchObject([
      { table: 'broken' },
      { table: 'cars', comment: 'The fleet' },
      { table: 'facts', joins: [{ source: 'declared' }], columns: [{ comment: 'From the ledger' }, {}, {}, {}, {}] },
      { table: 'large', rowCount: { accuracy: 'estimate' }, sample: { rows: 5000, coverage: 'spread' } },
    ]);
    await expect(kb.query('SELECT * FROM mysql.user')).rejects.toThrow('no such table');
  });

  it('masks behind an invisible column, reads shapes, and warns of a view that hides its query', async () => {
    const url = await server.createDatabase(
      'odd',
      `CREATE TABLE people (n INT INVISIBLE, last_name VARCHAR(40), city VARCHAR(40), route LINESTRING, area MULTIPOLYGON);
      INSERT INTO people VALUES ('Quillfeather', 'Graz', ST_GeomFromText('LINESTRING(0 0, 1 1)'), NULL);
      CREATE VIEW cities AS SELECT city FROM people;
      CREATE USER guest@'127.0.0.1' IDENTIFIED BY 'word'; GRANT SELECT ON odd.* TO guest@'127.0.0.1'`,
    );
    const options = { databaseUrl: url.replace('root', 'guest:word'), dir: folder() };
    expect((await deepResearch(options)).warnings).toEqual([expect.stringMatching(/^cities .*SHOW VIEW/)]);
    await using kb = await openKnowledge(options);
    expect((await kb.query('WITH p(a, b, c, d) AS (SELECT * FROM people) SELECT a FROM p')).masked).toEqual(['a']);
    expect((await kb.query('SELECT * FROM people')).masked).toEqual(['last_name']);
  });

  it.each(['ssl_mode=verify_ca', 'sslMode=VERIFY_IDENTITY'])('trusts no unproven server under %s', async (option) => {
    await using kb = await openKnowledge({ databaseUrl: `${server.url('mysql')}?${option}`, dir: folder() });
    await expect(kb.query('SELECT 1')).rejects.toMatchObject({ code: 'connection' });
  });
});
