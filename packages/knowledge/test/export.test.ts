import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Chart, type KnowledgeBase, openKnowledge } from '@terno/knowledge';
import readXlsx from 'read-excel-file/node';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { useFolders } from './support/shop.js';

const folder = useFolders();
let kb: KnowledgeBase;
beforeAll(async () => {
  const databaseUrl = join(folder(), 'users.csv');
  writeFileSync(databaseUrl, 'id,surname,password\n1,Müller,hunter22\n2,=1+1,hunter23\n3,<b>&Co,hunter24\n');
  kb = await openKnowledge({ databaseUrl, dir: folder(), keyFile: join(folder(), 'token.key') });
});
afterAll(() => kb.close());

it('writes real values as CSV, with formulas as text and no secret', async () => {
  const path = join(folder(), 'out.csv');
  expect(await kb.export('SELECT * FROM users WHERE id < $1 ORDER BY id', path, { params: [3] })).toEqual({
    path,
    rowCount: 2,
    masked: ['password'],
  });
  expect(readFileSync(path, 'utf8')).toBe("\uFEFFid,surname,password\n1,Müller,[masked]\n2,'=1+1,[masked]\n");
});

it('writes a workbook in which each value has its type', async () => {
  const path = join(folder(), 'out.xlsx');
  await kb.export(
    `SELECT surname, 12.50::DECIMAL(9, 2) AS price, '1.10' AS version, '01234' AS code, 2033735037361704962 AS big,
      DATE '2024-03-01' AS day, TIMESTAMP '2024-03-01 23:30:00' AS moment, true AS ok, NULL AS nothing, 'a' || chr(1) || '<&' AS odd FROM users WHERE id = 2`,
    path,
  );
  const [sheet] = await readXlsx(path);
  expect(sheet?.data[0]?.slice(0, 2)).toEqual(['surname', 'price']);
  expect(sheet?.data[1]).toEqual([
    '=1+1',
    12.5,
    '1.10',
    '01234',
    '2033735037361704962',
    new Date('2024-03-01'),
    new Date('2024-03-01T23:30Z'),
    true,
    null,
    'a<&',
  ]);
});

it('writes all rows, past the cap of a query', async () => {
  const path = join(folder(), 'all.csv');
  await kb.export('FROM range(2500)', path);
  expect(readFileSync(path, 'utf8').trim().split('\n')).toHaveLength(2501);
});

it("puts the real value in place of a token in a chart's title", async () => {
  const { rows } = await kb.query('SELECT surname FROM users WHERE id = 1', { personal: 'tokens' });
  const chart = { type: 'bar', title: `Sales of ${rows[0]?.[0]}` } as const;
  const { path } = await kb.export("SELECT 'May' AS month, 1 AS sold", join(folder(), 'title.svg'), { chart });
  expect(readFileSync(path, 'utf8')).toContain('>Sales of Müller<');
});

it('never replaces a file', async () => {
  const path = join(folder(), 'mine.csv');
  writeFileSync(path, 'mine');
  await expect(kb.export('SELECT 1', path)).rejects.toThrow('exists');
  expect(readFileSync(path, 'utf8')).toBe('mine');
});

async function draw(sql: string, type: Chart['type']) {
  const path = join(folder(), 'chart.svg');
  await kb.export(sql, path, { chart: { type, title: 'Sales <2024>' } }).catch((error) => {
    expect(existsSync(path)).toBe(false);
    throw error;
  });
  return readFileSync(path, 'utf8');
}

it.each(['bar', 'stacked_bar', 'line', 'scatter', 'pie'] as const)(
  'draws a %s chart with real labels, as text',
  async (type) => {
    const svg = await draw('SELECT surname, id * 1.5 AS sold FROM users', type);
    for (const text of ['>Müller<', '>&lt;b&gt;&amp;Co<', '>Sales &lt;2024&gt;<', 'sold: 4.5'])
      expect(svg).toContain(text);
  },
);

it.each([
  ["SELECT DATE '2024-01-01' + id::INT AS day, id AS low, id * 2 AS high FROM users", ['>low<', '>high<']],
  ["SELECT TIMESTAMP '2020-01-01' + INTERVAL (range) MONTH AS month, range FROM range(40)", ['>2021-01<']],
  ['SELECT 2020 + a.id AS year, b.surname, a.id FROM users a, users b', ['>Müller<', '>2021<']],
])('draws the series and the axis of %s', async (sql, texts) => {
  const svg = await draw(sql, 'line');
  for (const text of texts) expect(svg).toContain(text);
});

it.each([
  ['SELECT id, surname FROM users', 'surname is not a column of numbers'],
  ["SELECT 'a' AS who, id FROM users", 'several rows have the same who'],
  ['SELECT surname, id FROM users WHERE false', 'no rows'],
  ["SELECT 'n' || range, 1 FROM range(300)", 'more than 200 labels'],
  ['SELECT range, 1 FROM range(6000)', 'cut at 5000 rows'],
])("says why %s can't be drawn", async (sql, message) => {
  await expect(draw(sql, 'bar')).rejects.toThrow(message);
});
