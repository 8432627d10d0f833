import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { Agent } from '@terno/core';
import { deepResearch, type KnowledgeBase, knowledge, openKnowledge, type Relationship } from '@terno/knowledge';
import { scriptedModel } from '@terno/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { DatabaseServer } from '../../../test/support/database-server.js';
import { lacksMariadb, startMariadb } from '../../../test/support/mariadb.js';
import { lacksPostgres, startPostgres } from '../../../test/support/postgres.js';
import { everythingIn, runSqlite, useFolders } from './support/shop.js';

const folder = useFolders();

const table = (name: string, columns: string, count = 0, row = (n: number): unknown[] => [n]) => {
  const rows = Array.from({ length: count }, (_, at) => `(${row(at + 1).join(', ')})`);
  return `CREATE TABLE ${name} (${columns});${count ? `INSERT INTO ${name} VALUES ${rows.join(', ')};` : ''}`;
};
const KEY = 'id INTEGER PRIMARY KEY';

const joinsSql = [
  table('users', KEY, 12),
  table('members', `${KEY}, user_id INTEGER`, 12, (n) => [n, n]),
  table('issues', `${KEY}, author_id INTEGER, assigned_to_id INTEGER`, 20, (n) => [n, 1 + (n % 9), 1 + (n % 5)]),
  table('edit', KEY, 40),
  table('edit_data', 'edit INTEGER PRIMARY KEY', 20),
  table('edit_note', `${KEY}, edit INTEGER`, 30, (n) => [n, 1 + (n % 15)]),
  table('party', 'party_id INTEGER PRIMARY KEY', 60),
  table('vendor', 'party_id INTEGER PRIMARY KEY', 15, (n) => [n + 40]),
  table('purchase', `${KEY}, vendor_id INTEGER`, 20, (n) => [n, 41 + (n % 15)]),
  table('rebate', `${KEY}, party_id INTEGER`, 20, (n) => [n, 41 + (n % 12)]),
  table('customer_address', 'ca_address_sk INTEGER PRIMARY KEY, ca_state CHAR(2), ca_floor INTEGER', 20, (n) => [
    n,
    "'WA'",
    1,
  ]),
  table('web_sales', 'ws_ticket INTEGER, ws_bill_addr_sk INTEGER, ws_quantity INTEGER', 20, (n) => [
    n,
    1 + (n % 16),
    2,
  ]),
  table('warehouses', 'gln VARCHAR(8) PRIMARY KEY', 5, (n) => [`'G${n}'`]),
  table('shipments', `${KEY}, ship_to_gln VARCHAR(8)`, 12, (n) => [n, `'G${1 + (n % 4)}'`]),
  table('airports', KEY, 9),
  table('flights', `${KEY}, source_airport_id INTEGER, destination_airport_id INTEGER`, 20, (n) => [
    n,
    1 + (n % 7),
    2 + (n % 7),
  ]),
  table('topics', KEY),
  table('banners', `${KEY}, topic_id VARCHAR(9)`),
  table('tickets', `${KEY}, booked INTEGER, mistaken INTEGER, rerouted INTEGER, seat VARCHAR(20)`, 12, (n) => [
    n,
    n,
    n + 500,
    1 + (n % 6),
    "'a'",
  ]),
  'CREATE VIEW reroutes AS SELECT t.id, f.source_airport_id FROM tickets t JOIN flights f ON f.id = t.rerouted;',
].join('\n');

const LOG = `SELECT t.id FROM tickets t JOIN flights f ON f.id = t.booked WHERE t.seat = 'Zebulon' AND f.id > 987654;
  SELECT 1 FROM tickets t JOIN flights f ON f.id = t.mistaken;`;

const flagged = (name: string, type: string, live: string, gone: string) =>
  table(name, `${KEY}, ${type}`, 10, (n) => [n, n > 7 ? gone : live]);
const rulesSql = (bit: string[]) =>
  [
    flagged('by_bit', `deleted ${bit[0]} NOT NULL`, bit[1] ?? '', bit[2] ?? ''),
    flagged('by_flag', 'is_deleted BOOLEAN NOT NULL', 'FALSE', 'TRUE'),
    flagged('by_empty', 'deleted_at VARCHAR(20) NOT NULL', "''", "'2024-05-01'"),
    flagged('by_letter', 'removed CHAR(1)', "'N'", "'Y'"),
    flagged('by_own_id', 'deleted INTEGER', '0', '77'),
    flagged('by_far_date', 'deleted_on DATE NOT NULL', "'9999-12-31'", "'2024-05-01'"),
    flagged('by_null', 'deleted_at DATE', 'NULL', "'2024-05-01'"),
    flagged('by_status', 'archived VARCHAR(9)', "'active'", 'NULL'),
    flagged('all_marked', 'deleted_at DATE NOT NULL', "'2024-05-01'", "'2024-05-02'"),
  ].join('\n');

const uuid = (n: number) => `'00000000-0000-0000-0000-${String(n).padStart(12, '0')}'`;
const declaredSql = ['area', 'artist', 'event', 'genre', 'label', 'place']
  .flatMap((name, at) => {
    const rows = at % 2 ? 0 : 4;
    return [
      table(name, `${KEY}, gid CHAR(36) UNIQUE`, rows, (n) => [n, uuid(n)]),
      table(
        `${name}_gid_redirect`,
        `gid CHAR(36) PRIMARY KEY, new_id INTEGER, FOREIGN KEY (new_id) REFERENCES ${name} (id)`,
        rows,
        (n) => [uuid(n + 9), n],
      ),
    ];
  })
  .join('\n');

async function duckdb(script: string) {
  const path = join(folder(), 'cases.duckdb');
  const instance = await DuckDBInstance.create(path);
  const connection = await instance.connect();
  await connection.run(script);
  connection.closeSync();
  instance.closeSync();
  return `duckdb:///${path}`;
}

const ENGINES = [
  {
    name: 'SQLite',
    bit: ['BIT(1)', '0', '1'],
    create: async (script: string) => runSqlite(join(folder(), 'cases.db'), script),
  },
  { name: 'DuckDB', bit: ['BIT', "'0'", "'1'"], create: duckdb },
  { name: 'PostgreSQL', bit: ['BIT(1)', "B'0'", "B'1'"], start: startPostgres, skip: lacksPostgres() },
  { name: 'MariaDB', bit: ['BIT(1)', "b'0'", "b'1'"], start: startMariadb, skip: lacksMariadb() },
];

const spelt = (joins: Relationship[]) => joins.map(({ from, to }) => `${from.table}.${from.columns} ${to.table}`);

for (const engine of ENGINES)
  describe.skipIf(engine.skip)(engine.name, () => {
    let server: DatabaseServer | undefined;
    let kb: KnowledgeBase;
    const dir = folder();
    const create = (name: string, script: string) =>
      (engine.create?.(script) ?? server?.createDatabase(name, script)) as Promise<string>;
    beforeAll(async () => {
      server = await engine.start?.();
      const databaseUrl = await create('cases', joinsSql + rulesSql(engine.bit));
      const log = join(folder(), 'log.sql');
      writeFileSync(log, LOG);
      expect(await deepResearch({ databaseUrl, dir, queryLogs: [log] })).toMatchObject({ ok: true, warnings: [] });
      kb = await openKnowledge({ databaseUrl, dir, keyFile: join(folder(), 'key') });
    }, 120_000);
    afterAll(async () => {
      await kb?.close();
      await server?.stop();
    });

    async function searchText(question: string) {
      const llm = scriptedModel([{ calls: [{ name: 'search_knowledge', input: { question } }] }, 'Done.']);
      await using agent = new Agent({ llm, plugins: [knowledge({ kb })] });
      await agent.run(question);
      return JSON.stringify(llm.requests[1]?.messages.at(-1));
    }

    it.each([
      ['a role to users, not to a link table', 'issues.author_id', 'users'],
      ['another role', 'issues.assigned_to_id', 'users'],
      ['a bare name to the table, not to its one-to-one extension', 'edit_note.edit', 'edit'],
      ['a subtype to its supertype', 'vendor.party_id', 'party'],
      ["a subtype's name to its borrowed key", 'purchase.vendor_id', 'vendor'],
      ['values that keep to a subtype', 'rebate.party_id', 'vendor'],
      ['a prefixed and shortened name', 'web_sales.ws_bill_addr_sk', 'customer_address'],
      ['a role before the name of a key', 'shipments.ship_to_gln', 'warehouses'],
      ['as a view does', 'tickets.rerouted', 'flights'],
      ['as a logged query does', 'tickets.booked', 'flights'],
    ])('joins %s', async (_, column, parent) => {
      expect(spelt(await kb.relationships()).filter((text) => text.startsWith(`${column} `))).toEqual([
        `${column} ${parent}`,
      ]);
    });

    it('keeps weak joins, and logged ones that the values refute, apart as guesses', async () => {
      expect(spelt(await kb.guesses()).sort()).toEqual(['banners.topic_id topics', 'tickets.mistaken flights']);
      expect(await kb.joinPath(['banners', 'topics'])).toEqual([]);
    });

    it('tells the model that a guess is one', async () => {
      expect(await searchText('banners and topics')).toMatch(
        /Guessed joins.*banners.topic_id = topics.id \(many-to-one; a guess/,
      );
    });

    it('shows both joins between flights and airports', async () => {
      const text = await searchText('flights between airports');
      for (const end of ['source', 'destination']) expect(text).toContain(`flights.${end}_airport_id = airports.id`);
    });

    it("keeps none of a log's literals", () => {
      expect(everythingIn(dir)).toContain('t.seat = ? AND f.id > ?');
      expect(everythingIn(dir)).not.toMatch(/Zebulon|987654/);
    });

    const ruleOf = async (name: string) =>
      (await kb.describe(name)).traps
        .map(({ text }) => /Live rows are those where (.*)\.$/.exec(text)?.[1])
        .find(Boolean);

    it.each(['by_bit', 'by_flag', 'by_empty', 'by_letter', 'by_own_id', 'by_far_date', 'by_null'])(
      'states a rule that selects the live rows of %s',
      async (name) => {
        expect((await kb.query(`SELECT count(*), max(id) FROM ${name} WHERE ${await ruleOf(name)}`)).rows).toEqual([
          [7, 7],
        ]);
      },
    );

    it.each(['by_status', 'all_marked'])('states no rule for %s', async (name) => {
      expect(await ruleOf(name)).toBeUndefined();
    });

    it('adds no join on a gid where the keys are declared', async () => {
      const project = { databaseUrl: await create('declared', declaredSql), dir: folder() };
      await deepResearch(project);
      await using declared = await openKnowledge(project);
      const joins = [...(await declared.relationships()), ...(await declared.guesses())];
      expect(joins.map(({ source }) => source)).toEqual(Array(6).fill('declared'));
    });
  });

describe('by names alone', () => {
  async function joinsOf(script: string) {
    const project = { databaseUrl: runSqlite(join(folder(), 'names.db'), script), dir: folder() };
    await deepResearch(project);
    await using kb = await openKnowledge(project);
    return { sure: spelt(await kb.relationships()).sort(), guesses: spelt(await kb.guesses()) };
  }

  it('splits glued names, and reads a word in the context of its table', async () => {
    const script =
      ['salesordertype', 'vendortype'].map((name) => table(name, KEY)).join('') +
      table('salesorder', `${KEY}, typeid INTEGER`);
    expect((await joinsOf(script)).sure).toEqual(['salesorder.typeid salesordertype']);
  });

  it("looks past an application's prefix", async () => {
    const script = table('auth_user', KEY) + table('auth_group', KEY) + table('blog_post', `${KEY}, user_id INTEGER`);
    expect((await joinsOf(script)).sure).toEqual(['blog_post.user_id auth_user']);
  });

  it('reads the pair of columns in a table that is named for two others', async () => {
    const script = table('Post', KEY) + table('Tag', KEY) + table('_PostToTag', 'A INTEGER, B INTEGER');
    expect((await joinsOf(script)).sure).toEqual(['_PostToTag.A Post', '_PostToTag.B Tag']);
  });

  it('only guesses between rivals that nothing tells apart', async () => {
    const apps = ['blog', 'shop'].map((app) => table(`${app}_category`, KEY) + table(`${app}_page`, KEY));
    const { sure, guesses } = await joinsOf(apps.join('') + table('banner', `${KEY}, category_id INTEGER`));
    expect([sure, guesses.length]).toEqual([[], 1]);
  });
});

it('calls a large table stale only if no row is recent, sampled or not', async () => {
  const fill = (name: string, odd: string) => `CREATE TABLE ${name} (${KEY}, happened DATE);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 40000)
    INSERT INTO ${name} SELECT i, CASE i WHEN 1500 THEN ${odd} ELSE '2020-01-01' END FROM n;`;
  const project = {
    databaseUrl: runSqlite(join(folder(), 'dates.db'), fill('dead', "'2020-01-02'") + fill('live', 'date()')),
    dir: folder(),
  };
  await deepResearch(project);
  await using kb = await openKnowledge(project);
  expect((await kb.tables()).map(({ latestDate, traps }) => [latestDate, traps.length])).toEqual([
    ['2020-01-01', 1],
    ['2020-01-01', 0],
  ]);
});

it('warns of fan-out only where rows repeat', async () => {
  const script = [
    table('invoices', `${KEY}, amount INTEGER`, 5, (n) => [n, n]),
    table('receipts', `${KEY}, invoice_id INTEGER`, 5, (n) => [n, n]),
    table('reminders', `${KEY}, invoice_id INTEGER`, 5, (n) => [n, 1 + (n % 2)]),
  ];
  const project = { databaseUrl: runSqlite(join(folder(), 'fan.db'), script.join('')), dir: folder() };
  await deepResearch(project);
  await using kb = await openKnowledge(project);
  expect((await kb.describe('invoices')).traps).toMatchObject([
    { text: expect.stringContaining('a join to reminders repeats') },
  ]);
});
