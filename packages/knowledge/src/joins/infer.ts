import type { TableFacts } from '../crawl/profile.js';
import { type Candidate, findCandidates } from './candidates.js';
import { type Choice, chooseJoin } from './choose.js';
import type { Measure } from './containment.js';
import { cardinalityOf, declaredJoins } from './keys.js';
import { isGuess, type JoinEnd, pairOf, type Relationship } from './relationship.js';
import type { Field } from './schema-names.js';

export type Each = <Item>(items: readonly Item[], work: (item: Item) => Promise<void>) => Promise<void>;

const CLEAR = 0.9;
const MIN_DECLARED = 5;
/** Where nearly every clear reference is declared, a column that is not was probably left so for a reason. */
const UNDECLARED_DOUBT = 0.75;

const columnKeys = ({ table, columns }: JoinEnd): string[] => columns.map((column) => `${table}\0${column}`);
const endOf = (fields: Candidate['columns']): JoinEnd => ({
  table: fields[0].entity.table.table,
  columns: fields.map(({ column }: Field) => column.name),
});

/** The declared joins, and those that names suggest and values don't refute. Some are guesses. */
export async function findJoins(
  tables: ReadonlyMap<string, TableFacts>,
  measure: Measure,
  each: Each,
): Promise<Relationship[]> {
  const declared = declaredJoins(tables);
  const explained = new Set(declared.flatMap(({ from }) => columnKeys(from)));
  const isOpen = ([first]: Candidate[]): boolean =>
    !!first && !columnKeys(endOf(first.columns)).every((key) => explained.has(key));
  const open = findCandidates([...tables.values()]).filter(isOpen);
  const undeclared = open.filter(([first]) => first && first.strength >= CLEAR).length;
  const doubt = declared.length >= Math.max(MIN_DECLARED, 4 * undeclared) ? UNDECLARED_DOUBT : 1;

  const choices = new Map<Candidate[], Choice | undefined>();
  await each(open, async (candidates) => void choices.set(candidates, await chooseJoin(candidates, measure, doubt)));
  const inferred = open
    .flatMap((candidates) => choices.get(candidates) ?? [])
    .map((choice) => relationshipOf(choice, tables));

  // Part of a composite key may be unique by chance, and is no join alone.
  const parts = new Set(
    inferred
      .filter((join) => join.from.columns.length > 1 && !isGuess(join))
      .flatMap(({ from, to }) => columnKeys(from).map((key) => `${key}\0${to.table}`)),
  );
  const joins = new Map(declared.map((join) => [pairOf(join), join]));
  for (const join of inferred) {
    if (parts.has([join.from.table, ...join.from.columns, join.to.table].join('\0'))) continue;
    // Two columns that point at each other are one join, and the surer direction stands.
    if (join.confidence > (joins.get(pairOf(join))?.confidence ?? 0)) joins.set(pairOf(join), join);
  }
  return [...joins.values()];
}

function relationshipOf(
  { candidate, confidence, evidence }: Choice,
  tables: ReadonlyMap<string, TableFacts>,
): Relationship {
  const [from, to] = [endOf(candidate.columns), endOf(candidate.keys)];
  return {
    from,
    to,
    source: 'inferred',
    confidence: Math.min(0.99, Math.round(confidence * 100) / 100),
    cardinality: cardinalityOf(from, to, tables),
    evidence,
  };
}
