import { groupBy } from '../lists.js';
import type { Candidate } from './candidates.js';
import { MEASURE } from './name-fit.js';
import { canJoin, type Entity, type Field, glue } from './schema-names.js';

const MAX_HOLDERS = 50;
const LINK = /^(relation|relationship|link|edge|dependency)$/;
const PAIRS = ['a b', 'left right', 'from to', 'source target', 'src dst', 'parent child', 'subject object'].map(
  (pair) => pair.split(' '),
);

/** In a table named for two others, a pair of columns such as `a` and `b` refers to them in that order. */
export function pairCandidates(entities: readonly Entity[], isOpen: (field: Field) => boolean): Candidate[] {
  const named = new Map(entities.map((entity) => [`${entity.namespace}\0${glue(entity.words)}`, entity.key]));
  return entities.flatMap(({ words, namespace, fields }) => {
    const pair = pairIn(fields.filter((field) => canJoin(field) && field.kind !== 'time' && isOpen(field)));
    if (!pair) return [];
    const keyOf = (start: number, end?: number): Field | undefined =>
      named.get(`${namespace}\0${glue(words.slice(start, end))}`);
    // The name may have a prefix, and a word such as `to` between the two.
    for (const start of [0, 1]) {
      for (let middle = words.length - 1; middle > start; middle--) {
        const keys = [keyOf(start, middle), keyOf(middle) ?? keyOf(middle + 1)];
        if (!keys[0] || !keys[1]) continue;
        const reason = 'is one of a pair, in a table that is named for the two that it links';
        return pair.map(
          (field, at): Candidate => ({ columns: [field], keys: [keys[at] as Field], strength: 0.8, reason }),
        );
      }
    }
    const key = LINK.test(words.at(-1) ?? '') ? keyOf(0, -1) : undefined;
    const reason = 'is one of a pair, in a table that links rows of the other';
    return key ? pair.map((field): Candidate => ({ columns: [field], keys: [key], strength: 0.8, reason })) : [];
  });
}

function pairIn(fields: readonly Field[]): Field[] | undefined {
  const numbered = groupBy(
    fields.filter(({ number }) => number !== undefined),
    ({ words }) => glue(words),
  );
  const lettered = PAIRS.map((pair) => pair.flatMap((word) => fields.find(({ stem }) => glue(stem) === word) ?? []));
  return [...numbered.values(), ...lettered].find((pair) => pair.length === 2);
}

/** A table that has every column of another's composite key, of which one is that table's own, such as a line number. */
export function compositeCandidates(entities: readonly Entity[]): Candidate[][] {
  const nameOf = ({ words, number = '' }: Field): string => glue(words) + number;
  const holders = groupBy(
    entities.flatMap(({ fields }) => fields),
    nameOf,
  );
  const taken = new Set(
    entities.flatMap(({ key, core, words, table }) =>
      key && table.primaryKey.length === 1 ? [glue(key.stem), glue(core), glue(words)] : [],
    ),
  );
  const isOwn = ({ stem, kind }: Field): boolean =>
    kind !== 'time' && !taken.has(glue(stem)) && !taken.has(stem.at(-1) ?? '') && !MEASURE.test(stem.at(-1) ?? '');
  return entities.flatMap((parent) => {
    const keys = parent.table.primaryKey.flatMap((name) => parent.fields.filter(({ column }) => column.name === name));
    const own = keys.find(isOwn);
    if (keys.length < 2 || !own || keys.some(({ stem }) => stem.length === 0)) return [];
    const children = holders.get(nameOf(own)) ?? [];
    return (children.length > MAX_HOLDERS ? [] : children).flatMap(({ entity: child }): Candidate[][] => {
      const columns = keys.flatMap((key) => child.fields.find((field) => nameOf(field) === nameOf(key)) ?? []);
      const { primaryKey } = child.table;
      const isSameKey =
        primaryKey.length === keys.length && columns.every(({ column }) => primaryKey.includes(column.name));
      if (child === parent || columns.length < keys.length || isSameKey) return [];
      const isNamed = glue(child.words).startsWith(glue(parent.words)) || keys.every(({ marks }) => marks.length > 0);
      return [[{ columns, keys, strength: isNamed ? 0.8 : 0.62, reason: 'is every column of the key' } as Candidate]];
    });
  });
}
