import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { scriptedModel } from '@terno/testing';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { analyst } from './support/analyst.js';
import { edit, everythingIn, runSqlite, sqliteProject, useFolders } from './support/shop.js';

const folder = useFolders();
const researched = folder();
beforeAll(async () => void (await deepResearch({ ...sqliteProject(researched), llm: analyst() })));

function copy() {
  const base = folder();
  cpSync(researched, base, { recursive: true });
  const project = { databaseUrl: join(base, 'shop.db'), dir: join(base, 'knowledge') };
  return { project, page: (table: string) => join(project.dir, 'tables', `${table}.md`) };
}

it('reads edits back while open, and never replaces them', async () => {
  const { project, page } = copy();
  await using kb = await openKnowledge(project);
  expect(await kb.search('wholesale')).toEqual([]);
  edit(page('orders'), (text) =>
    `\ufeff${text.replace('First wording of orders.', 'A wholesale purchase.')}\n## History\n\n> Moved in 2019.\n`.replaceAll(
      '\n',
      '\r\n',
    ),
  );
  edit(page('users'), (text) => text.replace('### team', '### team\n\nThe sales pod.'));
  expect((await kb.search('wholesale'))[0]?.table).toBe('orders');

  runSqlite(project.databaseUrl, 'ALTER TABLE orders ADD extra; ALTER TABLE users DROP team');
  await deepResearch({ ...project, llm: analyst('Second wording') });
  const { description, notes, columns } = await kb.describe('orders');
  expect([description, notes]).toEqual([
    { text: 'A wholesale purchase.', byUser: true },
    [{ text: '## History\n\n> Moved in 2019.', byUser: true }],
  ]);
  expect(columns[3]?.description?.text).toContain('Second wording');
  expect(readFileSync(page('users'), 'utf8')).toContain('The sales pod.');
});

it('needs only the Markdown to carry the words to a clone, with no model call', async () => {
  const { project, page } = copy();
  const before = readFileSync(page('orders'), 'utf8');
  rmSync(join(project.dir, 'knowledge.db'));
  const llm = analyst('Second wording');
  await deepResearch({ ...project, llm });
  expect([llm.requests.length, readFileSync(page('orders'), 'utf8')]).toEqual([0, before]);
  expect(readFileSync(join(project.dir, '.gitignore'), 'utf8')).toContain('knowledge.db');
});

it('takes decisions on joins and personal data, and says what it could not use', async () => {
  const { project, page } = copy();
  const joins =
    'Not a join: orders.reporter_user_id = users.id\n- Join: `orders.quantity` = `users.id`\nJoin: orders.quantty = users.id';
  edit(page('orders'), (text) => text.replace('## Joins', `## Joins\n${joins}`));
  edit(page('customers'), (text) =>
    text.replace('### city', '### city\nPersonal: yes').replace('### last_name', '### last_name\n**Personal:** no'),
  );
  await using kb = await openKnowledge(project);
  expect((await kb.joinPath(['users', 'customers'])).map(({ from, source }) => `${from.columns} ${source}`)).toEqual([
    'quantity user',
    'customer_id inferred',
  ]);
  expect((await kb.query('SELECT last_name, city FROM customers LIMIT 1')).rows).toEqual([
    ['Quillfeather1', '[masked]'],
  ]);
  expect(JSON.stringify([await kb.search('Lisbon'), await kb.tables()])).not.toContain('Lisbon');

  const { warnings } = await deepResearch(project);
  expect(warnings).toEqual([expect.stringContaining('Did you mean orders.quantity?')]);
  expect(everythingIn(project.dir)).not.toMatch(/lisbon/i);
});

it('keeps any words through a rewrite', async () => {
  const { project, page } = copy();
  const original = readFileSync(page('users'), 'utf8');
  const line = fc.constantFrom(
    'Rule: use UTC',
    '---',
    '> quoted',
    '#### deep',
    '- item',
    '```\n## Joins\n```',
    '中文',
    '<b>',
    '',
  );
  const property = fc.asyncProperty(fc.array(line), async (lines) => {
    const words = ['Start', ...lines, 'End'].join('\n');
    writeFileSync(page('users'), original.replace('First wording of users.', words));
    await deepResearch({ ...project, concurrency: 1 });
    await using kb = await openKnowledge(project);
    expect((await kb.describe('users')).description?.text).toBe(words);
  });
  await fc.assert(property, { seed: 1, numRuns: 5 });
});

it.each([
  ['a newer format', (text: string) => text.replace('format: 1', 'format: 2'), 'Upgrade Terno'],
  ['a merge conflict', (text: string) => `${text}<<<<<<< HEAD\n`, 'merge conflict'],
  ['an open code block', (text: string) => text.replace('## Columns', '```\n## Columns'), 'never closed'],
])('refuses a file with %s, untouched', async (_, change, message) => {
  const { project, page } = copy();
  edit(page('users'), change);
  const before = readFileSync(page('users'), 'utf8');
  await expect(deepResearch(project)).rejects.toThrow(new RegExp(`users\\.md.*${message}`));
  expect(readFileSync(page('users'), 'utf8')).toBe(before);
});

it('refuses a newer store, and the folder of another database', async () => {
  const { project } = copy();
  const other = { ...project, databaseUrl: runSqlite(join(folder(), 'other.db'), 'CREATE TABLE planets (a)') };
  await expect(deepResearch(other)).rejects.toThrow('holds research on shop.db');
  await expect(openKnowledge(other)).rejects.toThrow('holds research on shop.db');
  runSqlite(join(project.dir, 'knowledge.db'), 'PRAGMA user_version = 99');
  await expect(openKnowledge(project)).rejects.toMatchObject({ code: 'unsupported_version' });
});

it('keeps tables with awkward names inside its folder, and apart', async () => {
  const names = ['../../up', 'a/b', 'a_b', 'line\nbreak', '客户', '订单', 'constructor', '2024', '# x #'];
  const project = sqliteProject(folder(), names.map((name) => `CREATE TABLE "${name}" ("${name}");`).join(''));
  const columns = (name: string) => [{ name, description: 'A column.' }];
  const llm = scriptedModel([
    JSON.stringify({
      tables: names.map((table, at) => ({ table, description: `Number ${at}.`, columns: columns(table) })),
    }),
  ]);
  expect(await deepResearch({ ...project, llm })).toMatchObject({ ok: true, warnings: [] });
  await using kb = await openKnowledge(project);
  for (const [at, name] of names.entries()) {
    expect(await kb.describe(name)).toMatchObject({
      description: { text: `Number ${at}.` },
      columns: [{ description: { text: 'A column.', byUser: false } }],
    });
  }
  expect((await kb.search('有多少客户'))[0]?.table).toBe('客户');
});

it('opens a knowledge base of format 1', async () => {
  const project = sqliteProject(folder(), 'CREATE TABLE shops (id); CREATE TABLE sales (id)');
  cpSync(new URL('fixtures/format-1', import.meta.url), project.dir, { recursive: true });
  await using kb = await openKnowledge(project);
  expect(await kb.search('Portto')).toMatchObject([
    { table: 'shops', description: 'One of our shops.', values: [{ column: 'city', value: 'Porto' }] },
    { table: 'sales' },
  ]);
  expect(await kb.relationships()).toMatchObject([{ source: 'inferred', cardinality: 'many-to-one' }]);
});
