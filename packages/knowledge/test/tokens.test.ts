import { cpSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '@terno/core';
import { type Dialect, knowledge, openDialect, openKnowledge } from '@terno/knowledge';
import { scriptedModel } from '@terno/testing';
import { describe, expect, it } from 'vitest';
import { sqliteProject, useFolders } from './support/shop.js';
import { TOKEN } from './support/staff.js';

const folder = useFolders();
const SQL = `CREATE TABLE users (id INTEGER PRIMARY KEY, surname, note, pin_hint);
  INSERT INTO users VALUES (1, 'Okonkwo', 'see https://example.org/?to=zq@example.org', 'Okonkwo was here');`;

async function open(given = {}) {
  const options = { ...sqliteProject(folder(), SQL), keyFile: join(folder(), 'token.key'), ...given };
  const kb = await openKnowledge(options);
  const first = async (sql: string, params?: string[]) =>
    String((await kb.query(sql, { personal: 'tokens', params })).rows[0]?.[0]);
  return { kb, options, first, [Symbol.asyncDispose]: kb.close };
}

describe('revealing', () => {
  it.each([
    '**T** leads',
    '| T | 4 |',
    'T: 4, T.',
    '[T](https://example.org/a)',
    'T(4 sales) https://example.org T',
    'T/T',
  ])('puts the value in %s', async (text) => {
    await using db = await open();
    const token = await db.first('SELECT surname FROM users');
    expect(db.kb.reveal(text.replaceAll('T', token))).toBe(text.replaceAll('T', 'Okonkwo'));
  });

  it('takes a token whose brackets were escaped or dropped', async () => {
    await using db = await open();
    const bare = (await db.first('SELECT surname FROM users')).slice(1, -1);
    expect(db.kb.reveal(`\\[${bare}\\], ${bare}, C:\\[${bare}]`)).toBe('Okonkwo, Okonkwo, C:\\Okonkwo');
    expect(db.kb.reveal(`https://example.org/${bare}`)).toContain(bare);
  });

  it.each([
    'https://example.org/?q=T',
    '![chart](https://example.org/a.png?who=T)',
    '[more](</a b/T>)',
    '[more](T)',
    '[1]: //example.org/T',
    'example.org/T',
    'T.example.org',
    '<img src="/a?b= T">',
    'mailto:a@example.org?body=T',
  ])('leaves the token in the link %s', async (text) => {
    await using db = await open();
    const linked = text.replace('T', await db.first('SELECT surname FROM users'));
    expect(db.kb.reveal(linked)).toBe(linked);
  });

  it('shows a stored link that holds a personal value, whole', async () => {
    const sql = `${SQL} INSERT INTO users (note) VALUES ${Array.from({ length: 20 }, (_, at) => `('n${at}')`)}`;
    await using db = await open(sqliteProject(folder(), sql));
    const token = await db.first('SELECT note FROM users');
    expect([token, db.kb.reveal(token)]).toEqual([
      expect.stringMatching(TOKEN),
      'see https://example.org/?to=zq@example.org',
    ]);
  });

  it('still works once the knowledge base is closed', async () => {
    const db = await open();
    const token = await db.first('SELECT surname FROM users');
    await db.kb.close();
    expect(db.kb.reveal(token)).toBe('Okonkwo');
  });
});

it("doesn't show a bound value in the ordinary column where it was found", async () => {
  await using db = await open();
  const token = await db.first('SELECT surname FROM users');
  expect(await db.first("SELECT pin_hint FROM users WHERE pin_hint LIKE $1 || '%'", [token])).toMatch(TOKEN);
});

describe('the key', () => {
  it('is made with the first token, for its owner alone', async () => {
    await using db = await open();
    await db.first('SELECT id FROM users');
    expect([existsSync(db.options.keyFile), existsSync(db.options.dir)]).toEqual([false, false]);
    await db.first('SELECT surname FROM users');
    expect(statSync(db.options.keyFile).mode & 0o777).toBe(0o600);
  });

  it('is needed to reveal or bind a token', async () => {
    await using db = await open();
    const token = await db.first('SELECT surname FROM users');
    await using other = await open({ ...db.options, keyFile: join(folder(), 'other.key') });
    expect(await other.first('SELECT surname FROM users')).not.toBe(token);
    expect(other.kb.reveal(token)).toBe(token);
    await expect(other.first('SELECT id FROM users WHERE surname = $1', [token])).rejects.toThrow('not known here');
  });

  it('is shared by two that start at once', async () => {
    await using one = await open();
    await using two = await open(one.options);
    const [a, b] = await Promise.all([one, two].map((db) => db.first('SELECT surname FROM users')));
    expect(a).toBe(b);
  });

  it('is left alone when it is damaged, and tokens then last for the process', async () => {
    const notices: string[] = [];
    await using db = await open({ onNotice: (notice: string) => notices.push(notice) });
    writeFileSync(db.options.keyFile, 'not a key');
    expect(db.kb.reveal(await db.first('SELECT surname FROM users'))).toBe('Okonkwo');
    expect(notices).toEqual([expect.stringContaining('64 hexadecimal digits')]);
  });
});

it('opens tokens of format 1', async () => {
  await using db = await open();
  cpSync(new URL('fixtures/tokens-1', import.meta.url), join(db.options.dir, 'tokens'), { recursive: true });
  writeFileSync(db.options.keyFile, '0'.repeat(64));
  expect(db.kb.reveal('[pii:743mqz73tr]')).toBe('Okonkwo');
  expect(await db.first('SELECT surname FROM users')).toBe('[pii:743mqz73tr]');
});

it.each([
  ['SELECT $1, $2', [1], 'no value for the parameter $2'],
  ["SELECT '$1'", [1], "doesn't use $1"],
  ['SELECT ?, $1', [1, 2], 'are mixed'],
  ['SELECT :name', [1], 'Write $1, $2'],
  ['SELECT $1', [[1]], 'must be text, a number'],
  ['SELECT $1', ['Dear [pii:aaaaaaaaaa]'], 'Pass each token alone'],
])('says what is wrong with %s and %j', async (sql, params, message) => {
  await using db = await open();
  await expect(db.first(sql, params as string[])).rejects.toThrow(message);
});

it('binds question marks in order', async () => {
  await using db = await open();
  expect((await db.kb.query('SELECT ?, ?, ?', { params: ['a', true, null] })).rows).toEqual([['a', 1, null]]);
});

it('runs queries on a dialect of three methods, and refuses params there', async () => {
  const project = sqliteProject(folder(), SQL);
  const { syntax, name, readCatalog, query, close } = await openDialect(project.databaseUrl);
  const dialect: Dialect = { syntax, name, readCatalog, query, close };
  await using kb = await openKnowledge({ dialect, dir: project.dir });
  expect((await kb.query('SELECT id, surname FROM users')).rows).toEqual([[1, '[masked]']]);
  await expect(kb.query('SELECT $1', { params: [1] })).rejects.toThrow("can't bind params");
  await close();
});

it('refuses a dialect whose syntax has no rules', async () => {
  const dialect = { syntax: 'oracle', name: 'x' } as unknown as Dialect;
  await expect(openKnowledge({ dialect, dir: folder() })).rejects.toThrow('must be one of sqlite, postgresql');
});

it('says nothing of masks or tokens when masking is off', async () => {
  await using db = await open({ maskPersonalData: false });
  const calls = [
    { name: 'search_knowledge', input: { question: 'surname of users' } },
    { name: 'describe_table', input: { table: 'users' } },
    { name: 'run_sql', input: { sql: 'SELECT surname FROM users' } },
  ];
  const llm = scriptedModel([{ calls }, 'Done.']);
  await using agent = new Agent({ llm, plugins: [knowledge({ kb: db.kb, exportDir: folder(), learn: true })] });
  await agent.run('Go.');
  const { system, tools, messages } = llm.requests[1] ?? {};
  expect(JSON.stringify(messages)).toContain('Okonkwo');
  expect(JSON.stringify([system, tools, messages])).not.toMatch(/mask|token|pii/i);
});

it("gives each user tokens of their own, which another can't reveal or filter by", async () => {
  await using db = await open();
  const [ada, bob] = ['ada', 'bob'].map((user) => db.kb.forUser(user));
  const tokenOf = async (kb) => (await kb.query('SELECT surname FROM users', { personal: 'tokens' })).rows[0][0];
  const token = await tokenOf(ada);
  expect(new Set([token, await tokenOf(ada), await tokenOf(bob), await tokenOf(db.kb)]).size).toBe(3);
  expect([ada, bob, db.kb].map((kb) => kb.reveal(token))).toEqual(['Okonkwo', token, token]);
  const filter = (kb) => kb.query('SELECT id FROM users WHERE surname = $1', { params: [token] });
  expect((await filter(ada)).rows).toEqual([[1]]);
  await expect(filter(bob)).rejects.toThrow('not known here');
});
