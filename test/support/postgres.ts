import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type DatabaseServer, findProgram, freePort, runProgram, serve } from './database-server.js';
import { lacks } from './services.js';

const DEBIAN = '/usr/lib/postgresql';
const initdb = findProgram('initdb', existsSync(DEBIAN) ? readdirSync(DEBIAN).map((v) => `${DEBIAN}/${v}/bin`) : []);

/** For `describe.skipIf`. */
export function lacksPostgres(): boolean {
  return lacks('PostgreSQL', initdb, 'Install it: apt-get install postgresql');
}

/** A private server. `postgres` is trusted; any other role needs its password. `settings` are `name=value`. */
export async function startPostgres(settings: string[] = []): Promise<DatabaseServer> {
  const bin = dirname(realpathSync(initdb ?? 'initdb'));
  const folder = mkdtempSync(join(tmpdir(), 'terno-postgres-'));
  const owner = unprivilegedOwner();
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const options = { ...owner, cwd: folder };
  const data = join(folder, 'data');
  await runProgram(
    join(bin, 'initdb'),
    ['-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '-N'],
    options,
  );
  await runProgram(
    'tee',
    [join(data, 'pg_hba.conf')],
    options,
    'host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n',
  );

  const port = await freePort();
  const url = (database = 'postgres') => `postgresql://postgres@127.0.0.1:${port}/${database}`;
  const run = (database: string, script: string) =>
    runProgram(
      join(bin, 'psql'),
      ['-XqAt', '-v', 'ON_ERROR_STOP=1', database.includes('://') ? database : url(database)],
      {},
      script,
    );
  const stop = await serve({
    program: join(bin, 'postgres'),
    args: [
      '-D',
      data,
      '-h',
      '127.0.0.1',
      '-p',
      String(port),
      '-k',
      '',
      '-F',
      ...['jit=off', ...settings].flatMap((each) => ['-c', each]),
    ],
    options,
    folder,
    stopSignal: 'SIGQUIT',
    ping: () => run('postgres', 'SELECT 1'),
  });
  return {
    url,
    run,
    stop,
    async createDatabase(name, script) {
      await run('postgres', `CREATE DATABASE "${name}"`);
      if (script) await run(name, script);
      return url(name);
    },
  };
}

/** PostgreSQL refuses to run as root. */
function unprivilegedOwner() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}
