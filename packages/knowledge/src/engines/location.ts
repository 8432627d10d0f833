import { realpathSync } from 'node:fs';
import type { Target } from './url.js';

const LOOPBACK = /^(|127\.0\.0\.1|\[?::1\]?)$/;
/** The options that choose which tables a name means. */
const CHOOSES_TABLES = /^(unix[_-]?socket|schema|currentSchema|search_path|options)$/i;

/** Where a database is, in one spelling for the usual forms of its URL, and without the login. */
export function locationOf(target: Target): string {
  if ('path' in target) return realpathSync.native(target.path);
  const { engine, options, user } = target;
  const isPostgres = engine === 'postgresql';
  const url = new URL(`db://${target.host}`);
  const env = isPostgres ? process.env : {};
  const host = (isPostgres && options.get('host')) || url.hostname.toLowerCase() || env.PGHOST || '';
  const port = (isPostgres && options.get('port')) || url.port || env.PGPORT || (isPostgres ? 5432 : 3306);
  const database = target.database || (isPostgres ? env.PGDATABASE || user || env.PGUSER || '' : '');
  const chosen = [...options].flatMap(([name, value]) => (CHOOSES_TABLES.test(name) ? `${name}=${value}` : []));
  const query = chosen.length > 0 ? `?${chosen.sort().join('&')}` : '';
  return `${engine}://${host.replace(LOOPBACK, 'localhost')}:${port}/${database}${query}`;
}
