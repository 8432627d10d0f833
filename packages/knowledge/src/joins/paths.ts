import type { Relationship } from './relationship.js';

const MAX_HOPS = 5;

/** The joins that connect the tables, each by the shortest and surest way to those before it, and all others among them. */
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
  // A flight joins an airport by its source and by its destination, and only the question says which is meant.
  const asked = new Set(tables);
  const steps = new Set(chosen.map(({ from, to }) => [from.table, to.table].sort().join('\0')));
  const alternatives = [...connected]
    .flatMap((table) => joinsOf(table))
    .filter(({ from, to }) => from.table !== to.table)
    .filter(
      ({ from, to }) =>
        (asked.has(from.table) && asked.has(to.table)) || steps.has([from.table, to.table].sort().join('\0')),
    );
  return [...new Set([...chosen, ...alternatives])];
}
