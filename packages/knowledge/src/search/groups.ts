import type { Contents } from '../base/contents.js';
import { groupBy } from '../lists.js';
import { splitNamespace } from '../names.js';

const MAX_NAMESPACE_SIZE = 30;

/** Names each table's group: its namespace if that is small, or else the tables that joins connect it with. */
export function groupTables({ tables, relationships }: Contents): Map<string, string> {
  const parents = new Map([...tables.keys()].map((name) => [name, name]));
  const rootOf = (name: string): string => {
    let root = name;
    while (parents.get(root) !== root) root = parents.get(root) as string;
    parents.set(name, root);
    return root;
  };
  const namespaces = new Map([...tables].map(([name, table]) => [name, splitNamespace(table).namespace]));
  const members = groupBy(tables.keys(), (name) => namespaces.get(name));
  for (const names of members.size > 2 ? members.values() : []) {
    if (names.length <= MAX_NAMESPACE_SIZE) for (const name of names) parents.set(name, names[0] ?? name);
  }
  for (const { from, to, source } of relationships) {
    if (source !== 'inferred' || namespaces.get(from.table) === namespaces.get(to.table))
      parents.set(rootOf(from.table), rootOf(to.table));
  }
  return new Map([...tables.keys()].map((name) => [name, rootOf(name)]));
}
