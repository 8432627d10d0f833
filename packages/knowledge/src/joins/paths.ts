import type { Relationship } from './relationship.js';

const MAX_HOPS = 5;

/** The joins that connect the tables, each by the shortest and surest way to those before it. */
export function connectTables(
  tables: readonly string[],
  joinsOf: (table: string) => readonly Relationship[],
): Relationship[] {
  const connected = new Set(tables.slice(0, 1));
  const chosen: Relationship[] = [];
  for (const table of tables.slice(1)) {
    let frontier = new Map<string, Relationship[]>([[table, []]]);
    const seen = new Set([table]);
    for (let hops = 0; hops <= MAX_HOPS; hops++) {
      const path = [...frontier].find(([name]) => connected.has(name))?.[1];
      if (path) {
        chosen.push(...path.toReversed());
        for (const { from, to } of path) connected.add(from.table).add(to.table);
        break;
      }
      const next = new Map<string, Relationship[]>();
      for (const [name, joins] of frontier) {
        for (const join of joinsOf(name).toSorted((a, b) => b.confidence - a.confidence)) {
          const other = join.from.table === name ? join.to.table : join.from.table;
          if (!seen.has(other)) next.set(other, [...joins, join]);
          seen.add(other);
        }
      }
      frontier = next;
    }
    connected.add(table);
  }
  return chosen;
}
