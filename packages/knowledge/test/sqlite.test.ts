import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deepResearch, openDialect, openKnowledge } from '@terno/knowledge';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dialectSuite } from './support/dialect-suite.js';
import { PERSONAL, runSqlite, sqliteProject, useFolders } from './support/shop.js';
import { tokenSuite } from './support/token-suite.js';

const folder = useFolders();

describe('SQLite', () =>
  dialectSuite({
    syntax: 'sqlite',
    create: async (script) => sqliteProject(folder(), script).databaseUrl,
    writes: [
      'PRAGMA user_version = 7',
      'PRAGMA journal_mode = WAL',
      "ATTACH '$FILE' AS other",
      "VACUUM INTO '$FILE'",
      "SELECT load_extension('$FILE')",
    ],
    unsafe: [
      'PRAGMA query_only = OFF',
      'PRAGMA writable_schema(1)',
      `SELECT "readfile"('x')`,
      'SELECT 1 /* sql-formatter-disable */ ; DELETE FROM orders',
    ],
    runs: [
      'PRAGMA table_info(orders)',
      "SELECT name FROM sqlite_master WHERE type = 'view'",
      `SELECT strftime('%Y-%m', placed) month, count(*) FILTER (WHERE status = 'P'), [Größe] FROM orders, "order items" GROUP BY 1`,
      "SELECT j.value, '\\' FROM json_each('[1, 2]') j",
      'VALUES (1, 2), (3, 4)',
    ],
    leaks: [
      "SELECT c.'last_name' FROM customers c",
      "SELECT 'c'.last_name FROM customers c",
      "SELECT * FROM 'customers'",
      'SELECT [last_name], `email` FROM main.customers',
      'SELECT "upper(last_name)" FROM (SELECT upper(last_name) FROM customers)',
      'SELECT "a:1" FROM (SELECT id AS a, last_name AS a FROM customers)',
      'SELECT j.value FROM customers, json_each(json_array(last_name)) j',
      'SELECT a.value FROM json_each(json_array(b.value)) a, json_each(json_array(c.last_name)) b, customers c',
      "SELECT json_extract('{}', last_name) FROM customers",
      'WITH a AS (SELECT * FROM b), b AS (SELECT last_name AS x FROM customers) SELECT x FROM a',
      'SELECT column1 FROM (VALUES ((SELECT last_name FROM customers)))',
    ],
    endless: 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n',
  }));

describe('SQLite, with personal data', () =>
  tokenSuite({
    syntax: 'sqlite',
    create: async (script) => sqliteProject(folder(), script).databaseUrl,
    ages: [
      "CAST((julianday('2025-06-30') - julianday(birthdate)) / 365.25 AS INTEGER)",
      "2025 - strftime('%Y', birthdate) - ('06-30' < strftime('%m-%d', birthdate))",
    ],
    exactAge: "(julianday('2025-06-30') - julianday(birthdate)) / 365.25",
    domains: ["substr(emailaddress, instr(emailaddress, '@') + 1)"],
  }));

describe('URLs', () => {
  const workdir = folder();
  const path = runSqlite(join(workdir, 'my demo.db'), 'CREATE TABLE t (a)');

  it.each([
    'sqlite:///./my demo.db',
    'sqlite+pysqlite:///my%20demo.db?mode=ro',
    `sqlite:///${path}`,
    path,
    'my demo.db',
  ])('opens %s', async (url) => {
    const dialect = await openDialect(url, { workdir });
    expect(dialect.name).toBe('my demo.db');
    await dialect.close();
  });

  it('refuses a missing file, and creates nothing', async () => {
    const options = { databaseUrl: 'sqlite:///./missing.db', workdir };
    await expect(deepResearch(options)).rejects.toThrow('does not exist');
    await expect(openKnowledge(options)).rejects.toThrow('does not exist');
    expect([existsSync(join(workdir, 'missing.db')), existsSync(join(workdir, '.terno'))]).toEqual([false, false]);
  });

  it('explains what is no database', async () => {
    writeFileSync(join(workdir, 'notes.db'), 'Some text that is no database.');
    await expect(deepResearch({ databaseUrl: 'notes.db', workdir })).rejects.toThrow(/Can't read .* as SQLite/);
    await expect(openDialect('oracle://scott:tiger@db/x')).rejects.toThrow('"oracle" are not supported');
    await expect(openDialect('')).rejects.toThrow('No database was given');
  });
});

it('reports a broken view, resolves keys as they were typed, and goes on', async () => {
  const project = sqliteProject(
    folder(),
    `CREATE TABLE Parent (Id INTEGER PRIMARY KEY); CREATE TABLE child (up REFERENCES parent); CREATE VIEW broken AS SELECT * FROM gone;
    CREATE VIRTUAL TABLE docs USING fts5(body)`,
  );
  expect(await deepResearch(project)).toMatchObject({
    ok: true,
    counts: { tables: 4 },
    warnings: [expect.stringContaining('broken could not be read')],
  });
  await using kb = await openKnowledge(project);
  expect(await kb.relationships()).toMatchObject([
    { from: { table: 'child' }, to: { table: 'Parent', columns: ['Id'] }, source: 'declared', confidence: 1 },
  ]);
});

it('estimates a large table from a bounded sample that reaches its newest rows', async () => {
  const project = sqliteProject(
    folder(),
    `CREATE TABLE events (id INTEGER PRIMARY KEY, kind TEXT);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300000) INSERT INTO events SELECT i * 1000, iif(i > 299900, 'new', 'old') FROM n`,
  );
  await deepResearch(project);
  await using kb = await openKnowledge(project);
  const { rowCount, sample, columns } = await kb.describe('events');
  expect([rowCount?.accuracy, sample?.rows, columns[1]?.profile?.distinct]).toEqual(['estimate', 5000, 2]);
  expect(Number(rowCount?.count) / 300_000).toBeCloseTo(1, 1);
});

it('masks with no research, and in tables and columns that are newer than the knowledge base', async () => {
  const project = sqliteProject(folder());
  await using kb = await openKnowledge(project);
  expect((await kb.query('SELECT reach FROM customers')).masked).toEqual(['reach']);
  expect((await kb.search('customer city'))[0]?.table).toBe('customers');
  runSqlite(
    project.databaseUrl,
    `ALTER TABLE users ADD surname; UPDATE users SET surname = 'Quillfeather'; CREATE TABLE later AS SELECT last_name FROM customers`,
  );
  expect((await kb.query('SELECT surname FROM users')).masked).toEqual(['surname']);
  expect((await kb.query('SELECT * FROM later')).masked).toEqual(['last_name']);
  expect(existsSync(project.dir)).toBe(false);

  runSqlite(
    project.databaseUrl,
    'CREATE VIRTUAL TABLE docs USING fts5(last_name); INSERT INTO docs SELECT last_name FROM customers',
  );
  expect((await kb.query("SELECT highlight(docs, 0, '', '') AS text FROM docs d")).masked).toEqual(['text']);

  await using open = await openKnowledge({ ...project, maskPersonalData: false });
  expect(JSON.stringify(await open.query('SELECT * FROM customers'))).toMatch(PERSONAL);
});

it('never shows a personal value, however queries are nested', async () => {
  await using kb = await openKnowledge(sqliteProject(folder()));
  const value = fc.constantFrom(
    'a',
    'b',
    'upper(a)',
    's.b',
    "coalesce(b, '') || a",
    '(SELECT a)',
    'CASE WHEN 1 THEN b END',
    "'x'",
  );
  const wrap = fc.oneof(
    fc.tuple(value, value).map(
      ([a, b]) =>
        (inner: string) =>
          `SELECT ${a} AS a, ${b} b FROM (${inner}) s`,
    ),
    fc.constantFrom(
      (inner: string) => `WITH s(b, a) AS (${inner}) SELECT * FROM s`,
      (inner: string) => `SELECT team AS a, team AS b FROM users UNION ALL SELECT * FROM (${inner})`,
      (inner: string) => `SELECT s.* FROM (SELECT 1) one LEFT JOIN (${inner}) s ON 1`,
      (inner: string) => `SELECT * FROM (SELECT 'Lisbon' AS b) one FULL JOIN (${inner}) s USING (b)`,
    ),
  );
  const property = fc.asyncProperty(fc.array(wrap, { maxLength: 4 }), async (wraps) => {
    const sql = wraps.reduce((inner, around) => around(inner), 'SELECT last_name AS a, city AS b FROM customers');
    const outcome = await kb.query(sql).catch((error) => void expect(error.code).toBe('sql_refused'));
    expect(JSON.stringify(outcome ?? '')).not.toMatch(PERSONAL);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

it('passes any text through as text, and refuses what is too long or too deep', async () => {
  await using kb = await openKnowledge(sqliteProject(folder()));
  const text = fc
    .array(fc.constantFrom("'", '"', ';', '--', '/*', '*/', '\\', '\n', ' DROP ', '(', 'é'))
    .map((parts) => parts.join(''));
  const property = fc.asyncProperty(text, async (value) => {
    expect((await kb.query(`SELECT '${value.replaceAll("'", "''")}'`)).rows).toEqual([[value]]);
  });
  await fc.assert(property, { seed: 1 });
  await expect(kb.query(`SELECT ${'('.repeat(5000)}1${')'.repeat(5000)}`)).rejects.toThrow('nested');
  await expect(kb.query(`SELECT '${'x'.repeat(300_000)}'`)).rejects.toThrow('longer');
  await expect(kb.query('WITH r AS (SELECT *, 1 FROM r a, r b) SELECT * FROM r')).rejects.toThrow(
    'more than 5000 columns',
  );
  await expect(kb.query("SELECT 'open")).rejects.toThrow('unclosed quote');
  await expect(kb.query('SELECT 1', { maxRows: 0 })).rejects.toThrow('maxRows');
  await kb.close();
  await expect(kb.query('SELECT 1')).rejects.toMatchObject({ code: 'closed' });
});
