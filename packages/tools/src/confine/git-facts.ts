import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gitRecords, type Repository, repositoryAt } from '@terno/internal/process/git';
import { statsOf } from '../files/stats.js';

const MAX_COMPARED_BYTES = 2 ** 20;

export interface Facts {
  repository?: Repository;
  /** The files at or below the given paths that git tracks, and those of them whose very bytes it holds. */
  tracked: string[];
  unchanged: Set<string>;
}

/** What git knows of some paths. It is asked again only when they, its settings or its index have changed. */
export class GitFacts {
  #last: { stamp: string; facts: Facts } | undefined;

  constructor(private readonly project: string) {}

  async about(paths: readonly string[]): Promise<Facts> {
    const { project } = this;
    const stampOf = ({ configFiles, gitDir }: Repository): string => {
      const files = [...configFiles, ...paths, ...(paths.length > 0 ? [join(gitDir, 'index')] : [])];
      return [statsOf(join(project, '.git'))?.ino, ...files.map((path) => `${path} ${statsOf(path)?.ctimeMs}`)].join(
        '\0',
      );
    };
    const known = this.#last?.facts.repository;
    if (known && this.#last?.stamp === stampOf(known)) return this.#last.facts;

    const options = { cwd: project, project };
    const repository = await repositoryAt(options);
    const facts: Facts = { repository, tracked: [], unchanged: new Set() };
    if (!repository) return facts;
    const stamp = stampOf(repository);
    const listing = ['--literal-pathspecs', 'ls-files', '--stage', '-z', '--', ...paths];
    for (const record of paths.length > 0 ? await gitRecords(listing, options) : []) {
      const [, blob = '', name = ''] = /^\d+ (\w+) \d\t(.*)$/s.exec(record) ?? [];
      const path = join(project, name);
      facts.tracked.push(path);
      if (paths.includes(path) && holds(blob, path)) facts.unchanged.add(path);
    }
    this.#last = { stamp, facts };
    return facts;
  }
}

function holds(blob: string, path: string): boolean {
  const stats = statsOf(path);
  if (!stats?.isFile() || stats.size > MAX_COMPARED_BYTES) return false;
  const hash = createHash(blob.length === 40 ? 'sha1' : 'sha256').update(`blob ${stats.size}\0`);
  return hash.update(readFileSync(path)).digest('hex') === blob;
}
