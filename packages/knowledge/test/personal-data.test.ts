import { deepResearch, openKnowledge } from '@terno/knowledge';
import { expect, it } from 'vitest';
import { everythingIn, sqliteProject, useFolders } from './support/shop.js';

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
