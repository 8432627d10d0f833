import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CreateAgentOptions } from '../../../sdk/src/index.js';
import { type Job, Place } from './job.js';

const requireFrom = (name: string): NodeJS.Require =>
  createRequire(new URL(`../../../${name}/package.json`, import.meta.url));
const serverPath = (name: string): string =>
  requireFrom('mcp').resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);

/** The real services that the jobs work on, each started when a job first needs it. */
export class World {
  readonly #root = realpathSync(mkdtempSync(join(tmpdir(), 'terno-routines-')));
  readonly #closers: (() => unknown)[] = [];
  #pagila: Promise<{ url: string; sql: Place['sql'] }> | undefined;
  #django: Promise<{ app: Place['services']['django']; browser: string }> | undefined;

  constructor(private readonly data: string | undefined) {}

  /** Why a job can't run here, if it can't. */
  lacks({ needs }: Job): string | undefined {
    return needs === 'pagila' && !existsSync(join(this.data ?? '', 'pagila'))
      ? 'pass --data FOLDER, with pagila/ in it'
      : undefined;
  }

  /** A job's folder, and the options of an agent that works there: the defaults, with no memory and no sandbox. */
  async open(job: Job): Promise<{ place: Place; options: CreateAgentOptions }> {
    const [workdir, home] = ['project', 'home'].map((name) => join(this.#root, job.name, name));
    for (const folder of [workdir, home, ...(job.servers?.includes('files') ? [join(workdir, 'share')] : [])])
      mkdirSync(folder, { recursive: true });
    if (job.needs === 'pagila') this.#pagila ??= this.#startPagila();
    if (job.needs === 'django') this.#django ??= this.#startDjango();
    const pagila = job.needs === 'pagila' ? await this.#pagila : undefined;
    const django = job.needs === 'django' ? await this.#django : undefined;
    const args = {
      files: [serverPath('filesystem'), join(workdir, 'share')],
      everything: [serverPath('everything'), 'stdio'],
    };
    const servers = (job.servers ?? []).map((name) => [name, { command: process.execPath, args: args[name] }]);
    const options: CreateAgentOptions = {
      workdir,
      env: {
        PATH: process.env.PATH,
        HOME: home,
        TERX_BROWSER: django?.browser,
        TERX_SECRET_PASSWORD: django && 'krelc-Pass-91',
      },
      databaseUrl: pagila?.url,
      browser: Boolean(django),
      mcp: { servers: Object.fromEntries(servers) },
      permissions: { mode: 'allow' },
      conversations: false,
      memory: false,
      sandbox: false,
      embedder: false,
    };
    return { place: new Place(workdir, { sql: pagila?.sql, django: django?.app }), options };
  }

  async close(): Promise<void> {
    for (const close of this.#closers.reverse()) await close();
    rmSync(this.#root, { recursive: true, force: true });
  }

  async #startPagila(): Promise<{ url: string; sql: Place['sql'] }> {
    const server = await (await import('../../../../test/support/postgres.js')).startPostgres(['timezone=UTC']);
    this.#closers.push(server.stop);
    const script = ['schema', 'data'].map((part) => readFileSync(join(this.data, `pagila/pagila-${part}.sql`), 'utf8'));
    const url = await server.createDatabase('pagila', `${script.join('\n')}\nANALYZE;`);
    const client = new (requireFrom('knowledge')('pg').Pool)({ connectionString: url });
    this.#closers.push(() => client.end());
    const sql = async (text: string, values?: unknown[]): Promise<string[][]> =>
      ((await client.query({ text, values, rowMode: 'array' })).rows ?? []).map((row: unknown[]) => row.map(String));
    return { url, sql };
  }

  async #startDjango(): Promise<{ app: Place['services']['django']; browser: string }> {
    (await import('../../../terx/bench/real-apps/install.mjs')).install();
    const app = await (await import('../../../terx/bench/real-apps/apps/django.js')).startDjango();
    this.#closers.push(app.close);
    return { app, browser: await (await import('../../../../test/support/chromium.js')).ensureChromium() };
  }
}
