import type { ColumnFacts, TableFacts } from '../crawl/profile.js';
import { kindOfType } from '../engines/column-kind.js';
import type { Dialect, QueryLimits } from '../engines/dialect.js';
import { asText, quoteName, quoteTable } from '../engines/sql-text.js';
import { rulesOf } from '../engines/syntax.js';
import type { Candidate } from './candidates.js';
import { cardinalityOf } from './keys.js';
import type { Relationship } from './relationship.js';

/** Of a column's distinct sampled values, how many the key has. */
export interface Containment {
  checked: number;
  found: number;
}

const SCANNED_ROWS = 5000;
const CHECKED_VALUES = 300;
const MIN_CONFIDENCE = 0.45;

/** The values stay in the database: only two counts come back. */
export async function measureContainment(
  dialect: Dialect,
  candidate: Candidate,
  limits: Omit<QueryLimits, 'maxRows'>,
): Promise<Containment> {
  const { syntax } = dialect;
  const pairs = candidate.columns.map((column, at) => {
    const key = candidate.keys[at] ?? column;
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
    FROM ${quoteTable(candidate.child, syntax)} LIMIT ${SCANNED_ROWS}) scanned
    WHERE ${pairs.map(({ alias }) => `${alias} IS NOT NULL AND ${asText(alias, syntax)} <> ''`).join(' AND ')} LIMIT ${CHECKED_VALUES}) own`;
  const keys = `SELECT ${pairs.map(({ key }) => key).join(', ')} FROM ${quoteTable(candidate.parent, syntax)}`;
  const sql = `SELECT (SELECT count(*) FROM ${values}), (SELECT count(*) FROM ${values} WHERE (${aliases}) IN (${keys}))`;
  const [[checked, found] = []] = (await dialect.query(sql, { ...limits, maxRows: 1 })).rows;
  return { checked: Number(checked), found: Number(found) };
}

/** The best of one column's candidates, if any holds. `measure` gives undefined when the check could not be run. */
export async function chooseJoin(
  candidates: readonly Candidate[],
  tables: ReadonlyMap<string, TableFacts>,
  measure: (candidate: Candidate) => Promise<Containment | undefined>,
): Promise<Relationship | undefined> {
  let best: Relationship | undefined;
  let bar = MIN_CONFIDENCE;
  for (const candidate of candidates) {
    const { child, parent, columns, keys, strength } = candidate;
    if (strength <= bar) break;
    const isEmpty = parent.sample?.rows === 0 || columns.some(({ profile }) => profile?.distinct === 0);
    const measured = isEmpty ? undefined : await measure(candidate);
    const containment = measured?.checked ? measured : undefined;
    const score = strength * support(candidate, containment);
    if (score <= bar) continue;
    bar = score;
    const from = { table: child.table, columns: columns.map(({ name }) => name) };
    const to = { table: parent.table, columns: keys.map(({ name }) => name) };
    const values = containment
      ? `${containment.found} of ${containment.checked} sampled values are in the key`
      : 'no values could be compared';
    const confidence = Math.min(0.99, Math.round(score * 100) / 100);
    best = {
      from,
      to,
      source: 'inferred',
      confidence,
      cardinality: cardinalityOf(from, to, tables),
      evidence: [candidate.reason, values],
    };
  }
  return best;
}

/** How far the values bear the names out, from 0 to 1. A clear name survives some orphans; a vague one survives none. */
function support({ columns, keys, strength }: Candidate, containment: Containment | undefined): number {
  if (!containment) {
    const sameKinds = columns.every((column, at) => kindOfType(column.type) === kindOfType(keys[at]?.type ?? ''));
    return sameKinds ? 0.65 : 0.5;
  }
  const share = containment.found / containment.checked;
  return share < 0.5 ? 0 : share ** (strength >= 0.9 ? 1 : 2);
}
