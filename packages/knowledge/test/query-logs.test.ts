import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { describe, expect, it, onTestFinished } from 'vitest';
import { lacksPostgres, startPostgres } from '../../../test/support/postgres.js';
import { everythingIn, sqliteProject, useFolders } from './support/shop.js';

const folder = useFolders();
const SCHEMA = `CREATE TABLE firms (id INTEGER PRIMARY KEY, tier TEXT, closed DATE);
  CREATE TABLE deals (id INTEGER PRIMARY KEY, payer INTEGER, stage TEXT, worth INTEGER);
  CREATE TABLE memos (id INTEGER PRIMARY KEY, body TEXT);
  INSERT INTO firms VALUES (1, 'a', NULL), (2, 'b', NULL); INSERT INTO deals VALUES (1, 1, 'x', 5), (2, 1, 'y', 6), (3, 2, 'x', 7);`;
const JOINED =
  "SELECT f.tier, sum(d.worth) FROM deals d JOIN firms f ON f.id = d.payer WHERE d.stage = 'Zebulon' GROUP BY 1";

async function learn(files: Record<string, string | Buffer>, queryLogs = Object.keys(files)) {
  const workdir = folder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(workdir, name)), { recursive: true });
    writeFileSync(join(workdir, name), text);
  }
  const project = { ...sqliteProject(workdir, SCHEMA), workdir };
  const report = await deepResearch({ ...project, queryLogs });
  const kb = await openKnowledge(project);
  onTestFinished(() => kb.close());
  const joins = (await kb.relationships()).map(
    ({ from, to, source }) => `${from.table}.${from.columns} ${to.table}.${to.columns} ${source}`,
  );
  return { project, kb, joins, task: report.tasks.find(({ task }) => task === 'query logs'), ok: report.ok };
}
const LEARNED = ['deals.payer firms.id logged'];

it.each([
  ['commas', 'SELECT * FROM firms, main.deals AS "D" WHERE (firms.id = "D".payer) AND worth BETWEEN 1 AND 5'],
  [
    'WITH and aliases',
    'WITH a AS (SELECT * FROM firms), b AS (SELECT payer AS who FROM deals) SELECT 1 FROM a LEFT JOIN b ON who = a.id',
  ],
  ['IN', 'INSERT INTO memos SELECT id, tier FROM firms WHERE id IN (SELECT payer FROM deals WHERE worth > :least)'],
  ['EXISTS', 'SELECT 1 FROM [firms] f WHERE NOT EXISTS (SELECT 1 FROM deals WHERE payer::int = f.id AND stage = %s)'],
])('learns a join that is written with %s', async (_, sql) => {
  expect((await learn({ 'log.sql': sql })).joins).toEqual(LEARNED);
});

const manifest = (nodes: object) =>
  JSON.stringify({
    metadata: {},
    nodes,
    sources: { s: { source_name: 'crm', name: 'companies', identifier: 'firms', schema: 'main' } },
  });

it.each<[string, Record<string, string | Buffer>, string?]>([
  ['a folder', { 'sql/a/b/report.SQL': JOINED, 'sql/readme.md': 'SELECT' }, 'sql'],
  ['UTF-16 with CRLF and GO', { 'log.sql': Buffer.from(`\ufeffUSE shop\r\nGO\r\n${JOINED}\r\nGO\r\n`, 'utf16le') }],
  ['an export as CSV', { 'stats.csv': `userid,query,calls\n10,"${JOINED}",12\n` }],
  ['an export with titles for headers', { 'h.csv': `Query ID;Query Text;Execution Count\r\n1;"${JOINED}";12\r\n` }],
  ['an export as JSON', { 'stats.json': JSON.stringify([{ query: JOINED, calls: 12 }]) }],
  [
    'a compiled dbt manifest',
    { 'p/target/manifest.json': manifest({ m: { resource_type: 'model', name: 'm', compiled_code: JOINED } }) },
    'p',
  ],
  [
    'a dbt manifest that was only parsed',
    {
      'manifest.json': manifest({
        m: {
          resource_type: 'model',
          name: 'm',
          raw_code:
            "{{ config(a='b') }} select 1 from {{ ref('deals') }} d join {{ source('crm', 'companies') }} f on f.id = d.payer",
        },
      }),
    },
  ],
  [
    "dbt's relationships test",
    {
      'manifest.json': manifest({
        t: {
          resource_type: 'test',
          test_metadata: {
            name: 'relationships',
            kwargs: {
              to: "ref('firms')",
              field: 'id',
              column_name: 'payer',
              model: "{{ get_where_subquery(ref('deals')) }}",
            },
          },
        },
      }),
    },
  ],
])('reads %s', async (_, files, path) => {
  const { joins, project } = await learn(files, path ? [path] : undefined);
  expect(joins).toEqual(LEARNED);
  expect(everythingIn(project.dir)).not.toContain('Zebulon');
});

it('learns common filters, popular tables and examples, from queries with no semicolons between them', async () => {
  const open = (tier: string) => `select id from firms f where f.closed is null and tier=${tier}\n`;
  const { kb, project } = await learn({ 'log.sql': `${open("'a'")}${open('$1')}${JOINED}` });
  expect((await kb.describe('firms')).usage).toEqual({
    queries: 3,
    filters: [
      { condition: 'closed IS NULL', queries: 2 },
      { condition: 'tier = ?', queries: 2 },
    ],
  });
  expect(readFileSync(join(project.dir, 'tables/firms.md'), 'utf8')).toContain('common filters: closed IS NULL (2)');
  expect((await kb.background('worth of deals by tier')).examples[0]).toMatchObject({
    status: 'logged',
    sql: JOINED.replace("'Zebulon'", '?'),
  });
});

it('finds a table that shares no word or join with the question, because queries use it with one that does', async () => {
  const { kb } = await learn({ 'log.sql': 'SELECT stage FROM deals UNION SELECT body FROM memos' });
  expect((await kb.search('deals by stage', { k: 2 })).map(({ table }) => table)).toEqual(['deals', 'memos']);
});

it('keeps no literal or comment, however it is written', async () => {
  const literals = [
    "'Zebulon'",
    "'it''s Zebulon'",
    "E'a\\'Zebulon'",
    "'a\\'Zebulon\\'b'",
    '"Zebulon"',
    '$$Zebulon$$',
    "$q$ ' Zebulon $q$",
    "N'Zebulon; SELECT Zebulon FROM deals'",
    '7654321',
    '-0.7654321e3',
    '0x7654321',
    'Zebulon',
    "lower('Zebulon')",
    "(7654321, 'Zebulon')",
    "{{ var('Zebulon') }}",
  ];
  const places = [
    (value: string) => `SELECT id FROM deals WHERE stage = ${value}`,
    (value: string) => `SELECT ${value}, worth AS "Zebulon Q" FROM deals -- for Zebulon\n ORDER BY 7654321`,
    (value: string) =>
      `/* Zebulon; */ SELECT 1 FROM deals d JOIN firms f ON f.id = d.payer AND f.tier IN (${value}, ${value})`,
  ];
  const files = literals.map((value, at) => [
    `sql/${at}.sql`,
    places.map((place) => `${place(value)};\n`.repeat(2)).join(''),
  ]);
  const { project, joins } = await learn(Object.fromEntries(files), ['sql']);
  expect(joins).toEqual(LEARNED);
  expect(everythingIn(project.dir)).not.toMatch(/Zebulon|7654321/i);
});

it('renames a column that is named for a literal', async () => {
  const sql = "SELECT sum(stage = 'Zebulon') AS zebulon_deals, sum(worth) AS in_all FROM deals ORDER BY zebulon_deals";
  const stored = everythingIn((await learn({ 'log.sql': sql })).project.dir);
  expect(stored).toContain('AS alias_1, sum(worth) AS in_all FROM deals ORDER BY alias_1');
  expect(stored).not.toMatch(/zebulon/i);
});

it('remembers a log, and counts it once when it is given again', async () => {
  const { project, kb } = await learn({ 'log.sql': JOINED });
  await deepResearch({ ...project, queryLogs: ['./log.sql'] });
  await deepResearch(project);
  expect([(await kb.describe('deals')).usage?.queries, (await kb.relationships()).length]).toEqual([1, 1]);
});

it('names each log that it could not use, and learns from the rest', async () => {
  const files = {
    'other.sql': 'SELECT 1 FROM elsewhere',
    'cut.json': '{"nodes": "Zebulon',
    'plain.csv': 'a,b\n1,2',
    'log.sql': JOINED,
  };
  const { ok, task, joins } = await learn(files, ['gone.sql', 'pg_stat_statements', ...Object.keys(files)]);
  expect([ok, joins]).toEqual([false, LEARNED]);
  expect(task?.detail).toMatch(
    /gone.sql: there is no such file.*needs PostgreSQL.*none of its 1 statement.*not valid JSON.*no column named query/,
  );
});

describe.skipIf(lacksPostgres())('pg_stat_statements', () => {
  it("is read from the server, without research's own queries", async () => {
    const server = await startPostgres(['shared_preload_libraries=pg_stat_statements']);
    onTestFinished(() => server.stop());
    const project = {
      databaseUrl: await server.createDatabase('crm', `${SCHEMA} CREATE EXTENSION pg_stat_statements;`),
      dir: folder(),
    };
    await deepResearch(project);
    await server.run('crm', `${JOINED};`.repeat(3));
    const { tasks } = await deepResearch({ ...project, queryLogs: ['pg_stat_statements'] });
    expect(tasks.filter(({ status }) => status === 'failed')).toEqual([]);
    await using kb = await openKnowledge(project);
    expect(await kb.describe('deals')).toMatchObject({
      usage: { queries: 3, filters: [{ condition: 'stage = ?', queries: 3 }] },
      joins: [{ source: 'logged', to: { table: 'firms' } }],
    });
  });
});
