import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { shortPath } from '@terno/internal/files/real-path';
import { statOf } from '@terno/internal/files/stat-of';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { createUsersFolder, userFolder } from '@terno/internal/state/user-folder';
import type { Config } from '../config/load-config.js';
import { readRecord } from '../config/trust.js';

export interface Grants {
  /** Allow rules. Their relative paths start at the project's root. */
  rules: string[];
  /** Whether the command line starts in the mode `auto`. */
  auto: boolean;
}

/** What a person has allowed for one project, for good. It lies in their own folder, where no repository can put anything. */
export class SavedGrants {
  readonly #config: Pick<Config, 'home' | 'project' | 'workdir'>;
  readonly #folder: string;
  /** The gate asks at each call, so a file is read again only once it has changed. */
  #latest: { stamp: string; record: Record<string, unknown> | undefined } | undefined;

  constructor(config: Pick<Config, 'home' | 'project' | 'workdir'>) {
    this.#config = config;
    this.#folder = join(
      config.home,
      'grants',
      createHash('sha256').update(config.project.root).digest('hex').slice(0, 32),
    );
  }

  /** A damaged record allows nothing. */
  async read(user?: string): Promise<Grants> {
    const path = this.#pathFor(user);
    const stats = statOf(path);
    const stamp = [path, stats?.ino, stats?.ctimeMs, stats?.size].join();
    if (this.#latest?.stamp !== stamp) this.#latest = { stamp, record: stats && (await readRecord(path)) };
    const { rules, auto } = this.#latest.record ?? {};
    return { rules: Array.isArray(rules) ? rules.filter((rule) => typeof rule === 'string') : [], auto: auto === true };
  }

  /** Adds rules as a gate offered them, with paths that start at the working folder. */
  async keep({ rules = [], auto }: Partial<Grants>, user?: string): Promise<void> {
    const here = shortPath(this.#config.project.root, this.#config.workdir);
    const added = rules.map((rule) =>
      here === '.' ? rule : rule.replace(/^\w+_file\(\.\//, (start) => `${start}${here}/`),
    );
    const kept = await this.read(user);
    await this.#write({ rules: [...new Set([...kept.rules, ...added])], auto: auto ?? kept.auto }, user);
  }

  async forget(rules: readonly string[], user?: string): Promise<void> {
    const kept = await this.read(user);
    await this.#write({ ...kept, rules: kept.rules.filter((rule) => !rules.includes(rule)) }, user);
  }

  async #write(grants: Grants, user: string | undefined): Promise<void> {
    await createStateFolder(join(this.#config.home, 'grants'));
    if (user !== undefined) await createUsersFolder(this.#folder);
    const record = { version: 1, project: this.#config.project.root, ...grants };
    await writeAtomic(this.#pathFor(user), `${JSON.stringify(record, null, 2)}\n`, { mode: 0o600 });
    this.#latest = undefined;
  }

  #pathFor(user: string | undefined): string {
    return join(userFolder(this.#folder, user), 'grants.json');
  }
}
