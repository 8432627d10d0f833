import { openDialect } from '@terno/knowledge';
import { postgresStore } from '@terno/store/postgres';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { lacksPostgres, startPostgres } from './support/postgres.js';

async function byStore(url: string) {
  const store = postgresStore({ url });
  await store.list().finally(() => store.close());
}

async function byKnowledge(url: string) {
  const dialect = await openDialect(url);
  await dialect.readCatalog().finally(() => dialect.close());
}

describe.skipIf(lacksPostgres())('a server with its own certificate', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let data: string;
  beforeAll(async () => {
    server = await startPostgres();
    data = await server.run('postgres', 'SHOW data_directory');
    const openssl = (name: string) =>
      `openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout ${name}.key -out ${name}.crt`;
    const rules = ['host postgres', 'hostssl secure', 'hostnossl plain']
      .map((rule) => `${rule} all 127.0.0.1/32 trust`)
      .join('\n');
    // Through the server, so that the files are its user's.
    await server.run(
      'postgres',
      `CREATE DATABASE secure; CREATE DATABASE plain; ALTER SYSTEM SET ssl = on;
      COPY (SELECT) TO PROGRAM $$${openssl('server')} && ${openssl('other')} && echo '${rules}' > pg_hba.conf$$;
      SELECT pg_reload_conf();`,
    );
    const isOn = async () =>
      (await server.run('postgres', 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')) === 't';
    await vi.waitUntil(isOn, 20_000);
  });
  afterAll(() => server?.stop());

  // psql has this only from version 16.
  test("sslrootcert=system trusts only the system's authorities", async () => {
    await expect(byStore(`${server.url('secure')}?sslrootcert=system`)).rejects.toThrow(/self.signed/);
  });

  test.each([
    ['127.0.0.1', 'secure', '', true],
    ['127.0.0.1', 'plain', '', true],
    ['127.0.0.1', 'secure', 'sslmode=allow', true],
    ['127.0.0.1', 'secure', 'sslmode=disable', false],
    ['127.0.0.1', 'secure', 'sslmode=require&application_name=a', true],
    ['127.0.0.1', 'plain', 'sslmode=require', false],
    ['127.0.0.1', 'secure', 'sslmode=require&sslrootcert=DATA/other.crt', false],
    ['127.0.0.1', 'secure', 'sslmode=verify-ca&sslrootcert=DATA/server.crt', true],
    ['127.0.0.1', 'secure', 'sslmode=verify-ca', false],
    ['127.0.0.1', 'secure', 'sslmode=verify-full&sslrootcert=DATA/server.crt', false],
    ['localhost', 'secure', 'sslmode=verify-full&sslrootcert=DATA/server.crt', true],
    ['localhost', 'secure', 'sslmode=verify-full', false],
    ['127.0.0.1', 'secure', 'sslmode=requier', false],
  ])('%s/%s?%s connects as psql does', async (host, database, options, connects) => {
    const url = `${server.url(database).replace('127.0.0.1', host)}${options && '?'}${options.replace('DATA', data)}`;
    const attempts = [server.run(url, 'SELECT 1'), byStore(url), byKnowledge(url)];
    expect((await Promise.allSettled(attempts)).map(({ status }) => status === 'fulfilled')).toEqual(
      attempts.map(() => connects),
    );
  });
});
