import type { TableFacts } from '../crawl/profile.js';
import type { Measure } from '../joins/containment.js';
import type { Each } from '../joins/infer.js';
import { cardinalityOf, isUnique } from '../joins/keys.js';
import { isGuess, type JoinEnd, pairOf, type Relationship } from '../joins/relationship.js';
import { groupBy } from '../lists.js';
import type { LoggedQuery } from './usage.js';

type Ends = Pick<Relationship, 'from' | 'to'>;
type Tables = ReadonlyMap<string, TableFacts>;

const BORNE_OUT = 0.95;
const UNCHECKED = 0.85;
const GUESS = 0.5;

const nameOf = ({ table, columns }: JoinEnd): string => [table, ...columns].join('\0');

/** Adds the joins that queries and views make. Each is checked against the values, since a log has wrong queries too. */
export async function withLoggedJoins(
  found: readonly Relationship[],
  queries: readonly LoggedQuery[],
  { tables, measure, each }: { tables: Tables; measure: Measure; each: Each },
): Promise<Relationship[]> {
  const joins = new Map(found.map((join) => [pairOf(join), join]));
  const uses = queries.flatMap(({ joins: made, count }) =>
    made.filter((ends) => exists(ends, tables)).map((ends) => ({ ends: toKey(ends, joins, tables), count })),
  );
  const groups = [...groupBy(uses, ({ ends }) => pairOf(ends))];
  const isImplied = impliedBy(found.filter((join) => !isGuess(join)));
  const logged = new Map<string, Relationship>();
  await each(groups, async ([pair, group]) => {
    const [known, ends] = [joins.get(pair), group[0]?.ends];
    if (!ends || known?.source === 'declared' || nameOf(ends.from) === nameOf(ends.to) || (!known && isImplied(ends)))
      return;
    const count = group.reduce((sum, use) => sum + use.count, 0);
    logged.set(pair, await check(known ?? ends, count, tables, measure));
  });

  const used = new Set(
    [...logged.values()].filter((join) => !isGuess(join) && isKey(join.to, tables)).map(({ from }) => nameOf(from)),
  );
  for (const [pair, join] of joins) {
    if (join.source !== 'inferred' || logged.has(pair) || join.confidence >= BORNE_OUT || !used.has(nameOf(join.from)))
      continue;
    joins.set(pair, {
      ...join,
      confidence: Math.min(GUESS, join.confidence),
      evidence: [...join.evidence, 'queries join this column to another table'],
    });
  }
  for (const [pair] of groups) {
    const [join, known] = [logged.get(pair), joins.get(pair)];
    if (!join) continue;
    const confidence = Math.max(join.confidence, known?.confidence ?? 0);
    const evidence = [...new Set([...(known?.evidence ?? []), ...join.evidence])];
    joins.set(pair, { ...join, source: known && !isGuess(known) ? known.source : join.source, confidence, evidence });
  }
  return [...joins.values()];
}

function exists({ from, to }: Ends, tables: Tables): boolean {
  return [from, to].every(({ table, columns }) =>
    columns.every((name) => tables.get(table)?.columns.some((column) => column.name === name)),
  );
}

function isKey({ table, columns }: JoinEnd, tables: Tables): boolean {
  const facts = tables.get(table);
  return facts !== undefined && (isUnique(facts, columns) || /^(uu)?id$/i.test(columns.join()));
}

/** Points a join at its key, and leaves out conditions that the key makes needless, such as one on the tenant. */
function toKey(ends: Ends, known: ReadonlyMap<string, Relationship>, tables: Tables): Ends {
  const only = (end: JoinEnd, at: number): JoinEnd => ({ table: end.table, columns: end.columns.slice(at, at + 1) });
  const singles = ends.from.columns.map((_, at) => ({ from: only(ends.from, at), to: only(ends.to, at) }));
  const rank = (end: JoinEnd): number => {
    const facts = tables.get(end.table);
    const isPrimary = facts?.primaryKey.toSorted().join() === end.columns.toSorted().join();
    return Number(isPrimary) + Number(isKey(end, tables)) + Number(/^(uu)?id$/i.test(end.columns.join()));
  };
  const plain = known.has(pairOf(ends))
    ? ends
    : (singles.find(({ from, to }) => Math.max(rank(from), rank(to)) > 1) ?? ends);
  return rank(plain.from) > rank(plain.to) ? { from: plain.to, to: plain.from } : plain;
}

/** Two columns that lead to the same key may be joined directly, and that is no new relationship. */
function impliedBy(joins: readonly Relationship[]): (ends: Ends) => boolean {
  const columnsOf = ({ table, columns }: JoinEnd): string[] => columns.map((column) => `${table}\0${column}`);
  const parents = new Map(
    joins.flatMap(({ from, to }) => columnsOf(from).map((column, at) => [column, columnsOf(to)[at]])),
  );
  const originOf = (column: string): string => {
    const path = new Set([column]);
    for (const step of path) path.add(parents.get(step) ?? step);
    return [...path].at(-1) ?? column;
  };
  return ({ from, to }) => columnsOf(from).map(originOf).join() === columnsOf(to).map(originOf).join();
}

async function check({ from, to }: Ends, count: number, tables: Tables, measure: Measure): Promise<Relationship> {
  const [child, parent] = [tables.get(from.table), tables.get(to.table)] as [TableFacts, TableFacts];
  const columnsOf = (table: TableFacts, end: JoinEnd) =>
    end.columns.flatMap((name) => table.columns.filter((column) => column.name === name));
  const isEmpty = !child.sample?.rows || !parent.sample?.rows;
  const containment = isEmpty
    ? undefined
    : await measure({ child, parent, columns: columnsOf(child, from), keys: columnsOf(parent, to) });
  const evidence = [
    `${count.toLocaleString('en-US')} logged ${count === 1 ? 'query or view joins' : 'queries or views join'} them so`,
  ];
  // Once, on columns that are no key, may be a comparison and not a relationship.
  let confidence = count > 1 || isKey(to, tables) ? UNCHECKED : GUESS;
  if (containment?.checked) {
    evidence.push(`${containment.found} of ${containment.checked} sampled values are in the key`);
    confidence = containment.found * 2 < containment.checked ? GUESS : confidence === GUESS ? GUESS : BORNE_OUT;
  } else evidence.push('no values could be compared');
  return { from, to, source: 'logged', confidence, cardinality: cardinalityOf(from, to, tables), evidence };
}
