import type { ColumnFacts, TableFacts } from '../crawl/profile.js';
import { splitNamespace } from '../names.js';
import { canJoin, entityOf, glue, type Key, keysOf, numberedName, readColumnName, tailsOf } from './key-names.js';
import { fitOf, fitsAnyName, MEASURE, type Referrer } from './name-fit.js';

/** A join that names suggest. Values only ever confirm or refute one. */
export interface Candidate {
  child: TableFacts;
  columns: ColumnFacts[];
  parent: TableFacts;
  keys: ColumnFacts[];
  /** How well the names fit, from 0 to 1. */
  strength: number;
  reason: string;
}

const MAX_CANDIDATES = 6;
/** A word that more keys than this share says little. */
const MAX_NAMESAKES = 50;
const ANY_NAME = '*';

function append<Item>(lists: Map<string, Item[]>, name: string, item: Item): void {
  const list = lists.get(name);
  if (list) list.push(item);
  else lists.set(name, [item]);
}

/** For each column, the keys that it may refer to, best first. Keys are found by their words, not by trying all. */
export function findCandidates(tables: readonly TableFacts[]): Candidate[][] {
  const real = tables.filter((table) => table.kind === 'table' && !table.error);
  const keys = new Map(real.map((table) => [table, keysOf(table)]));
  const index = new Map<string, Key[]>();
  for (const key of [...keys.values()].flat()) {
    const entity = glue(key.entity);
    const loose = key.primary
      ? [...key.entity, ...key.stem, `=${entity}`, `^${entity[0]}`, `$${entity.slice(-5)}`]
      : [];
    for (const term of new Set([
      ...tailsOf(key.entity),
      glue(key.stem),
      entity + glue(key.stem),
      ...loose,
      numberedName(splitNamespace(key.table).bare),
      fitsAnyName(key) ? ANY_NAME : '',
    ])) {
      if (!term) continue;
      append(index, term, key);
      append(index, `${splitNamespace(key.table).namespace}\0${term}`, key);
    }
  }
  const lookUp = (term: string, table: TableFacts): Key[] =>
    [index.get(term), index.get(`${splitNamespace(table).namespace}\0${term}`)].find(
      (found) => found && found.length <= MAX_NAMESAKES,
    ) ?? [];

  const composite = compositeCandidates(real);
  const single = real.flatMap((table) =>
    table.columns.filter(canJoin).map((column) => {
      const from: Referrer = { ...readColumnName(column.name), table, column };
      const { stem } = from;
      const byWord = stem.flatMap((word, at) => [word, glue(stem.slice(0, at)), `^${word[0]}`]);
      const terms = [
        ...tailsOf(stem).flatMap((tail) => [`=${tail}`, tail]),
        ...byWord,
        numberedName(column.name),
        `$${glue(stem).slice(-5)}`,
        ANY_NAME,
      ];
      const own = keys.get(table) ?? [];
      const ownKey = own.find((key) => key.column === column);
      return [...new Set([...terms.flatMap((term) => lookUp(term, table)), ...own])]
        .flatMap((key) => (key === ownKey ? [] : candidateFor(from, key, ownKey)))
        .sort((a, b) => b.strength - a.strength)
        .slice(0, MAX_CANDIDATES);
    }),
  );
  return [...composite, ...single.filter((group) => group.length > 0)];
}

function candidateFor(from: Referrer, key: Key, ownKey: Key | undefined): Candidate[] {
  const { table: child, column } = from;
  const fit = fitOf(from, key);
  if (!fit || (ownKey && !extendsKey(ownKey, key, fit[0]))) return [];
  // A key that is itself named for another table is a copy, and the original is the better target.
  let strength = fit[0] - (key.owned ? 0 : 0.02) - (key.declared ? 0 : 0.005);
  if (splitNamespace(key.table).namespace !== splitNamespace(child).namespace) strength -= 0.1;
  else strength += Math.min(sharedPrefix(child.name, key.table.name), 30) / 3000;
  return [
    { child, columns: [column], parent: key.table, keys: [key.column], strength, reason: `${column.name} ${fit[1]}` },
  ];
}

/** Whether a column that is a key itself may also refer to another. Two tables' own identities are unrelated. */
function extendsKey(own: Key, key: Key, strength: number): boolean {
  if (!own.primary)
    return key.primary || strength >= 0.85 || (strength >= 0.75 && glue(own.stem).startsWith(glue(key.entity)));
  if (!key.primary || strength < 0.8 || glue(own.entity) === glue(key.entity)) return false;
  const names = ({ entity }: Key): boolean => tailsOf(entity).includes(glue(own.stem));
  if (glue(own.stem) === glue(key.entity) || (names(key) && !names(own)) || (key.declared && !own.declared))
    return true;
  // `author_id` shortens both `authors` and `authorship`, and belongs to the plainer name.
  if (!own.declared && key.owned && glue(own.entity).includes(glue(key.entity))) return true;
  return !own.owned && (key.owned || (key.table.sample?.rows ?? 0) > (own.table.sample?.rows ?? 0));
}

function sharedPrefix(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** A table that has every column of another's composite key, of which one is that table's own, such as a line number. */
function compositeCandidates(tables: readonly TableFacts[]): Candidate[][] {
  const plain = (name: string): string => glue(readColumnName(name).words);
  const holders = new Map<string, TableFacts[]>();
  for (const table of tables) for (const { name } of table.columns) append(holders, plain(name), table);
  const entities = new Set(
    tables.flatMap((table) =>
      table.primaryKey.length === 1 ? [plain(table.primaryKey[0] ?? ''), glue(entityOf(table))] : [],
    ),
  );
  const isOwn = ({ name }: ColumnFacts): boolean => {
    const { stem } = readColumnName(name);
    return !entities.has(plain(name)) && !entities.has(glue(stem)) && !MEASURE.test(stem.at(-1) ?? '');
  };
  return tables.flatMap((parent) => {
    const keys = parent.primaryKey.flatMap((name) => parent.columns.filter((column) => column.name === name));
    if (keys.length < 2 || keys.some(({ name }) => readColumnName(name).stem.length === 0)) return [];
    const children = holders.get(plain(keys.find(isOwn)?.name ?? '')) ?? [];
    return (children.length > MAX_NAMESAKES ? [] : children).flatMap((child): Candidate[][] => {
      const columns = keys.flatMap((key) => child.columns.find(({ name }) => plain(name) === plain(key.name)) ?? []);
      const isSameKey =
        child.primaryKey.length === keys.length && columns.every(({ name }) => child.primaryKey.includes(name));
      if (child === parent || columns.length < keys.length || isSameKey) return [];
      return [[{ child, columns, parent, keys, strength: 0.8, reason: 'it has every column of the key' }]];
    });
  });
}
