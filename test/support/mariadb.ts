import { mkdtempSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { type DatabaseServer, findProgram, freePort, runProgram, serve } from './database-server.js';
import { lacks } from './services.js';

const mariadbd = findProgram('mariadbd', ['/usr/sbin']);
/** The path of MySQL's own server, to test that in MariaDB's place. MariaDB's client serves for both. */
export const mysqld = process.env.TERNO_TEST_MYSQLD;

/** For `describe.skipIf`. */
export function lacksMariadb(): boolean {
  return lacks('MariaDB', mariadbd, 'Install it: apt-get install mariadb-server');
}

/** A private server, whose `root` has no password. */
export async function startMariadb(): Promise<DatabaseServer> {
  const folder = mkdtempSync(join(tmpdir(), 'terno-mariadb-'));
  const common = [
    '--no-defaults',
    `--datadir=${folder}/data`,
    `--user=${userInfo().username}`,
    mysqld ? '--loose-innodb-redo-log-capacity=32M' : '--innodb-log-file-size=8M',
    '--innodb-flush-log-at-trx-commit=0',
  ];
  if (mysqld) await runProgram(mysqld, [...common, '--initialize-insecure']);
  else
    await runProgram('mariadb-install-db', [...common, '--auth-root-authentication-method=normal', '--skip-test-db']);

  const port = await freePort();
  const url = (database = '') => `mysql://root@127.0.0.1:${port}/${database}`;
  const client = ['--no-defaults', '-uroot', '-h127.0.0.1', `-P${port}`, '-NB', '--default-character-set=utf8mb4'];
  const run = (database: string, script: string) => runProgram('mariadb', [...client, database], {}, script);
  const stop = await serve({
    program: mysqld ?? mariadbd ?? 'mariadbd',
    args: [
      ...common,
      '--bind-address=127.0.0.1',
      `--port=${port}`,
      `--socket=${folder}/socket`,
      '--character-set-server=utf8mb4',
      // Its second protocol would listen on every address. With no `secure-file-priv`, only our guard stops a write.
      ...(mysqld ? ['--mysqlx=OFF', '--skip-log-bin', '--secure-file-priv='] : []),
    ],
    folder,
    stopSignal: 'SIGKILL',
    ping: () => run('mysql', 'SELECT 1'),
  });
  return {
    url,
    run,
    stop,
    async createDatabase(name, script) {
      await run('mysql', `CREATE DATABASE \`${name}\``);
      if (script) await run(name, script);
      return url(name);
    },
  };
}
