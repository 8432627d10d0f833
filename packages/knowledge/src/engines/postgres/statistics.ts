import { TernoError } from '@terno/protocol';
import type { Dialect, QueryLimits, Rows } from '../dialect.js';

/** The extension's own view, and not one of the same name that comes first in the search path. */
const SCHEMA = `SELECT extnamespace::pg_catalog.regnamespace FROM pg_catalog.pg_extension WHERE extname = 'pg_stat_statements'`;

export async function readStatistics(query: Dialect['query'], limits: QueryLimits): Promise<Rows> {
  const [[schema] = []] = (await query(SCHEMA, limits)).rows;
  if (!schema) throw new TernoError('configuration', 'The database lacks it. Run CREATE EXTENSION pg_stat_statements.');
  const result = await query(
    `SELECT query, calls FROM ${schema}.pg_stat_statements
    WHERE dbid = (SELECT oid FROM pg_catalog.pg_database WHERE datname = pg_catalog.current_database()) ORDER BY calls DESC`,
    limits,
  );
  if (result.rows.some(([sql]) => sql === '<insufficient privilege>'))
    throw new TernoError('configuration', "Other roles' queries are hidden from this one. Grant it pg_read_all_stats.");
  return result;
}
