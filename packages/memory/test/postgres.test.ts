import { readFileSync } from 'node:fs';
import { postgresMemory } from '@terno/memory/postgres';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { lacksPostgres, startPostgres } from '../../../test/support/postgres.js';
import { storeSuite } from './store-suite.js';
import { scratch } from './support/stores.js';

const fixture = readFileSync(new URL('fixtures/postgres-1.sql', import.meta.url), 'utf8');

describe.skipIf(lacksPostgres())('PostgreSQL', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let url: string;
  let schemas = 0;
  beforeAll(async () => {
    server = await startPostgres();
    url = await server.createDatabase('memory');
  });
  afterAll(() => server?.stop());

  /** A schema is much quicker to make than a database. */
  async function create(script = '') {
    const schema = `s${++schemas}`;
    await server.run('memory', `CREATE SCHEMA ${schema}; SET search_path = ${schema}; ${script}`);
    return `${url}${url.includes('?') ? '&' : '?'}options=-c%20search_path%3D${schema}`;
  }

  async function open({ dir: given, ...options } = {}) {
    const dir = given ?? (await create());
    const warnings = [];
    const { workdir } = scratch();
    const store = postgresMemory({ ...options, url: dir, workdir, onNotice: (message) => warnings.push(message) });
    onTestFinished(() => store.close());
    const find = async (query) => (await store.search(query, { k: 1000 })).map(({ name }) => name);
    return { store, dir, workdir, warnings, find };
  }

  storeSuite(open);

  test('format 1 opens, with its vectors and old versions', async () => {
    const embedded = [];
    const embed = async (texts) => texts.map((text) => Float32Array.of(embedded.push(text), 0));
    const ada = (await open({ dir: await create(fixture), embedder: { id: 'fixture', embed } })).store.forUser('ada');
    expect(await ada.search('query')).toMatchObject([{ name: 'city', type: 'user', body: 'Lives in Oslo.' }]);
    expect(embedded).toEqual(['query']);
    expect(await ada.restore('city')).toMatchObject({ body: 'Lives in Porto.' });
  });

  test('a newer format is refused', async () => {
    const { store } = await open({ dir: await create(`${fixture} UPDATE terno_formats SET version = 2;`) });
    await expect(store.list()).rejects.toMatchObject({ code: 'unsupported_version' });
  });
});
