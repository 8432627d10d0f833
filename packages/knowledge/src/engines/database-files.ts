import { realpathSync, statSync } from 'node:fs';
import { isInside } from '@terno/internal/files/real-path';
import { DATA_FILE, parseDatabaseUrl } from './url.js';

/** The real paths that hold a database's rows, for a gate to guard. Undefined for one on a server. */
export function databaseFiles(
  databaseUrl: string,
  { workdir }: { workdir?: string } = {},
): { within: string; matches(path: string): boolean } | undefined {
  const target = parseDatabaseUrl(databaseUrl, workdir);
  if (!('path' in target)) return undefined;
  const within = realpathSync(target.path);
  if (statSync(within).isDirectory())
    return { within, matches: (path) => isInside(within, path) && DATA_FILE.test(path) };
  return { within, matches: (path) => [within, `${within}-wal`, `${within}.wal`].includes(path) };
}
