import { readFileSync } from 'node:fs';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import type { DatabaseServer } from '../../../test/support/database-server.js';
import { lacksPostgres, startPostgres } from '../../../test/support/postgres.js';
import { publicData } from '../../../test/support/services.js';
import { CROSS_JOIN, dialectSuite } from './support/dialect-suite.js';
import { everythingIn, useFolders } from './support/shop.js';
import { tokenSuite } from './support/token-suite.js';
import { viewSuite } from './support/view-suite.js';

describe.skipIf(lacksPostgres())('PostgreSQL', () => {
  const folder = useFolders();
  let server: DatabaseServer;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server?.stop());

  describe('views that call functions', () =>
    viewSuite({
      create: (script) => server.createDatabase('views', script),
      script: `CREATE EXTENSION dblink; CREATE EXTENSION tablefunc; ANALYZE;
        CREATE FUNCTION label(n int) RETURNS text STABLE LANGUAGE sql AS 'SELECT last_name FROM public.people WHERE id = n';
        CREATE FUNCTION relay(n int) RETURNS text LANGUAGE plpgsql AS 'BEGIN RETURN label(n); END';
        CREATE FUNCTION whole() RETURNS SETOF people STABLE LANGUAGE sql AS 'SELECT * FROM people';
        CREATE FUNCTION packed() RETURNS text STABLE LANGUAGE sql AS 'SELECT to_json(p)::text FROM people p';
        CREATE FUNCTION spent(n int) RETURNS bigint STABLE LANGUAGE sql AS 'SELECT sum(cents) FROM sales WHERE buyer = n';
        CREATE FUNCTION tag(n int) RETURNS text STABLE LANGUAGE sql AS
          'SELECT max(tag) FROM sales JOIN people p ON p.id = buyer WHERE buyer = n HAVING count(*) > 0';
        CREATE VIEW totals AS SELECT id, spent(id), tag(id) FROM people;
        CREATE VIEW called AS SELECT label(buyer) AS v FROM sales;
        CREATE VIEW relayed AS SELECT relay(buyer) AS v FROM sales;
        CREATE VIEW stacked AS SELECT v FROM called;
        CREATE MATERIALIZED VIEW stored AS SELECT label(buyer) AS v FROM sales;
        CREATE VIEW returned AS SELECT last_name AS v FROM whole();
        CREATE VIEW as_json AS SELECT packed() AS v;
        CREATE VIEW crossed AS SELECT * FROM crosstab('SELECT id, 1, last_name::text FROM people') AS t(id int, v text);
        CREATE VIEW as_xml AS SELECT table_to_xml('people', true, true, '')::text AS v;
        CREATE VIEW bounds AS SELECT histogram_bounds::text AS v FROM pg_stats WHERE tablename = 'people';
        CREATE FUNCTION purge() RETURNS text SECURITY DEFINER LANGUAGE sql AS $$SELECT dblink_exec(
          format('host=127.0.0.1 port=%s dbname=views user=%s', current_setting('port'), current_user), 'DELETE FROM sales')$$;
        CREATE VIEW purging AS SELECT purge();
        CREATE VIEW over_purging AS SELECT * FROM purging;
        CREATE FUNCTION version_file() RETURNS text SECURITY DEFINER LANGUAGE sql AS $$SELECT pg_read_file('PG_VERSION')$$;
        CREATE VIEW reading AS SELECT version_file();`,
      leaks: ['called', 'relayed', 'stacked', 'stored', 'returned', 'as_json', 'crossed', 'as_xml', 'bounds'],
      effects: ['reading', 'purging', 'over_purging'],
      happened: async () => (await server.run('views', 'SELECT count(*) FROM sales')).trim() !== '1',
    }));

  describe('as a dialect', () =>
    dialectSuite({
      syntax: 'postgresql',
      create: (script) =>
        server.createDatabase(
          'shop',
          `${script} CREATE SEQUENCE counter;
          CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders RETURNING 1';
          CREATE FUNCTION peek() RETURNS text STABLE LANGUAGE sql AS 'SELECT max(last_name) FROM customers';
          CREATE FUNCTION relay() RETURNS text STABLE LANGUAGE sql AS 'SELECT peek()';
          CREATE FUNCTION twice(n int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT n * 2';
          CREATE FUNCTION fiscal(d date) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT extract(year FROM d) + (d IS DISTINCT FROM d)::int';
          CREATE FUNCTION sly() RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT substring((SELECT max(last_name) FROM customers) FROM 1)'; ANALYZE`,
        ),
      writes: [
        'SELECT wipe()',
        "SELECT nextval('counter')",
        'SELECT * FROM orders FOR SHARE',
        "COPY orders TO '$FILE'",
        "SELECT pg_read_file('PG_VERSION')",
        'EXPLAIN (ANALYZE) DELETE FROM orders',
      ],
      unsafe: [
        'SELECT pg_advisory_lock(1)',
        "SELECT pg_catalog.set_config('transaction_read_only', 'off', false)",
        `SELECT "pg_ls_dir" /* */ ('.')`,
        "SELECT ('PG_VERSION'::text).pg_read_file",
        `SELECT U&"pg\\005fread_file"('PG_VERSION')`,
        "SELECT * FROM dblink('dbname=shop', 'SELECT 1') AS t(a int)",
        "SELECT query_to_xml('SELECT * FROM customers', true, true, '')",
        "SELECT '\\'; DELETE FROM orders; --'",
        'SET ROLE postgres',
        'SELECT relay()',
        'SELECT sly()',
        'SHOW primary_conninfo',
      ],
      runs: [
        'SELECT fiscal(placed) FROM orders ORDER BY id',
        'SHOW timezone',
        'SHOW TIME ZONE',
        "SELECT date_trunc('month', placed)::date AS month, percentile_cont(0.5) WITHIN GROUP (ORDER BY total_cents), extract(year FROM placed) FROM orders GROUP BY ROLLUP (1, 3) ORDER BY 1 NULLS LAST FETCH FIRST 5 ROWS ONLY",
        'SELECT DISTINCT ON (city) city, o.id FROM customers c CROSS JOIN LATERAL (SELECT id FROM orders WHERE customer_id = c.id ORDER BY id LIMIT 1) o ORDER BY city, o.id',
        `SELECT $$a; drop$$, E'\\';', '{"a": 1}'::jsonb ->> 'a', (ARRAY[1, 2])[1:1], twice(2), random() < 2, 1 IS DISTINCT FROM 2, substring('abc' FROM 2 FOR 1)`,
        "SELECT d::date, count(c.id) FROM generate_series('2024-05-01'::date, '2024-05-03', interval '1 day') d LEFT JOIN customers c ON c.deleted_at = d AND c.email ILIKE '%.org' GROUP BY 1 ORDER BY 1",
        'SELECT * FROM (VALUES (1), (2)) v(n), unnest(ARRAY[3]) WITH ORDINALITY u(a, b)',
        "SELECT table_name FROM information_schema.tables WHERE table_schema = 'public' ORDER BY 1",
        '(SELECT * FROM users LIMIT 1) UNION ALL (TABLE users LIMIT 0)',
      ],
      leaks: [
        'TABLE customers',
        'SELECT c FROM customers c',
        'SELECT row_to_json(c.*), to_jsonb(customers) FROM customers c, customers',
        'SELECT c.to_json FROM customers c',
        'SELECT (c).* FROM customers c',
        'SELECT b FROM customers AS c(a, b)',
        'SELECT upper FROM (SELECT upper(last_name) FROM customers) s',
        'WITH "Customers" AS (SELECT 1 AS last_name) SELECT last_name FROM customers',
        'WITH customers AS (SELECT * FROM customers) SELECT last_name FROM customers',
        'SELECT x FROM customers, LATERAL unnest(ARRAY[last_name]) x',
        'SELECT j.last_name FROM (customers JOIN users USING (id)) j',
        'SELECT 1 AS from, last_name FROM customers',
        'SELECT id FROM customers WHERE last_name::int = 1',
        'SELECT id FROM customers WHERE last_name::regtype IS NULL',
        "SELECT histogram_bounds::text FROM pg_stats WHERE attname = 'last_name'",
        'SELECT peek()',
      ],
      endless: CROSS_JOIN,
      running: async () =>
        Number(
          await server.run(
            'postgres',
            "SELECT count(*) FROM pg_stat_activity WHERE datname = 'shop' AND state = 'active' AND backend_type = 'client backend'",
          ),
        ),
    }));

  describe('with personal data', () =>
    tokenSuite({
      syntax: 'postgresql',
      create: (script) => server.createDatabase('staff', script),
      ages: [
        "extract(year FROM age(DATE '2025-06-30', birthdate))",
        "date_part('year', age(birthdate))::int",
        "(DATE '2025-06-30' - birthdate) / 365",
      ],
      exactAge: "(DATE '2025-06-30' - birthdate) / 365.25",
      domains: [
        "split_part(emailaddress, '@', 2)",
        "substring(emailaddress FROM '@(.*)$')",
        "substring(emailaddress FROM position('@' IN emailaddress) + 1)",
      ],
    }));

  it('knows a personal column by its comment, but not a key to one', async () => {
    const databaseUrl = await server.createDatabase(
      'comments',
      `CREATE TABLE hr (f1 int, f2 text, f3 text, home_id int, f4 text); INSERT INTO hr VALUES (31337, 'Okonkwo', 'Nx4', 7, 'cell');
      COMMENT ON COLUMN hr.f1 IS 'Unique national identification number, as issued.'; COMMENT ON COLUMN hr.f2 IS 'Name of the reviewer';
      COMMENT ON COLUMN hr.f3 IS 'Badge (PII)'; COMMENT ON COLUMN hr.home_id IS 'Home address. Foreign key.'; COMMENT ON COLUMN hr.f4 IS 'Kind of telephone number'`,
    );
    await using kb = await openKnowledge({ databaseUrl, dir: folder() });
    expect((await kb.query('SELECT * FROM hr')).masked).toEqual(['f1', 'f2', 'f3']);
  });

  it('says what kind of error quoted a personal value, without the value', async () => {
    const databaseUrl = await server.createDatabase('errors', "CREATE TABLE users AS SELECT 'Okonkwo' AS surname");
    await using kb = await openKnowledge({ databaseUrl, dir: folder() });
    const { message } = await kb.query('SELECT surname::int FROM users').catch((error) => error);
    expect(message).toMatch(
      /^The query failed while it ran: invalid input syntax for type integer\. The rest is withheld[^"]*$/,
    );
  });

  it("lists all of an enum's labels, used or not", async () => {
    const script = `CREATE TYPE mood AS ENUM ('calm', 'cross', 'on hold'); CREATE TABLE days (felt mood); INSERT INTO days VALUES ('cross')`;
    const options = { databaseUrl: await server.createDatabase('moods', script), dir: folder() };
    await deepResearch(options);
    await using kb = await openKnowledge(options);
    expect(readFileSync(`${options.dir}/tables/days.md`, 'utf8')).toContain('one of "calm", "cross", "on hold"');
    expect((await kb.search('which are on hold'))[0]?.values).toMatchObject([{ column: 'felt', value: 'on hold' }]);
  });

  it('hides a composite value that has a personal field, however deep', async () => {
    const script = `CREATE TYPE spot AS (street text, town text); CREATE TYPE leg AS (hours int, ends spot);
      CREATE TYPE extent AS (width int, height int); CREATE TABLE trips (legs leg[], box extent);
      INSERT INTO trips VALUES (ARRAY[(2, ('Larchweg 9', 'Ulm'))::leg], (3, 4))`;
    await using kb = await openKnowledge({ databaseUrl: await server.createDatabase('trips', script), dir: folder() });
    expect((await kb.query('SELECT legs, (legs[1]).ends, box FROM trips')).rows).toEqual([
      ['[masked]', '[masked]', '(3,4)'],
    ]);
  });

  it('takes the schema that the URL names for the default one', async () => {
    const url = await server.createDatabase(
      'schemas',
      `CREATE SCHEMA app; CREATE TABLE public.items AS SELECT 'public' AS place; CREATE TABLE app.items AS SELECT 'app' AS place`,
    );
    await using kb = await openKnowledge({ databaseUrl: `${url}?schema=app`, dir: folder() });
    expect((await kb.query('SELECT place FROM items')).rows).toEqual([['app']]);
    expect((await kb.tables()).map(({ table }) => table)).toEqual(['items', 'public.items']);
    await using wrong = await openKnowledge({ databaseUrl: `${url}?schema=ap`, dir: folder() });
    await expect(wrong.query('SELECT 1')).rejects.toThrow('there is no schema "ap"');
  });

  it('crawls schemas, partitions, views and comments, as a role that may not read everything', async () => {
    const url = await server.createDatabase(
      'mixed',
      `CREATE SCHEMA app; CREATE SCHEMA testing;
      CREATE TABLE public.cars (id int PRIMARY KEY); CREATE TABLE testing.cars (id uuid PRIMARY KEY, tags text[], spec json, photo bytea);
      INSERT INTO testing.cars VALUES (gen_random_uuid(), '{a}', '{}', '\\x00');
      CREATE TABLE app."orderItems" (big bigint, exact numeric(30, 10), moment timestamp, day date, car int REFERENCES cars);
      INSERT INTO app."orderItems" VALUES (2033735037361704962, 12345678901234567890.1234567891, '2024-03-01 00:00', '2024-03-01');
      COMMENT ON TABLE app."orderItems" IS 'One line of an order'; COMMENT ON COLUMN app."orderItems".big IS 'From the ledger';
      CREATE TABLE events (day int) PARTITION BY LIST (day);
      DO $$ BEGIN FOR i IN 1..365 LOOP EXECUTE format('CREATE TABLE events_%s PARTITION OF events FOR VALUES IN (%s)', i, i); END LOOP; END $$;
      CREATE MATERIALIZED VIEW totals AS SELECT count(*) FROM events; CREATE VIEW broken AS SELECT 1 / (count(*) - count(*)) AS n FROM cars;
      CREATE TABLE large AS SELECT i % 7 AS kind FROM generate_series(1, 200000) i;
      CREATE ROLE reader LOGIN PASSWORD 'pa@ss'; GRANT USAGE ON SCHEMA app, testing TO reader;
      GRANT SELECT ON ALL TABLES IN SCHEMA public, app, testing TO reader; CREATE TABLE hidden (a int)`,
    );
    const options = {
      databaseUrl: url.replace('postgresql://postgres', 'postgresql+psycopg2://reader:pa@ss'),
      dir: folder(),
    };
    const report = await deepResearch(options);
    expect(report.ok).toBe(true);
    expect(report.warnings).toEqual([
      expect.stringMatching(/^hidden .*permission denied/),
      expect.stringMatching(/^broken .*division by zero/),
    ]);
    expect(everythingIn(options.dir)).not.toContain('pa@ss');

    vi.stubEnv('TZ', 'Asia/Shanghai');
    await using kb = await openKnowledge({ ...options, databaseUrl: options.databaseUrl.replace('pa@ss', 'pa%40ss') });
    expect((await kb.query('SELECT * FROM app."orderItems"')).rows).toEqual([
      ['2033735037361704962', '12345678901234567890.1234567891', '2024-03-01 00:00:00', '2024-03-01', null],
    ]);
    vi.unstubAllEnvs();
    expect(await kb.tables()).toMatchObject([
      {
        table: 'app.orderItems',
        comment: 'One line of an order',
        columns: [{ comment: 'From the ledger' }, {}, {}, {}, {}],
      },
      { table: 'broken', kind: 'view' },
      { table: 'cars' },
      { table: 'events', partitionCount: 365 },
      { table: 'hidden' },
      { table: 'large', rowCount: { accuracy: 'estimate' }, sample: { coverage: 'spread' } },
      { table: 'testing.cars', rowCount: { count: 1 } },
      { table: 'totals', kind: 'materialized view' },
    ]);
    expect(await kb.relationships()).toMatchObject([
      { from: { table: 'app.orderItems' }, to: { table: 'cars' }, source: 'declared' },
    ]);

    const failure = await deepResearch({
      ...options,
      databaseUrl: options.databaseUrl.replace('pa@ss', 'wr@ng'),
    }).catch((error) => error);
    expect([failure.code, /wr@|@ng/.test(failure.message)]).toEqual(['authentication', false]);
  });

  it.each(['a/b#c', 'x?y=1@z', '100%:ü', 'a@b/c@d'])('connects with the unescaped password %s', async (password) => {
    await server.run('postgres', `DROP ROLE IF EXISTS guest; CREATE ROLE guest LOGIN PASSWORD '${password}'`);
    const databaseUrl = `${server.url().replace('//postgres', `//guest:${password}`)}?application_name=me@work`;
    await using kb = await openKnowledge({ databaseUrl, dir: folder() });
    expect((await kb.query("SELECT current_user, current_setting('application_name')")).rows).toEqual([
      ['guest', 'me@work'],
    ]);
  });

  it('does without TLS only where sslmode allows that', async () => {
    const outcomes = ['prefer', 'allow', 'require'].map(async (mode) => {
      await using kb = await openKnowledge({ databaseUrl: `${server.url()}?sslmode=${mode}`, dir: folder() });
      return await kb.query('SELECT 1').then(
        ({ rows }) => rows,
        ({ code }) => code,
      );
    });
    expect(await Promise.all(outcomes)).toEqual([[[1]], [[1]], 'connection']);
  });

  const pagila = publicData('pagila');
  it.skipIf(!pagila)('understands Pagila', async () => {
    const script = ['schema', 'data'].map((part) => readFileSync(`${pagila}/pagila-${part}.sql`, 'utf8')).join('\n');
    const options = { databaseUrl: await server.createDatabase('pagila', script), dir: folder() };
    expect((await deepResearch(options)).ok).toBe(true);
    await using kb = await openKnowledge(options);
    expect((await kb.describe('payment')).joins.map(({ to }) => to.table).sort()).toEqual([
      'customer',
      'rental',
      'staff',
    ]);
    expect((await kb.query('SELECT * FROM customer_list')).masked).toEqual(['name', 'address', 'zip code', 'phone']);
    expect((await kb.query('SELECT * FROM sales_by_film_category')).masked).toEqual([]);
  });
});
