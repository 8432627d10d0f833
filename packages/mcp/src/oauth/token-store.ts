import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';

const VERSION = 1;

const loginSchema = z.object({
  /** The authorization server that gave the tokens, and the only one that sees the refresh token. */
  issuer: z.string(),
  resource: z.string().optional(),
  /** What registration gave. Absent when the server's entry names a client, whose secret stays there. */
  client: z.looseObject({ client_id: z.string(), client_secret: z.string().optional() }).optional(),
  accessToken: z.string(),
  refreshToken: z.string().optional(),
  /** What the next login asks for: the scopes that we have, and any that the server has since demanded. */
  scopes: z.array(z.string()),
});
const fileSchema = z.object({ version: z.literal(VERSION), servers: z.record(z.string(), loginSchema) });

export type Login = z.output<typeof loginSchema>;

/** One private file of logins. They are kept by URL, so another project's server of the same name gets nothing. */
export class TokenStore {
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
  }

  async get(url: URL): Promise<Login | undefined> {
    return (await this.#read())[url.href];
  }

  /** `change` runs under a lock between processes, since a refresh token may be good for one use only. */
  async update(url: URL, change: (login?: Login) => Promise<Login | undefined>): Promise<Login | undefined> {
    const unlock = await this.#lock();
    try {
      const { [url.href]: before, ...others } = await this.#read();
      const after = await change(before);
      if (after === before) return after;
      const file = { version: VERSION, servers: after ? { ...others, [url.href]: after } : others };
      await writeAtomic(this.#path, `${JSON.stringify(file, null, 2)}\n`, { mode: 0o600 }).catch(this.#fail);
      return after;
    } finally {
      await unlock().catch(() => {});
    }
  }

  async #lock(): Promise<() => Promise<void>> {
    const { default: lockfile } = await import('proper-lockfile');
    await mkdir(dirname(this.#path), { recursive: true, mode: 0o700 }).catch(this.#fail);
    const retries = { retries: 400, factor: 1, minTimeout: 100 };
    // A lock lost to a long sleep costs a login at worst, and the default handler would crash the process.
    return lockfile.lock(this.#path, { realpath: false, retries, onCompromised: () => {} }).catch(this.#fail);
  }

  async #read(): Promise<Record<string, Login>> {
    const text = await readFile(this.#path, 'utf8').catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT' ? undefined : this.#fail(error),
    );
    if (text === undefined) return {};
    let json: unknown;
    try {
      json = JSON.parse(text);
    } catch {
      // Reported below, without the parser's message, which would quote a token.
    }
    const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? VERSION;
    if (version > VERSION) {
      throw new TernoError(
        'unsupported_version',
        `${this.#path} has format ${version}; this release reads up to ${VERSION}. Upgrade Terno.`,
      );
    }
    const file = fileSchema.safeParse(json);
    if (file.success) return file.data.servers;
    throw new TernoError('storage', `${this.#path} is damaged. Move it away, then log in to your MCP servers again.`);
  }

  readonly #fail = (cause: unknown): never => {
    throw new TernoError('storage', `Can't use ${this.#path}: ${messageOf(cause)}. Check its permissions.`, { cause });
  };
}
