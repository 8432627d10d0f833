import type { Dialect } from './dialect.js';
import { locationOf } from './location.js';
import { rulesOf } from './syntax.js';
import { parseDatabaseUrl, type Target } from './url.js';

/** Which database: a URL or path, or a dialect of your own, which you close. */
export interface DatabaseOptions {
  databaseUrl?: string;
  dialect?: Dialect;
  /** Where relative paths start. Default: the current folder. */
  workdir?: string;
}

/** The engine alone, with no statement check and no masking. It connects on first use. */
export async function openDialect(databaseUrl: string, options: { workdir?: string } = {}): Promise<Dialect> {
  const target = parseDatabaseUrl(databaseUrl, options.workdir);
  return { location: locationOf(target), ...(await engineFor(target)) };
}

async function engineFor(target: Target): Promise<Dialect> {
  switch (target.engine) {
    case 'sqlite':
      return (await import('./sqlite/dialect.js')).sqliteDialect(target.path);
    case 'duckdb':
      return (await import('./duckdb/dialect.js')).duckdbDialect(target.path, target.options);
    case 'postgresql':
      return (await import('./postgres/dialect.js')).postgresDialect(target);
    case 'mysql':
      return (await import('./mysql/dialect.js')).mysqlDialect(target);
  }
}

/** A dialect that may be closed: closing leaves the caller's own open. */
export async function dialectFor({ dialect, databaseUrl = '', workdir }: DatabaseOptions): Promise<Dialect> {
  if (!dialect) return openDialect(databaseUrl, { workdir });
  rulesOf(dialect.syntax);
  return {
    syntax: dialect.syntax,
    name: dialect.name,
    location: dialect.location,
    notes: dialect.notes,
    bindsParams: dialect.bindsParams,
    readCatalog: (options) => dialect.readCatalog(options),
    query: (sql, limits) => dialect.query(sql, limits),
    readQueryLog: dialect.readQueryLog?.bind(dialect),
    close: async () => {},
  };
}
