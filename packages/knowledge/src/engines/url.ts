import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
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

export type Target = ServerTarget | { engine: 'sqlite'; path: string } | { engine: 'duckdb'; path: string };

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
    const path = existing(scheme ? fileURLToPath(url) : url, workdir);
    const isDuckdb = /\.(duckdb|ddb|parquet|[ct]sv(\.gz)?)$/i.test(path) || statSync(path).isDirectory();
    return { engine: isDuckdb ? 'duckdb' : 'sqlite', path };
  }
  const engine = ENGINES.get(scheme.toLowerCase());
  if (!engine) throw new TernoError('configuration', `Databases of kind "${scheme}" are not supported. ${EXAMPLES}`);
  if (engine === 'sqlite' || engine === 'duckdb') {
    const path = rest.replace(/^\/(file:)?/, '').replace(/\?.*$/s, '');
    return { engine, path: existing(decode(path), workdir) };
  }
  const server = splitServer(rest);
  if (!URL.canParse(`db://${server.host}`)) {
    throw new TernoError('configuration', `The database URL has a bad host or port. ${EXAMPLES}`);
  }
  return { engine, ...server };
}

function existing(path: string, workdir: string): string {
  if (path === '' || path === ':memory:') {
    throw new TernoError('configuration', `An in-memory database would be empty. Name a file. ${EXAMPLES}`);
  }
  const absolute = resolve(workdir, path.replace(/^~(?=\/)/, homedir()));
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
