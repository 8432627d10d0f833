import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deepResearch, openKnowledge, type ResearchOptions } from '@terno/knowledge';
import { describe, expect, it, onTestFinished } from 'vitest';
import { lacksPostgres, startPostgres } from '../../../test/support/postgres.js';
import { edit, everythingIn, PERSONAL, sqliteProject, useFolders } from './support/shop.js';

const folder = useFolders();

async function researched(options: ResearchOptions) {
  await deepResearch(options);
  await using kb = await openKnowledge(options);
  return (await kb.tables()).map(({ table }) => table);
}

it('keeps the choice in the Markdown, for later runs and clones, until it is cleared', async () => {
  const project = sqliteProject(folder());
  expect(await researched({ ...project, include: ['ORDER*', 'users'], exclude: ['* items'] })).toEqual([
    'orders',
    'users',
  ]);
  rmSync(join(project.dir, 'knowledge.db'));
  expect(await researched(project)).toEqual(['orders', 'users']);
  expect(await researched({ ...project, include: [], exclude: [] })).toHaveLength(6);
});

it("removes what it knew of a table that is now left out, but for a person's words", async () => {
  const project = sqliteProject(folder());
  await deepResearch(project);
  const page = join(project.dir, 'tables/customers.md');
  edit(page, (text) => text.replace('### city', '### city\n\nWhere they shop.'));
  await deepResearch({ ...project, exclude: ['customers', 'contacts', 'revenue'] });
  expect(everythingIn(project.dir)).not.toContain('Lisbon');
  expect([
    readFileSync(page, 'utf8').includes('Where they shop.'),
    existsSync(join(project.dir, 'tables/revenue.md')),
  ]).toEqual([true, false]);
});

it('follows personal data into a view from a table that is left out', async () => {
  const project = sqliteProject(folder());
  expect(await researched({ ...project, include: ['contacts'] })).toEqual(['contacts']);
  expect(everythingIn(project.dir)).not.toMatch(PERSONAL);
});

it.each([
  [{ exclude: ['custmers'] }, 'exclude "custmers" matches no schema or table. Did you mean customers?'],
  [{ include: ['users'], exclude: ['main'] }, 'leave no table to research'],
])('refuses %j before it stores anything', async (scope, message) => {
  const project = sqliteProject(folder());
  await expect(deepResearch({ ...project, ...scope })).rejects.toThrow(message);
  expect(existsSync(join(project.dir, 'tables'))).toBe(false);
});

describe.skipIf(lacksPostgres())('PostgreSQL', () => {
  it('takes schemas', async () => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    const script = ['sales', 'audit'].map(
      (name) => `CREATE SCHEMA ${name}; CREATE TABLE ${name}.a (n int); CREATE TABLE ${name}.tmp_b (n int);`,
    );
    const project = {
      databaseUrl: await server.createDatabase('firm', `${script.join('')} CREATE TABLE c (n int)`),
      dir: folder(),
    };
    expect(await researched({ ...project, exclude: ['audit', 'sales.tmp_*'] })).toEqual(['c', 'sales.a']);
  });
});
