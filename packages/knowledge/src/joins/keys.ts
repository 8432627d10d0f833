import type { TableFacts } from '../crawl/profile.js';
import type { JoinEnd, Relationship } from './relationship.js';

/** Whether no two rows share these columns' values, by a constraint or in the sample. */
export function isUnique(table: TableFacts, columns: readonly string[]): boolean {
  const keys = [table.primaryKey, ...table.indexes.filter(({ unique }) => unique).map((index) => index.columns)];
  if (keys.some((key) => key.length > 0 && key.every((column) => columns.includes(column)))) return true;
  const profile = columns.length === 1 ? table.columns.find(({ name }) => name === columns[0])?.profile : undefined;
  return profile !== undefined && profile.distinct > 1 && profile.distinct + profile.nulls === table.sample?.rows;
}

export function cardinalityOf(
  from: JoinEnd,
  to: JoinEnd,
  tables: ReadonlyMap<string, TableFacts>,
): Relationship['cardinality'] {
  const [child, parent] = [tables.get(from.table), tables.get(to.table)];
  const repeats = parent && to.columns.length === 1 && (parent.sample?.rows ?? 0) > 1 && !isUnique(parent, to.columns);
  if (repeats) return 'many-to-many';
  // A few rows, or a sample, can be distinct by chance.
  const trusted = child?.sample?.coverage === 'all' && child.sample.rows >= 30;
  return child && isUnique(trusted ? child : { ...child, sample: undefined }, from.columns)
    ? 'one-to-one'
    : 'many-to-one';
}

/** SQLite keeps a key's names as they were typed, and may leave out the columns that it refers to. */
export function declaredJoins(tables: ReadonlyMap<string, TableFacts>): Relationship[] {
  const keyOf = (schema: string, name: string): string => `${schema}\0${name}`;
  const byName = new Map<string, TableFacts>();
  for (const table of tables.values()) byName.set(keyOf(table.schema, table.name.toLowerCase()), table);
  for (const table of tables.values()) byName.set(keyOf(table.schema, table.name), table);
  const end = (table: TableFacts, names: string[]): JoinEnd => {
    const all = table.columns.map(({ name }) => name);
    const spelt = (name: string): string =>
      all.includes(name) ? name : (all.find((own) => own.toLowerCase() === name.toLowerCase()) ?? name);
    return { table: table.table, columns: names.map(spelt) };
  };
  return [...tables.values()].flatMap((child) =>
    child.foreignKeys.flatMap((key): Relationship[] => {
      const parent = byName.get(keyOf(key.schema, key.table)) ?? byName.get(keyOf(key.schema, key.table.toLowerCase()));
      if (!parent) return [];
      const [from, to] = [
        end(child, key.columns),
        end(parent, key.references.length > 0 ? key.references : parent.primaryKey),
      ];
      if (from.columns.length !== to.columns.length) return [];
      return [
        {
          from,
          to,
          source: 'declared',
          confidence: 1,
          cardinality: cardinalityOf(from, to, tables),
          evidence: ['a foreign key'],
        },
      ];
    }),
  );
}
