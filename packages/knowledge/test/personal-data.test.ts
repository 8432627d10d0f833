import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { describe, expect, it } from 'vitest';
import { edit, everythingIn, sqliteProject, useFolders } from './support/shop.js';

const folder = useFolders();

const PERSONAL: Record<string, unknown[]> = {
  FirstName: ['Zorblat', 'Yemisi'],
  password_hash: ['5f4dcc3b', 'e10adc39'],
  date_of_birth: ['1971-02-03', '1988-11-30'],
  address2: ['Flat 9b', 'Rear door'],
  ssn: [987654320, 987654321],
  name: ['Zorblat Okonkwo', 'Yemisi van Dyk'],
  c1: ['zq@example.org', 'qz@example.org'],
  c2: ['987-65-4322', '987-65-4323'],
  c3: [4111111111111111, 5555555555554444],
  c4: ['DE89 3704 0044 0532 0130 00', 'GB82WEST12345698765432'],
  c5: ['203.0.113.7', '198.51.100.23'],
  c6: ['(202) 555-0143', '+44 20 7946 0958'],
  c7: ['{"to": "zq@example.org"}', '{}'],
  json: ['{"last_name": "Okonkwo"}', '[]'],
  c8: ['Maria Okonkwo', 'John van Dyk'],
  c9: ['12 Larch Street', '400 Old Mill Road'],
  poc: ['Vilma Schinner', 'Lupe Deckow'],
};
const ORDINARY: Record<string, unknown[]> = {
  address_id: [1, 2],
  email_verified: [0, 1],
  email_sent_at: ['2024-01-01 10:00:00+01:00', '2024-01-02 10:00:00+01:00'],
  snowflake: [2033735037361704962n, 4033735037361704960n],
  epoch: [1700000000000, 1700000000009],
  product_name: ['Blue Hat', 'Red Scarf'],
  version: ['10.2.3.4', '11.0.0.1'],
  sku: ['123-456', '555-0100'],
  city: ['San Francisco', 'New York'],
  sight: ['Leeds Castle', 'Eiffel Tower'],
  token_count: [512, 1024],
};

it('tells personal columns from ordinary ones, by name and by value', async () => {
  const columns = Object.entries({ ...PERSONAL, ...ORDINARY });
  const row = (at: number) =>
    columns.map(([, values]) => (typeof values[at] === 'string' ? `'${values[at]}'` : values[at]));
  const project = sqliteProject(
    folder(),
    `CREATE TABLE members (${columns.map(([name]) => name)}); INSERT INTO members VALUES (${row(0)}), (${row(1)})`,
  );
  await deepResearch(project);
  await using kb = await openKnowledge(project);
  expect((await kb.query('SELECT * FROM members')).masked).toEqual(Object.keys(PERSONAL));
  const stored = everythingIn(project.dir);
  expect(Object.values(PERSONAL).filter(([value]) => stored.includes(String(value)))).toEqual([]);
});

it('masks a stray personal value in an ordinary column', async () => {
  const notes = Array.from({ length: 40 }, (_, at) => `('note ${at}')`);
  const project = sqliteProject(
    folder(),
    `CREATE TABLE tickets (note); INSERT INTO tickets VALUES ('ask zq@example.org'), ${notes}`,
  );
  await deepResearch(project);
  await using kb = await openKnowledge(project);
  expect((await kb.query('SELECT note FROM tickets LIMIT 2')).rows).toEqual([['ask [masked]'], ['note 0']]);
  expect(everythingIn(project.dir)).not.toContain('zq@');
});

it('masks a column that refers to a personal key, and still joins on it', async () => {
  const project = sqliteProject(
    folder(),
    `CREATE TABLE patients (ssn INTEGER PRIMARY KEY, ward); INSERT INTO patients VALUES (987654320, 'east');
    CREATE TABLE visits (patient INTEGER); CREATE TABLE bills (payer REFERENCES patients); CREATE VIEW recent AS SELECT * FROM visits;
    INSERT INTO visits VALUES (987654320); INSERT INTO bills VALUES (987654320)`,
  );
  await using kb = await openKnowledge(project);
  expect((await kb.query('SELECT payer FROM bills')).masked).toEqual(['payer']);
  await deepResearch(project);
  expect((await kb.query('SELECT patient, ward, p.rowid FROM recent JOIN patients p ON ssn = patient')).rows).toEqual([
    ['[masked]', 'east', '[masked]'],
  ]);
  expect(everythingIn(project.dir)).not.toContain('987654320');
});

it('finds names of one word, in any case or script, and leaves firms and counts alone', async () => {
  const personal = {
    'employees.name': ['Zorblat', 'Yemisi'],
    'user_profiles.display_name': ['zorblat', 'yemisi'],
    'customers_2023.name': ['zorblat okonkwo', 'yemisi van dyk'],
    'clients.name': ['王小明', '李华'],
    'buyers.name': ['Alice', 'Zorblat'],
    'tickets.created_by': ['Zorblat Okonkwo', 'Yemisi van Dyk'],
    'parcels.billing_name': ['Zorblat Okonkwo', 'Yemisi van Dyk'],
    'forms.name_last': ['Okonkwo', 'Dyk'],
    'climbers.name': ['Zorblat Okonkwo', 'Yemisi van Dyk'],
    'matches.winner_name': ['Zorblat Okonkwo', 'Yemisi van Dyk'],
    'commits.committer': ['zorblat', 'yemisi'],
    'addresses.line_1_building': ['Zorblat House', 'Rear door'],
    'orders.ship_name': ['Zorblat Okonkwo', 'Yemisi van Dyk'],
    'payers.name': ['Zorblat Okonkwo', 'Acme Ltd'],
    'agents.name': ['Zorblat Okonkwo', 'Yemisi van Dyk'],
    'members.handle': ['zorblat', 'yemisi'],
    'charges.card_last4': ['4242', '1881'],
    'payroll.account_number': ['31926819', '55779911'],
    'wages.ni_number': ['QQ123456C', 'QQ123457A'],
    'webhooks.payload': ['{"total": 1, "customer": {"id": 2, "name": "Zorblat"}}', '{}'],
    'trips.passengers': ['[{"name": "Zorblat"}]', '[]'],
    'calls.contact_no': [2025550143, 2025550144],
  };
  const ordinary = {
    'tenants.name': ['Acme', 'Globex'],
    'user_roles.name': ['Site Admin', 'Viewer'],
    'campaigns.email_clicks': [12, 340],
    'folders.name': ['Old Invoices', 'New Hires'],
    'ships.ship_name': ['Golden Hind', 'Cutty Sark'],
    'products.handle': ['blue-hat', 'red-scarf'],
    'hits.user_agent': ['Mozilla Firefox', 'Google Chrome'],
    'donors.name': ['Acme Ltd', 'Globex Inc'],
    'carts.payload': ['{"customer": {"id": 2}, "items": [{"name": "Blue Hat"}]}', '{}'],
    'ledgers.account_number': ['4000', '4010'],
    'coins.token': ['ETH', 'BTC'],
    'facts.account_key': [12, 13],
    'exams.pass_rate': [71, 64],
    'days.phone_calls': [7, 21],
  };
  const columns = Object.entries({ ...personal, ...ordinary });
  const script = columns.map(([id, values]) => {
    const [table, column] = id.split('.');
    const type = typeof values[0] === 'number' ? 'INTEGER' : 'TEXT';
    return `CREATE TABLE ${table} (${column} ${type}); INSERT INTO ${table} VALUES ('${values.join("'), ('")}');`;
  });
  const project = sqliteProject(folder(), script.join(''));
  await deepResearch(project);
  await using kb = await openKnowledge(project);
  const found = (await kb.tables()).flatMap(({ table, columns: [only] }) =>
    only?.personal ? `${table}.${only.name}` : [],
  );
  expect(found.sort()).toEqual(Object.keys(personal).sort());
  expect(everythingIn(project.dir)).not.toMatch(/zorblat/i);
});

it.each([
  ['accounts', 'name', 'username', true],
  ['survey', 'Name', 'E-mail', true],
  ['payroll', 'name', 'salary', true],
  ['profiles', 'display_name', 'bio', true],
  ['stores', 'name', 'email', false],
  ['boards', 'name', 'created_by', false],
])('judges %s.%s by the column %s beside it', async (table, column, beside, isPersonal) => {
  const script = `CREATE TABLE ${table} (${column} TEXT, "${beside}" TEXT);
    INSERT INTO ${table} VALUES ('Zorblat Okonkwo', 'ab'), ('Yemisi Dyk', 'cd')`;
  await using kb = await openKnowledge(sqliteProject(folder(), script));
  expect((await kb.query(`SELECT ${column} FROM ${table}`)).masked).toEqual(isPersonal ? [column] : []);
});

it('takes a column named pwd for a secret', async () => {
  const script = "CREATE TABLE logins (pwd, pwd_hash); INSERT INTO logins VALUES ('hunter22', 'e5f4c8f743')";
  await using kb = await openKnowledge(sqliteProject(folder(), script));
  expect((await kb.query('SELECT * FROM logins', { personal: 'real' })).rows).toEqual([['[masked]', '[masked]']]);
});

it.each([
  ["email IS NULL OR email = ''", 'none'],
  ["trim(u.email) <> ''", 'some'],
  ["coalesce(email, '') = ''", 'none'],
  ["email IS NULL OR email < 'm'", '[masked]'],
  ["replace(email, 'z', '') = ''", '[masked]'],
])('shows a choice by %s only if it asks whether a value is filled in', async (condition, shown) => {
  const script = "CREATE TABLE users (email TEXT); INSERT INTO users VALUES (''), ('zq@example.org')";
  await using kb = await openKnowledge(sqliteProject(folder(), script));
  const { rows } = await kb.query(`SELECT CASE WHEN ${condition} THEN 'none' ELSE 'some' END FROM users u LIMIT 1`);
  expect(rows).toEqual([[shown]]);
});

it('unmasks only on a plain no, and reports a yes that marks no column', async () => {
  const project = sqliteProject(folder());
  await deepResearch(project);
  edit(join(project.dir, 'tables/customers.md'), (text) =>
    text
      .replace('### email', '$&\nPersonal data: no sharing outside the firm')
      .replace('### reach', '$&\nPersonal: no, these are switchboards')
      .replace('### city', '### City\nPersonal: yes')
      .replace('## Notes', '$&\nPersonal: yes'),
  );
  const notices: string[] = [];
  await using kb = await openKnowledge({ ...project, onNotice: (notice) => notices.push(notice) });
  expect((await kb.query('SELECT email, reach FROM customers')).masked).toEqual(['email']);
  expect(notices).toEqual([
    expect.stringContaining('was taken for yes'),
    expect.stringContaining("under a column's heading"),
    expect.stringContaining('Did you mean city?'),
  ]);
});

it("takes a subquery's own column before a personal one of the same name further out", async () => {
  const project = sqliteProject(
    folder(),
    `CREATE TABLE users (name, tier); INSERT INTO users VALUES ('Zorblat', 'pro');
    CREATE TABLE plans (name); INSERT INTO plans VALUES ('pro')`,
  );
  await using kb = await openKnowledge(project);
  const { rows } = await kb.query(
    `SELECT (SELECT name FROM plans), (SELECT name FROM plans p WHERE 0 UNION SELECT name), (SELECT u.name FROM plans),
    (SELECT name FROM (SELECT 1 FROM plans)), (SELECT x FROM plans, (SELECT name AS x)),
    (SELECT value FROM plans, (json_each(json_array(name)), (SELECT 1)))
    FROM users u WHERE tier IN (SELECT name FROM plans)`,
  );
  expect(rows).toEqual([['pro', ...Array(5).fill('[masked]')]]);
});

it("keeps an unknown column's values once a person says that they are not personal", async () => {
  const project = sqliteProject(folder(), "CREATE TABLE peaks (x1); INSERT INTO peaks VALUES ('Matterhorn')");
  await deepResearch(project);
  expect(everythingIn(project.dir)).not.toContain('Matterhorn');
  edit(join(project.dir, 'tables/peaks.md'), (text) => text.replace('### x1', '$&\nPersonal: no'));
  await deepResearch(project);
  expect(everythingIn(project.dir)).toContain('Matterhorn');
});

it('never shows a password that a person marked as personal', async () => {
  const project = sqliteProject(folder(), "CREATE TABLE users (password); INSERT INTO users VALUES ('hunter22')");
  await deepResearch(project);
  edit(join(project.dir, 'tables/users.md'), (text) => text.replace('### password', '$&\nPersonal: yes'));
  await using kb = await openKnowledge(project);
  expect((await kb.query('SELECT * FROM users', { personal: 'real' })).rows).toEqual([['[masked]']]);
});

describe('a knowledge base that holds values which are not known to be harmless', () => {
  const STORED = /29584728\d|Haus Zorblat|bE3XiWw/;
  function stored() {
    const project = sqliteProject(folder(), readFileSync(new URL('fixtures/unvetted.sql', import.meta.url), 'utf8'));
    cpSync(new URL('fixtures/unvetted', import.meta.url), project.dir, { recursive: true });
    expect(everythingIn(project.dir)).toMatch(STORED);
    return project;
  }

  it('gives none of them out, and all the rest', async () => {
    await using kb = await openKnowledge(stored());
    const question = 'How many work in each department, and which is the employee at Haus Zorblat in?';
    const given = JSON.stringify([await kb.tables(), await kb.search(question), await kb.background(question)]);
    expect(given).not.toMatch(STORED);
    for (const words of ['One employee', 'Repairs', 'How many work in each department']) expect(given).toContain(words);
  });

  it.each(['in place', 'in a clone'])(
    'loses them in the next research %s, and keeps its other words',
    async (where) => {
      const project = stored();
      if (where === 'in a clone') rmSync(join(project.dir, 'knowledge.db'));
      await deepResearch(project);
      const files = everythingIn(project.dir);
      expect(files.match(STORED)?.[0]).toBeUndefined();
      for (const words of ['One employee', 'How many work in each department']) expect(files).toContain(words);
    },
  );

  it("warns of one in a person's words, and leaves them", async () => {
    const project = stored();
    edit(join(project.dir, 'tables/employee.md'), (text) => `${text}\n295847281 is a test record.\n`);
    expect((await deepResearch(project)).warnings).toEqual([
      expect.stringContaining('quote a value that may be personal'),
    ]);
    expect(everythingIn(project.dir)).toContain('295847281 is a test record.');
  });
});
