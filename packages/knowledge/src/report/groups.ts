import type { TableKnowledge } from '../base/contents.js';
import { groupBy } from '../lists.js';
import { splitNamespace } from '../names.js';
import type { WordSplitter } from '../word-splitter.js';
import type { TableGroup } from './data.js';

const MAX_SIZE = 24;
const MIN_SIZE = 4;

/** Divides the joined tables by schema, then by how their names begin, then by the table that they are joined to. */
export function groupsOf(all: Iterable<TableKnowledge>, splitter: WordSplitter): TableGroup[] {
  const joined = [...all].filter(({ joins }) => joins.length > 0);
  if (joined.length <= MAX_SIZE)
    return joined.length > 0 ? [{ name: 'all', tables: joined.map(({ table }) => table) }] : [];
  const namespaceOf = (table: TableKnowledge): string => splitNamespace(table).namespace;
  const namespaces = groupBy(joined, namespaceOf);
  const words = new Map(joined.map((table) => [table, splitter.singularWords(splitNamespace(table).bare)]));
  const groups: TableGroup[] = [];

  /** Gives back the tables that too few others begin as. */
  const byName = (tables: TableKnowledge[], path: string[], depth: number): TableKnowledge[] => {
    const keep = (members: TableKnowledge[]): TableKnowledge[] => {
      groups.push({ name: path.join(' '), tables: members.map(({ table }) => table) });
      return [];
    };
    if (tables.length <= MAX_SIZE) return keep(tables);
    const rest = [...groupBy(tables, (table) => words.get(table)?.[depth])].flatMap(([word, members]) =>
      word === undefined || members.length < MIN_SIZE ? members : byName(members, [...path, word], depth + 1),
    );
    return depth > 0 && rest.length >= MIN_SIZE && rest.length <= MAX_SIZE ? keep(rest) : rest;
  };
  for (const [namespace, tables] of namespaces) {
    const path = namespaces.size > 1 ? [namespace.replace(/\.$/, '')] : [];
    byJoins(byName(tables, path, 0), path, groups);
  }
  const taken = new Map<string, number>();
  return groups
    .map(({ name, tables }) => {
      taken.set(name, (taken.get(name) ?? 0) + 1);
      return { name: taken.get(name) === 1 ? name : `${name} (${taken.get(name)})`, tables };
    })
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** A well-connected table founds a group with its free neighbours. A lone table goes where it is joined. */
function byJoins(tables: readonly TableKnowledge[], path: readonly string[], groups: TableGroup[]): void {
  const free = new Set(tables.map(({ table }) => table));
  const neighboursOf = ({ table, joins }: TableKnowledge): string[] =>
    joins.map(({ from, to }) => (from.table === table ? to.table : from.table));
  const ordered = tables.toSorted((a, b) => b.joins.length - a.joins.length);
  for (const table of ordered) {
    const members = [...new Set([table.table, ...neighboursOf(table)])]
      .filter((name) => free.has(name))
      .slice(0, MAX_SIZE * 0.75);
    if (!free.has(table.table) || members.length < MIN_SIZE - 1) continue;
    for (const name of members) free.delete(name);
    groups.push({ name: [...path, splitNamespace(table).bare].join(' '), tables: members });
  }
  const homes = new Map(free.size > 0 ? groups.flatMap((group) => group.tables.map((name) => [name, group])) : []);
  let others: TableGroup | undefined;
  for (const table of ordered.filter(({ table: name }) => free.has(name))) {
    let home = neighboursOf(table)
      .map((name) => homes.get(name))
      .find((group) => group && group.tables.length < MAX_SIZE);
    if (!home && (!others || others.tables.length >= MAX_SIZE)) {
      others = { name: [...path, 'other tables'].join(' '), tables: [] };
      groups.push(others);
    }
    home ??= others as TableGroup;
    home.tables.push(table.table);
    homes.set(table.table, home);
  }
}
