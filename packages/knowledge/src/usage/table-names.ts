import type { Catalog, TableSchema } from '../engines/dialect.js';
import { tableId } from '../engines/sql-text.js';
import { append, increment } from '../lists.js';
import { splitNamespace } from '../names.js';

export interface KnownTable {
  id: string;
  /** Each column's own spelling, by its name in lower case. */
  columns: Map<string, string>;
  schema: TableSchema;
  namespace: string;
}

/** Finds the table that a logged query means, without the search path that it ran under. */
export class TableNames {
  readonly #byName = new Map<string, KnownTable[]>();
  readonly #qualifiers = new Set<string>();
  readonly #home: string;
  /** Every schema, table and column, in lower case. */
  readonly names = new Set<string>();

  constructor({ tables, defaultSchema }: Catalog) {
    this.#home = `${defaultSchema}.`;
    for (const schema of tables) {
      const { namespace, bare } = splitNamespace(schema);
      const columns = new Map(schema.columns.map(({ name }) => [name.toLowerCase(), name]));
      const table: KnownTable = { id: tableId(schema, defaultSchema), columns, schema, namespace };
      const own = [schema.name, bare, ...(schema.partitions ?? []).map(({ name }) => name)];
      for (const name of new Set(own.map((spelling) => spelling.toLowerCase()))) append(this.#byName, name, table);
      for (const qualifier of qualifiersOf(table)) this.#qualifiers.add(qualifier);
      for (const name of [...qualifiersOf(table), ...own, ...columns.keys()]) this.names.add(name.toLowerCase());
    }
  }

  /** For one statement. A bare name that several schemas have means the one that has most of its other `words`. */
  resolver(words: Iterable<string>): (parts: readonly string[]) => KnownTable | undefined {
    const votes = new Map<string, number>();
    for (const word of new Set(words))
      for (const { namespace } of this.#byName.get(word) ?? []) increment(votes, namespace);
    const weight = ({ namespace }: KnownTable): number =>
      namespace === this.#home ? Infinity : (votes.get(namespace) ?? 0);
    return (parts) => {
      const [name = '', qualifier] = parts.map((part) => part.toLowerCase()).reverse();
      // A schema that this database lacks is another environment's name for one that it has.
      const named = (this.#byName.get(name) ?? []).filter(
        (table) => !qualifier || !this.#qualifiers.has(qualifier) || qualifiersOf(table).includes(qualifier),
      );
      const exact = named.filter(({ schema }) => schema.name === parts.at(-1));
      const [best, next] = (exact.length > 0 ? exact : named).toSorted((a, b) => Math.sign(weight(b) - weight(a)) || 0);
      return best && (!next || weight(best) > weight(next)) ? best : undefined;
    };
  }
}

function qualifiersOf({ schema, namespace }: KnownTable): string[] {
  return [schema.schema, namespace.slice(schema.schema.length + 1)].filter(Boolean).map((name) => name.toLowerCase());
}
