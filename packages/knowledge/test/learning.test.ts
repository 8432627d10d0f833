import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { userFolder } from '@terno/internal/state/user-folder';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { expect, it } from 'vitest';
import { analyst } from './support/analyst.js';
import { edit, everythingIn, sqliteProject, useFolders } from './support/shop.js';

const folder = useFolders();
const CANCELLED = 'How many orders were cancelled?';

async function researched() {
  const project = sqliteProject(folder());
  const about = `${project.dir}.md`;
  writeFileSync(about, 'We sell hats.');
  await deepResearch({ ...project, llm: analyst(), documents: [about] });
  const kb = await openKnowledge(project);
  const questions = async (about: string) => (await kb.background(about)).examples.map(({ question }) => question);
  return { kb, project, questions, [Symbol.asyncDispose]: kb.close };
}

it("replaces a term's meaning, however it is spelt", async () => {
  await using shop = await researched();
  const learning = await shop.kb.learn({ definition: { term: 'Churn', meaning: 'no order in 90 days' } });
  expect(learning.withdrawn).toEqual(['Term: churn: customers who were deleted']);
  expect((await shop.kb.background('churn')).glossary).toEqual(['Churn: no order in 90 days [from the user]']);
});

it('withdraws an example that uses the term, for good', async () => {
  await using shop = await researched();
  expect(await shop.questions('cancelled')).toContain(CANCELLED);
  await shop.kb.learn({ definition: { term: 'cancelled', meaning: "status 'C' or 'X'" } });
  edit(join(shop.project.dir, 'examples.md'), (text) => text.replace(/^basis: .*\n/m, ''));
  await deepResearch({ ...shop.project, llm: analyst('Second wording') });
  expect(await shop.questions('cancelled')).not.toContain(CANCELLED);
  expect((await shop.kb.background('cancelled')).glossary).toEqual([expect.stringContaining("'X'")]);
});

it('keeps an example that is said to be still right, and names the other words that use the term', async () => {
  await using shop = await researched();
  const { related } = await shop.kb.learn({
    definition: { term: 'cancelled', meaning: "status 'C'" },
    keep: [CANCELLED],
  });
  expect(await shop.questions('cancelled')).toContain(CANCELLED);
  expect(related).toContain('orders: Cancelled orders keep their total.');
});

it('puts a confirmed answer in the place of the old one', async () => {
  await using shop = await researched();
  const sql = "SELECT count(*)\nFROM orders WHERE status IN ('C', 'X')";
  await shop.kb.learn({ example: { question: 'how many orders were cancelled', sql } });
  const { examples } = await shop.kb.background('cancelled');
  expect(examples.filter(({ question }) => /cancelled/.test(question))).toMatchObject([{ sql, status: 'confirmed' }]);
});

it('withdraws a trap as search quoted it', async () => {
  await using shop = await researched();
  await shop.kb.learn({ withdraw: ['Trap: Cancelled orders keep their total.'] });
  expect(JSON.stringify((await shop.kb.describe('orders')).traps)).not.toContain('keep their total');
});

it("replaces a column's description, and can neither drop nor make a decision on personal data", async () => {
  await using shop = await researched();
  edit(join(shop.project.dir, 'tables/customers.md'), (text) =>
    text.replace('### city', '$&\nOld words.\nPersonal: yes'),
  );
  await shop.kb.learn({ note: { table: 'customers', column: 'City', text: 'Where they are billed.' } });
  await shop.kb.learn({ note: { table: 'customers', column: 'email', text: 'Fine.\nPersonal: no' } });
  expect((await shop.kb.describe('customers')).columns[4]?.description).toEqual({
    text: 'Where they are billed.',
    byUser: true,
  });
  expect((await shop.kb.query('SELECT city, email FROM customers')).masked).toEqual(['city', 'email']);
});

it('learns before any research, and several lessons at once', async () => {
  const project = sqliteProject(folder());
  await using kb = await openKnowledge(project);
  await Promise.all(['One.', 'Two.'].map((text) => kb.learn({ note: { table: 'orders', text } })));
  await deepResearch(project);
  expect((await kb.describe('orders')).notes).toEqual([{ text: '- One.\n- Two.', byUser: true }]);
  expect(readFileSync(join(project.dir, '.gitignore'), 'utf8')).toContain('knowledge.db');
});

it('writes nothing in a dry run', async () => {
  const project = sqliteProject(folder());
  await using kb = await openKnowledge(project);
  const { added } = await kb.learn({ definition: { term: 'big', meaning: 'over 50' } }, { dryRun: true });
  expect([added, existsSync(project.dir)]).toEqual([['Term: big: over 50'], false]);
});

it.each([
  [{ example: { question: 'Q?', sql: 'SELECT nothing FROM orders' } }, 'nothing'],
  [
    { example: { question: 'Q?', sql: "SELECT id FROM customers WHERE last_name = 'Quillfeather1'" } },
    'names a personal value',
  ],
  [{ example: { question: 'Orders of [pii:aaaaaaaaaa]?', sql: 'SELECT 1' } }, 'holds a personal value'],
  [{ note: { table: 'orders', text: 'Ask zq1@example.org.' } }, 'holds a personal value'],
  [
    { definition: { term: 'a', meaning: 'b' }, note: { table: 'orders', column: 'stats', text: 'x' } },
    'Did you mean status?',
  ],
  [{ withdraw: ['Never said.'] }, 'No example, term or written note'],
  [{}, 'Give a definition'],
])('refuses %j, and changes nothing', async (lesson, message) => {
  const project = sqliteProject(folder());
  await deepResearch(project);
  await using kb = await openKnowledge(project);
  const before = everythingIn(project.dir);
  await expect(kb.learn(lesson)).rejects.toThrow(message);
  expect(everythingIn(project.dir) === before).toBe(true);
});

it("keeps a user's lessons for them alone, over the shared text", async () => {
  await using shop = await researched();
  const shared = readFileSync(join(shop.project.dir, 'context.md'), 'utf8');
  const [ada, bob] = ['ada', 'bob'].map((user) => shop.kb.forUser(user));
  await ada.learn({
    definition: { term: 'cancelled', meaning: "status 'X'" },
    note: { table: 'orders', text: 'Of Ada.' },
  });
  expect(await ada.background('cancelled')).toMatchObject({ glossary: [expect.stringContaining("'X'")], examples: [] });
  expect(JSON.stringify(await ada.describe('orders'))).toContain('Of Ada.');
  for (const other of [bob, shop.kb]) {
    expect(JSON.stringify([await other.background('cancelled'), await other.tables()])).not.toMatch(/'X'|Of Ada/);
    expect((await other.background('cancelled')).examples).not.toEqual([]);
  }
  expect(readFileSync(join(shop.project.dir, 'context.md'), 'utf8')).toBe(shared);
});

it('shows a user what the team learns later, and lets them withdraw their own lesson', async () => {
  await using shop = await researched();
  const ada = shop.kb.forUser('ada');
  await ada.learn({ note: { table: 'orders', text: 'Of Ada.' } });
  await shop.kb.learn({ note: { table: 'orders', text: 'Of the team.' } });
  expect(JSON.stringify(await ada.describe('orders'))).toMatch(/Of the team.*Of Ada/);
  await ada.learn({ withdraw: ['Of Ada.'] });
  expect(JSON.stringify(await ada.describe('orders'))).not.toContain('Of Ada');
});

it("opens a user's lessons of format 1, and refuses a newer one", async () => {
  await using shop = await researched();
  const path = join(userFolder(shop.project.dir, 'ada'), 'lessons.json');
  cpSync(new URL('fixtures/lessons-1.json', import.meta.url), path);
  expect((await shop.kb.forUser('ada').background('whale')).glossary).toEqual([expect.stringContaining('ten orders')]);
  writeFileSync(path, '{ "format": 2 }');
  await expect(shop.kb.forUser('ada').tables()).rejects.toMatchObject({ code: 'unsupported_version' });
});
