import { cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { deepResearch, type KnowledgeOptions, openDialect, openKnowledge } from '@terno/knowledge';
import { expect, it } from 'vitest';
import { edit, runSqlite, useFolders } from './support/shop.js';

const folder = useFolders();
const REFUSAL = /"Personal: no".*customers\.last_name.*Choose another dir/;

/** Two databases with one name and the same tables. The first is researched. */
async function project({ marked = true } = {}) {
  const workdir = folder();
  for (const name of ['staging', 'production']) {
    mkdirSync(join(workdir, name));
    const sql = `CREATE TABLE customers (last_name TEXT); INSERT INTO customers VALUES ('${name}')`;
    runSqlite(join(workdir, name, 'shop.db'), sql);
  }
  const at = (name: string) => ({ workdir, databaseUrl: `${name}/shop.db` });
  const { dir } = await deepResearch(at('staging'));
  const mark = () =>
    edit(join(dir, 'tables/customers.md'), (text) => text.replace('### last_name', '$&\nPersonal: no'));
  if (marked) mark();
  return { workdir, staging: at('staging'), production: at('production'), store: join(dir, 'knowledge.db'), mark };
}

async function nameIn(options: KnowledgeOptions) {
  await using kb = await openKnowledge(options);
  return (await kb.query('SELECT last_name FROM customers')).rows[0]?.[0];
}

it('refuses to query or research another database under "Personal: no"', async () => {
  const { production } = await project();
  await expect(nameIn(production)).rejects.toThrow(REFUSAL);
  await expect(deepResearch(production)).rejects.toThrow(REFUSAL);
});

it('opens another database until a column is unmasked', async () => {
  const { production, mark } = await project({ marked: false });
  await using kb = await openKnowledge(production);
  expect((await kb.query('SELECT last_name FROM customers')).rows).toEqual([['[masked]']]);
  mark();
  await expect(kb.query('SELECT last_name FROM customers')).rejects.toThrow(REFUSAL);
});

it('opens another database when nothing is masked anyway', async () => {
  expect(await nameIn({ ...(await project()).production, maskPersonalData: false })).toBe('production');
});

it('keeps the mark for another form of the URL, and in a copy of the project', async () => {
  const { workdir, staging } = await project();
  symlinkSync('staging/shop.db', join(workdir, 'link.db'));
  const databaseUrl = `sqlite:///${workdir}/staging/shop.db`;
  const copy = join(folder(), 'deeper');
  cpSync(workdir, copy, { recursive: true });
  for (const options of [
    { workdir, databaseUrl },
    { workdir, databaseUrl: 'link.db' },
    { ...staging, workdir: copy },
    { workdir: copy, databaseUrl },
  ])
    expect(await nameIn(options)).toBe('staging');
});

it('takes the mark as it is without knowledge.db, as in a clone', async () => {
  const { production, staging, store } = await project();
  rmSync(store);
  await deepResearch(production);
  expect(await nameIn(production)).toBe('production');
  await expect(nameIn(staging)).rejects.toThrow(REFUSAL);
});

it('goes by the name if research recorded no location', async () => {
  const { workdir, staging, store } = await project();
  runSqlite(store, "DELETE FROM records WHERE name = 'locations'");
  cpSync(join(workdir, 'production/shop.db'), join(workdir, 'live.db'));
  expect(await nameIn(staging)).toBe('staging');
  await expect(nameIn({ workdir, databaseUrl: 'live.db' })).rejects.toThrow(REFUSAL);
});

it.each([
  ['postgresql://a:secret@localhost/shop', 'postgres+psycopg://b@127.0.0.1:5432/shop?sslmode=disable', true],
  ['mysql://a:secret@LOCALHOST/shop', 'mariadb://b@[::1]:3306/shop', true],
  ['postgresql://localhost/shop', 'postgresql://127.0.0.2/shop', false],
  ['postgresql://localhost/shop', 'postgresql://localhost:5433/shop', false],
  ['postgresql://localhost/shop?schema=staging', 'postgresql://localhost/shop?schema=live', false],
  ['postgresql:///shop?host=/staging', 'postgresql:///shop?host=/live', false],
  ['mysql:///shop?unix_socket=/staging', 'mysql:///shop?unix_socket=/live', false],
])('tells without connecting whether %s and %s are in one place', async (one, other, same) => {
  const [first, second] = await Promise.all([openDialect(one), openDialect(other)]);
  expect(first.location).not.toContain('secret');
  expect(first.location === second.location).toBe(same);
});
