import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseTableOptions, splitTableOptions, type TableOptions } from '@terno/internal/table/options';
import { TernoError } from '@terno/protocol';

export interface ServerTarget {
  engine: 'postgresql' | 'mysql';
  user: string;
  password: string;
  /** With the port, if any. */
  host: string;
  database: string;
  options: URLSearchParams;
}

export type Target =
  ServerTarget | { engine: 'sqlite'; path: string } | { engine: 'duckdb'; path: string; options: TableOptions };

export const DATA_FILE = /\.(parquet|xls[xm]|[ct]sv(\.gz)?)$/i;

export const holdsDataFiles = (path: string): boolean => DATA_FILE.test(path) || statSync(path).isDirectory();

const ENGINES = new Map<string, Target['engine']>([
  ['sqlite', 'sqlite'],
  ['sqlite3', 'sqlite'],
  ['duckdb', 'duckdb'],
  ['postgres', 'postgresql'],
  ['postgresql', 'postgresql'],
  ['mysql', 'mysql'],
  ['mariadb', 'mysql'],
]);
const EXAMPLES = 'Use sqlite:///file.db, postgresql://user:password@host/db, mysql://..., duckdb:///file or a path.';

/** As SQLAlchemy reads them, but a password may hold an unescaped `@`, `/`, `?` or `#`. */
function splitServer(rest: string): Omit<ServerTarget, 'engine'> {
  // An `@` among the options, as in `?user=me@corp`, ends no password.
  const optionsAt = /^(?:[^/?:@]*(?::\d+)?|.*?@[^@/?]*)(?:\/[^@/?]*)?(?=\?\w+=)/s.exec(rest)?.[0].length ?? rest.length;
  const at = rest.lastIndexOf('@', optionsAt);
  const [, user = '', password = ''] = /^([^:]*):?(.*)$/s.exec(rest.slice(0, Math.max(at, 0))) ?? [];
  const [, host = '', database = '', query = ''] = /^([^/?]*)\/?([^?]*)\??(.*)$/s.exec(rest.slice(at + 1)) ?? [];
  const options = new URLSearchParams(query);
  return {
    user: options.get('user') ?? decode(user),
    password: options.get('password') ?? decode(password),
    host,
    database: decode(database),
    options,
  };
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A relative path starts at `workdir`. A file must exist: none is ever created. */
export function parseDatabaseUrl(databaseUrl: unknown, workdir = '.'): Target {
  const url = typeof databaseUrl === 'string' ? databaseUrl.trim() : '';
  if (!url) throw new TernoError('configuration', `No database was given: pass databaseUrl. ${EXAMPLES}`);
  const [, scheme, rest = ''] = /^([a-z][\w.+-]*?)(?:\+\w+)?:\/\/(.*)$/is.exec(url.replace(/^jdbc:/, '')) ?? [];
  if (scheme === undefined || scheme === 'file') {
    const given = scheme ? fileURLToPath(url) + new URL(url).search : url;
    const split = splitTableOptions(given, (path) => isTableFile(locate(path, workdir)));
    const path = existing(scheme ? fileURLToPath(url) : split.path, workdir);
    if (!/\.(duckdb|ddb)$/i.test(path) && !holdsDataFiles(path)) return { engine: 'sqlite', path };
    return { engine: 'duckdb', path, options: split.options };
  }
  const engine = ENGINES.get(scheme.toLowerCase());
  if (!engine) throw new TernoError('configuration', `Databases of kind "${scheme}" are not supported. ${EXAMPLES}`);
  if (engine === 'sqlite' || engine === 'duckdb') {
    const path = rest.replace(/^\/(file:)?/, '').replace(/\?.*$/s, '');
    const file = existing(decode(path), workdir);
    if (engine === 'sqlite') return { engine, path: file };
    const query = holdsDataFiles(file) ? /\?(.*)$/s.exec(rest)?.[1] : undefined;
    return { engine, path: file, options: parseTableOptions(query ?? '') };
  }
  const server = splitServer(rest);
  if (!URL.canParse(`db://${server.host}`)) {
    throw new TernoError('configuration', `The database URL has a bad host or port. ${EXAMPLES}`);
  }
  return { engine, ...server };
}

const isTableFile = (path: string): boolean => existsSync(path) && holdsDataFiles(path);
const locate = (path: string, workdir: string): string => resolve(workdir, path.replace(/^~(?=\/)/, homedir()));

function existing(path: string, workdir: string): string {
  if (path === '' || path === ':memory:') {
    throw new TernoError('configuration', `An in-memory database would be empty. Name a file. ${EXAMPLES}`);
  }
  const absolute = locate(path, workdir);
  if (statSync(absolute, { throwIfNoEntry: false })) return absolute;
  // What is no path may be a mistyped URL, with a password in it.
  const shown = /[@=]/.test(path) ? 'at the given path' : absolute;
  throw new TernoError('configuration', `The database file ${shown} does not exist. ${EXAMPLES}`);
}

export function connectionError(target: ServerTarget, cause: unknown): TernoError {
  const { message, code } = cause as { message?: string; code?: string };
  const reason = message || code || String(cause);
  const denied = code === '28P01' || code === '28000' || /ACCESS_DENIED/.test(code ?? '');
  return new TernoError(
    denied ? 'authentication' : 'connection',
    `Can't connect to ${target.engine}://${target.host}/${target.database}: ${target.password ? reason.replaceAll(target.password, '***') : reason}. Check the database URL, and that the server is running.`,
    { retryable: !denied },
  );
}
