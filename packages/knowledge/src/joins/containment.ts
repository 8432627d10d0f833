import type { ColumnFacts, TableFacts } from '../crawl/profile.js';
import { kindOfType } from '../engines/column-kind.js';
import type { Dialect, QueryLimits } from '../engines/dialect.js';
import { asText, quoteName, quoteTable } from '../engines/sql-text.js';
import { rulesOf } from '../engines/syntax.js';

/** The columns of `child` may refer to the keys of `parent`. */
export interface Reference {
  child: TableFacts;
  columns: ColumnFacts[];
  parent: TableFacts;
  keys: ColumnFacts[];
}

/** Gives undefined when the check could not be run. */
export type Measure = (reference: Reference) => Promise<Containment | undefined>;

/** Of a column's distinct sampled values, how many the key has. */
export interface Containment {
  checked: number;
  found: number;
}

const SCANNED_ROWS = 20_000;
const CHECKED_VALUES = 1000;

/** The values stay in the database: only two counts come back. */
export async function measureContainment(
  dialect: Dialect,
  reference: Reference,
  limits: Omit<QueryLimits, 'maxRows'>,
): Promise<Containment> {
  const { syntax } = dialect;
  const pairs = reference.columns.map((column, at) => {
    const key = reference.keys[at] ?? column;
    const family = ({ type }: ColumnFacts): string =>
      kindOfType(type) === 'text' && !/char|text/i.test(type) ? type : kindOfType(type);
    const cast =
      !rulesOf(syntax).dynamicTypes && family(column) !== family(key)
        ? (sql: string) => asText(sql, syntax)
        : (sql: string) => sql;
    return { own: cast(quoteName(column.name, syntax)), key: cast(quoteName(key.name, syntax)), alias: `v${at}` };
  });
  const aliases = pairs.map(({ alias }) => alias).join(', ');
  const values = `(SELECT DISTINCT ${aliases} FROM (SELECT ${pairs.map(({ own, alias }) => `${own} AS ${alias}`).join(', ')}
    FROM ${quoteTable(reference.child, syntax)} LIMIT ${SCANNED_ROWS}) scanned
    WHERE ${pairs.map(({ alias }) => `${alias} IS NOT NULL AND ${asText(alias, syntax)} <> ''`).join(' AND ')} LIMIT ${CHECKED_VALUES}) own`;
  const keys = `SELECT ${pairs.map(({ key }) => key).join(', ')} FROM ${quoteTable(reference.parent, syntax)}`;
  const sql = `SELECT (SELECT count(*) FROM ${values}), (SELECT count(*) FROM ${values} WHERE (${aliases}) IN (${keys}))`;
  const [[checked, found] = []] = (await dialect.query(sql, { ...limits, maxRows: 1 })).rows;
  return { checked: Number(checked), found: Number(found) };
}
