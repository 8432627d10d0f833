import type { ColumnFacts, TableFacts } from '../crawl/profile.js';
import { singularWordsOf } from '../names.js';
import { isUnique } from './keys.js';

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

interface Key {
  table: TableFacts;
  column: ColumnFacts;
  /** The table's words, and the column's without those that mark a key. */
  entity: string[];
  stem: string[];
  words: string[];
  /** Whether it is the table's own identity, and not just a column without repeats. */
  primary: boolean;
  /** Whether its name says that it identifies this table: `id`, `stu_id` in `students`. */
  owned: boolean;
}

const KEY_WORDS = new Set('id key code cd no nr num number uuid guid pk fk sk ref identifier'.split(' '));
const TABLE_NOISE = new Set('tbl tb t ref dim fact fct stg lkp lu lookup list master data info detail'.split(' '));
/** Words for the row above in the same table. */
const HIERARCHY =
  /^(parent|manager|mgr|supervisor|super|bos|boss|report to|head|leader|mentor|spouse|predecessor|successor|previou|previous|prev|next|reply to|referred by|referrer|duplicate of|root)$/;
const ROLES =
  /^(\w+ed by|\w+ed to|owner|author|creator|assignee|reporter|reviewer|approver|sender|recipient|manager|supervisor|head|rep|\w+ rep|agent|salesperson|buyer|seller|friend|follower)$/;
const STAFF = /^(user|employee|staff|person|member|account)$/;
const MEASURE =
  /^(quantity|qty|count|amount|total|price|cost|age|year|month|day|score|rank|rating|size|weight|height|length|duration|percent|level|point|vote|stock)$/;
const MAX_CANDIDATES = 6;
const MAX_NAMESAKES = 50;

/** `custid` is `cust` and `id`, and a number at the end only tells two roles apart. */
function columnWords(name: string): string[] {
  const words = singularWordsOf(name).filter((word, at, all) => !(/^\d+$/.test(word) && all.length > 1 && at > 0));
  return words.flatMap((word, at) => {
    const glued =
      at === words.length - 1 &&
      !/^(paid|valid|void|grid|fluid|liquid|acid|[ug]uid|bid|barcode|zipcode|postcode)$/.test(word);
    return (glued ? /^(.+?)(id|code|key|number)$/.exec(word)?.slice(1) : undefined) ?? [word];
  });
}

const stemOf = (words: string[]): string[] => words.filter((word) => !KEY_WORDS.has(word));
const join = (words: readonly string[]): string => words.join('');

function entityOf(table: TableFacts): string[] {
  const words = singularWordsOf(table.name);
  const telling = words.filter((word) => !TABLE_NOISE.has(word));
  return telling.length > 0 ? telling : words;
}

/** `cust` and `dept` for `customer` and `department`, or `pl` for `product line`. */
function abbreviates(short: string, words: readonly string[]): boolean {
  const long = join(words);
  if (short.length === 0 || short[0] !== long[0]) return false;
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return at === short.length;
}

function keysOf(table: TableFacts): Key[] {
  const entity = entityOf(table);
  return table.columns.flatMap((column, at): Key[] => {
    const words = columnWords(column.name);
    const stem = stemOf(words);
    const owned = entity.some((_, start) => abbreviates(join(stem), entity.slice(start))) || stem.length === 0;
    const declared = table.primaryKey.length === 1 && table.primaryKey[0] === column.name;
    const isUnchecked =
      (table.sample?.rows ?? 0) < 2 || (column.profile?.distinct ?? 0) >= (table.sample?.rows ?? 0) * 0.9;
    const implied =
      table.primaryKey.length !== 1 &&
      owned &&
      stem.length < words.length &&
      (isUnique(table, [column.name]) || isUnchecked);
    const primary =
      declared ||
      implied ||
      (table.primaryKey.length === 0 && at === 0 && stem.length < words.length && isUnique(table, [column.name]));
    if (!primary && !(isUnique(table, [column.name]) && canJoin(column))) return [];
    return [{ table, column, entity, stem, words, primary, owned }];
  });
}

function canJoin({ profile }: ColumnFacts): boolean {
  return !profile || !['boolean', 'binary', 'other', 'time'].includes(profile.kind);
}

/** How well a column's name points at a key. */
function fit(child: TableFacts, column: ColumnFacts, key: Key): [strength: number, reason: string] | undefined {
  const words = columnWords(column.name);
  const stem = stemOf(words);
  const marked = stem.length < words.length;
  const [own, entity, keyStem] = [join(stem), join(key.entity), join(key.stem)];
  const tails = stem.map((_, start) => join(stem.slice(start)));
  const entityTails = key.entity.map((_, start) => join(key.entity.slice(start)));
  const sameName = join(words) === join(key.words);
  const isText = column.profile?.kind === 'text';
  if (stem.length === 0 || (!marked && MEASURE.test(stem.at(-1) ?? '') && !(sameName && key.primary))) return undefined;
  if (!marked && /^(num|number|no|total|count)$/.test(words[0] ?? '')) return undefined;
  if (/^(num|number|no)$/.test(words[0] ?? '') && !sameName) return undefined;

  if (!key.primary) {
    if (key.table === child) return undefined;
    if (join(words) === entity + join(key.words)) return [0.85, 'names the table and its column'];
    if (sameName && key.owned) return [0.75, 'has the same name'];
    if (sameName && (marked || (isText && entityTails.some((tail) => own.startsWith(tail)))))
      return [key.table.primaryKey.length > 1 ? 0.3 : 0.45, 'has the same name'];
    const isLabel = key.owned || /^(name|title)$/.test(key.words.at(-1) ?? '');
    return isText && isLabel && tails.includes(entity) ? [0.6, 'names the table'] : undefined;
  }
  if (key.table === child) {
    const role = stem
      .filter((word) => !key.entity.includes(word) && !key.stem.includes(word) && !key.words.includes(word))
      .join(' ');
    if (HIERARCHY.test(role)) return [0.7, 'names another row of its table'];
    const namesOwnKey =
      marked && stem.length > 1 && (tails.includes(entity) || (keyStem !== '' && tails.slice(1).includes(keyStem)));
    return namesOwnKey ? [0.65, 'names a role, then its own table'] : undefined;
  }
  if (own === entity || join(words) === entity + join(key.words))
    return [marked || sameName ? 1 : 0.85, 'names the table'];
  if (sameName)
    return key.owned
      ? [0.95, 'has the name of the key']
      : [/^(name|title|type|date)$/.test(own) ? 0.45 : 0.8, 'has the name of the key'];
  if (keyStem !== '' && own === keyStem) return [key.owned ? 0.8 : 0.6, 'has nearly the name of the key'];
  if (tails.includes(entity)) return [(marked ? 0.85 : 0.65) + entity.length / 1000, 'names a role, then the table'];
  if (keyStem !== '' && key.owned && tails.includes(keyStem)) return [marked ? 0.8 : 0.6, 'names a role, then the key'];
  if (entityTails.some((tail) => tails.includes(tail)))
    return [(marked ? 0.65 : 0.5) + (entityTails.includes(own) ? 0.1 : 0), "ends as the table's name does"];
  if (
    stem.some((_, end) => end > 0 && join(stem.slice(0, end)) === entity) &&
    /^(from|to|a|b|in|out|of|src|dst|old|new|\w+ed)$/.test(stem.at(-1) ?? '')
  ) {
    return [0.65, 'names the table, then a role'];
  }
  if (marked && key.entity.includes(own)) return [0.55, "is part of the table's name"];
  if (marked && tails.some((tail) => tail.length > 1 && abbreviates(tail, key.entity)))
    return [0.55, "shortens the table's name"];
  if (own.length > 3 && entity.startsWith(own)) return [0.5, "shortens the table's name"];
  if (ROLES.test(stem.join(' ')) && STAFF.test(key.entity.at(-1) ?? ''))
    return [marked || stem.length > 1 ? 0.55 : 0.5, 'names a role that people have'];
  // Text is rarely contained in a key by chance, so a weaker hint will do.
  if (
    isText &&
    key.column.profile?.kind === 'text' &&
    [...key.entity, ...key.words].some((word) => words.includes(word))
  ) {
    return [0.5, 'shares a word with the key'];
  }
  return undefined;
}

/** For each column, the keys that it may refer to, best first. Keys are found by their words, not by trying all. */
export function findCandidates(tables: readonly TableFacts[]): Candidate[][] {
  const real = tables.filter((table) => table.kind === 'table' && !table.error);
  const keys = new Map(real.map((table) => [table, keysOf(table)]));
  const index = new Map<string, Key[]>();
  for (const key of [...keys.values()].flat()) {
    const tails = key.entity.map((_, start) => join(key.entity.slice(start)));
    const loose = key.primary
      ? [...key.entity, ...key.stem, `^${key.entity[0]?.[0]}`, STAFF.test(key.entity.at(-1) ?? '') ? '@' : '']
      : [];
    for (const term of new Set([...tails, join(key.stem), join(key.entity) + join(key.stem), ...loose])) {
      if (term) index.get(term)?.push(key) ?? index.set(term, [key]);
    }
  }

  const single = real.flatMap((child) =>
    child.columns.filter(canJoin).map((column) => {
      const stem = stemOf(columnWords(column.name));
      const terms = [
        ...stem.flatMap((word, at) => [word, join(stem.slice(at)), join(stem.slice(0, at)), `^${word[0]}`]),
        '@',
      ];
      const found = terms.flatMap((term) => {
        const namesakes = index.get(term) ?? [];
        return namesakes.length <= MAX_NAMESAKES
          ? namesakes
          : namesakes
              .slice(0, 2000)
              .filter((key) => key.table.schema === child.schema && key.primary && join(key.entity) === term);
      });
      const ownKey = keys.get(child)?.find((key) => key.column === column);
      return [...new Set([...found, ...(keys.get(child) ?? [])])]
        .flatMap((key) => candidateFor(child, column, key, ownKey))
        .sort((a, b) => b.strength - a.strength)
        .slice(0, MAX_CANDIDATES);
    }),
  );
  return [...compositeCandidates(real), ...single.filter((group) => group.length > 0)];
}

function candidateFor(child: TableFacts, column: ColumnFacts, key: Key, ownKey: Key | undefined): Candidate[] {
  const found = key.column === column ? undefined : fit(child, column, key);
  if (!found) return [];
  let [strength, reason] = found;
  if (ownKey?.primary) {
    // A table's own identity refers to another's only when it is named for that other table.
    const namesParent = join(ownKey.stem) === join(key.entity);
    if (!key.primary || strength < 0.8 || (ownKey.owned && !namesParent) || join(ownKey.entity) === join(key.entity))
      return [];
    if (!key.owned && (key.table.sample?.rows ?? 0) <= (child.sample?.rows ?? 0)) return [];
  } else if (ownKey && !key.primary && (ownKey.owned || !key.owned) && strength < 0.85) return [];
  // A key that is itself named for another table is a copy, and the original is the better target.
  if (!key.owned) strength -= 0.02;
  if (key.table.schema !== child.schema) strength -= 0.1;
  else strength += Math.min(sharedPrefix(child.name, key.table.name), 30) / 3000;
  return [
    { child, columns: [column], parent: key.table, keys: [key.column], strength, reason: `${column.name} ${reason}` },
  ];
}

function sharedPrefix(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** A table that has every column of another's composite key, where some of those columns refer to nothing alone. */
function compositeCandidates(tables: readonly TableFacts[]): Candidate[][] {
  const keyed = (name: string): string => join(columnWords(name));
  const holders = new Map<string, TableFacts[]>();
  for (const table of tables) {
    for (const { name } of table.columns) holders.get(keyed(name))?.push(table) ?? holders.set(keyed(name), [table]);
  }
  const entities = new Set(
    tables.flatMap((table) =>
      table.primaryKey.length === 1 ? [keyed(table.primaryKey[0] ?? ''), join(entityOf(table))] : [],
    ),
  );
  return tables.flatMap((parent) => {
    const own = parent.primaryKey.filter(
      (name) => !entities.has(keyed(name)) && !entities.has(join(stemOf(columnWords(name)))),
    );
    const keys = parent.primaryKey.flatMap((name) => parent.columns.filter((column) => column.name === name));
    const children = holders.get(keyed(own[0] ?? '')) ?? [];
    if (
      keys.length < 2 ||
      keys.some(({ name }) => stemOf(columnWords(name)).length === 0) ||
      children.length > MAX_NAMESAKES
    )
      return [];
    if (!keys.every(canJoin)) return [];
    return children.flatMap((child): Candidate[][] => {
      const columns = keys.flatMap((key) => child.columns.find(({ name }) => keyed(name) === keyed(key.name)) ?? []);
      const isSameKey =
        child.primaryKey.length === keys.length && columns.every(({ name }) => child.primaryKey.includes(name));
      if (child === parent || columns.length < keys.length || isSameKey) return [];
      return [[{ child, columns, parent, keys, strength: 0.8, reason: 'it has every column of the key' }]];
    });
  });
}
