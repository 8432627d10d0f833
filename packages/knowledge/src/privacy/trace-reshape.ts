import { refusal } from '../sql/tokens.js';
import { isName, keyword, type Node, split } from '../sql/tree.js';
import type { Shape } from './shape.js';
import { CLEAN, mixed, worstOf } from './taint.js';
import { columnsRead, type Scope } from './trace-expression.js';
import type { FromClause } from './trace-from.js';

/** The columns of a summary that hold values of the column summarised. */
export const SUMMARY_VALUES = ['min', 'max', 'avg', 'std', 'q25', 'q50', 'q75'];
const SUMMARY_FACTS = ['column_name', 'column_type', 'approx_unique', 'count', 'null_percentage'];
const PIVOT_CLAUSE = /^(on|using|into|group|order|limit)$/;

/** What `SUMMARIZE` gives for a table or a query. */
export function summaryOf(summarised: Shape): Shape {
  const taint = mixed(worstOf(summarised.columns));
  return {
    columns: [
      ...SUMMARY_FACTS.map((name) => ({ name, taint: CLEAN })),
      ...SUMMARY_VALUES.map((name) => ({ name, taint })),
    ],
    ordered: false,
    summarised,
  };
}

/** A statement that begins with `PIVOT` or `UNPIVOT`. Its new columns are named by the data, so they have no name here. */
export function tracePivot(nodes: readonly Node[], scope: Scope, traceSource: (nodes: Node[]) => FromClause): Shape {
  const names = nodes.map(keyword).filter((word) => PIVOT_CLAUSE.test(word));
  const [source = [], ...clauses] = split(nodes.slice(1), (word) => PIVOT_CLAUSE.test(word));
  const { sources, filters } = traceSource(source);
  const inner = { ...scope, sources: [...scope.sources, ...sources] };
  const columns = sources.flatMap(({ shape }) => shape.columns);
  const taintOf = (wanted: string): number =>
    worstOf(clauses.flatMap((clause, at) => (names[at] === wanted ? columnsRead(clause, inner) : [])));
  if (filters.length > 0 || source.some((node) => keyword(node) === 'join'))
    throw refusal('put the join in a subquery, and pivot that.');
  // Subqueries in any clause must pass the same checks.
  const everything = worstOf(
    clauses.flatMap((clause) =>
      columnsRead(
        clause.filter((node) => !isName(node)),
        inner,
      ),
    ),
  );
  if (keyword(nodes[0]) === 'unpivot')
    return { columns: [...columns, { taint: mixed(taintOf('on') | everything) }], ordered: false };
  if (taintOf('on') !== CLEAN)
    throw refusal('personal values would become the names of columns. Pivot on another column, or use GROUP BY.');
  return { columns: [...columns, { taint: mixed(taintOf('using')) }], ordered: false };
}
