import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { postgresStore } from '@terno/store/postgres';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { lacksPostgres, startPostgres } from '../../../test/support/postgres.js';
import { agentOn, storeSuite } from './store-suite.js';

const fixture = readFileSync(new URL('fixtures/postgres-1.sql', import.meta.url), 'utf8');

describe.skipIf(lacksPostgres())('PostgreSQL', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let databases = 0;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server?.stop());

  const create = (script) => server.createDatabase(`store${++databases}`, script);
  const run = (script) => server.run(`store${databases}`, script);
  function open(url) {
    const store = postgresStore({ url });
    onTestFinished(() => store.close());
    return store;
  }

  storeSuite(async () => {
    const url = await create();
    return () => open(url);
  });

  test('20 stores that open an empty database at once all work, whatever its default isolation', async () => {
    const url = await create(`ALTER DATABASE store${databases + 1} SET default_transaction_isolation = serializable`);
    expect(await Promise.all(Array.from({ length: 20 }, () => open(url).list()))).toEqual(Array(20).fill([]));
    expect(await run('SELECT * FROM terno_formats')).toBe('conversation store|1');
  });

  test('format 1 opens whole, for a role that may not create tables', async () => {
    const url = await create(
      `${fixture} CREATE ROLE app LOGIN PASSWORD 'pass'; GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA public TO app;`,
    );
    const store = open(url.replace('postgres@', 'app:pass@'));
    const state = await store.load('old');
    expect(state.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'assistant']);
    await agentOn(store, ['Yes']).conversation({ state }).run('Sure?');
    expect((await store.load('old')).messages).toHaveLength(6);
  });

  test('format 1 of the list of users opens', async () => {
    const users = readFileSync(new URL('fixtures/postgres-users-1.sql', import.meta.url), 'utf8');
    expect(await open(await create(fixture + users)).list({ user: 'ada' })).toMatchObject([{ id: 'old' }]);
  });

  test('a newer format is refused untouched, and so is a gap', async () => {
    const store = open(await create(`${fixture} UPDATE public.terno_formats SET version = 2;`));
    await expect(store.delete('old')).rejects.toMatchObject({ code: 'unsupported_version' });
    expect(await run('SELECT version, id FROM terno_formats, terno_conversations')).toBe('2|old');
    await run('UPDATE terno_formats SET version = 1; DELETE FROM terno_conversation_entries WHERE position = 1');
    await expect(store.load('old')).rejects.toThrow(/entry 1 is missing/);
  });

  test("the caller's pool chooses the schema, and stays open", async () => {
    const pool = new pg.Pool({
      connectionString: await create('CREATE SCHEMA agents'),
      options: '-c search_path=agents',
    });
    onTestFinished(() => pool.end());
    const store = postgresStore({ pool });
    await agentOn(store, ['Hi']).run('Hello');
    await store.close();
    expect((await pool.query('SELECT title FROM agents.terno_conversations')).rows).toEqual([{ title: 'Hello' }]);
    await expect(store.list()).rejects.toMatchObject({ code: 'closed' });
  });

  test('it outlives dropped connections', async () => {
    const store = open(await create());
    await store.list();
    expect(
      await run(
        'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
      ),
    ).toMatch(/^t/);
    await vi.waitFor(async () => expect(await store.list()).toEqual([]), 30_000);
  });

  test('errors name the cause, and hold no password and no conversation', async () => {
    expect(() => postgresStore({ url: undefined })).toThrow(/needs either `url`/);
    const url = await create(`${fixture} ALTER TABLE public.terno_conversations ADD CHECK (id = 'old');`);
    const errors = await Promise.all(
      [
        open(url.replace('postgres@', 'nobody:secret@')).list(),
        open('postgresql://a:secret@[/').list(),
        agentOn(open(url), ['Hi']).run('A secret'),
      ].map((each) => each.catch((error) => error)),
    );
    expect(errors.map(({ message }) => message)).toEqual(
      [/authentication failed/, /Invalid URL/, /check constraint/].map((each) => expect.stringMatching(each)),
    );
    expect(inspect(errors, { depth: 9 })).not.toContain('secret');
  });
});
