import type { Relationship } from '../joins/relationship.js';
import { increment } from '../lists.js';

/** A query that people run, or a view's. It holds no literal. */
export interface LoggedQuery {
  /** With `?` for each literal. Absent when it is too long to show. */
  sql?: string;
  /** The name of the view or the dbt model. */
  title?: string;
  /** How many times it was seen or run. */
  count: number;
  tables: string[];
  joins: Pick<Relationship, 'from' | 'to'>[];
  filters: { table: string; condition: string }[];
}

/** How the logged queries and the views use a table. */
export interface TableUsage {
  queries: number;
  /** The commonest conditions on it, with `?` for each literal. */
  filters: { condition: string; queries: number }[];
}

const MAX_FILTERS = 5;
/** A condition is common when at least this share of a table's queries has it, and more than one. */
const COMMON_SHARE = 0.1;

export function usageByTable(queries: readonly LoggedQuery[]): Map<string, TableUsage> {
  const uses = new Map<string, number>();
  const conditions = new Map<string, Map<string, number>>();
  for (const { tables, filters, count } of queries) {
    for (const table of tables) increment(uses, table, count);
    for (const { table, condition } of filters) {
      const counts = conditions.get(table) ?? new Map<string, number>();
      conditions.set(table, counts);
      increment(counts, condition, count);
    }
  }
  return new Map(
    [...uses].map(([table, total]) => {
      const filters = [...(conditions.get(table) ?? [])]
        .filter(([, count]) => count > 1 && count >= total * COMMON_SHARE)
        .sort((a, b) => b[1] - a[1])
        .slice(0, MAX_FILTERS)
        .map(([condition, count]) => ({ condition, queries: count }));
      return [table, { queries: total, filters }];
    }),
  );
}
