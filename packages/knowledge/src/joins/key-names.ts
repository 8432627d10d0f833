import type { ColumnFacts, TableFacts } from '../crawl/profile.js';
import { singularWordsOf, splitNamespace } from '../names.js';
import { isUnique } from './keys.js';

export interface ColumnName {
  words: string[];
  /** Without the words that mark a key, such as `id`. */
  stem: string[];
  /** Whether it had such a word. */
  marked: boolean;
}

/** A column that others might refer to. */
export interface Key extends ColumnName {
  table: TableFacts;
  column: ColumnFacts;
  /** The table's words. */
  entity: string[];
  /** Whether it is the table's identity, and not just a column without repeats. */
  primary: boolean;
  declared: boolean;
  /** Whether its name says that it identifies this table: `id`, or `stu_id` in `students`. */
  owned: boolean;
}

const KEY_WORDS = new Set('id key code cd no nr num number uuid guid pk fk sk ref identifier'.split(' '));
const TABLE_NOISE = new Set('tbl tb t ref dim fact fct stg lkp lu lookup list master data info detail all'.split(' '));
const WHOLE_WORDS = /^(paid|valid|void|grid|fluid|liquid|acid|[ug]uid|bid|barcode|zipcode|postcode)$/;

export const glue = (words: readonly string[]): string => words.join('');
export const tailsOf = (words: readonly string[]): string[] => words.map((_, start) => glue(words.slice(start)));

/** `custid` is `cust` and `id`, and a number after the first word only tells two roles apart. */
export function readColumnName(name: string): ColumnName {
  const words = singularWordsOf(name)
    .filter((word, at) => at === 0 || !/^\d+$/.test(word))
    .flatMap((word, at, all) => {
      const parts = at === all.length - 1 && !WHOLE_WORDS.test(word) && /^(.+?)(id|code|key|number)$/.exec(word);
      return parts ? parts.slice(1) : [word];
    });
  const stem = words.filter((word) => !KEY_WORDS.has(word));
  return { words, stem, marked: stem.length < words.length };
}

/** A name with its numbers, which tell `tier1` from `tier2`, and without the words that mark a key. Empty if it has none. */
export function numberedName(name: string): string {
  return /\d/.test(name) ? glue(singularWordsOf(name).filter((word) => !KEY_WORDS.has(word))) : '';
}

export function entityOf(table: TableFacts): string[] {
  const words = singularWordsOf(splitNamespace(table).bare);
  const telling = words.filter((word) => !TABLE_NOISE.has(word));
  return telling.length > 0 ? telling : words;
}

/** `cust` and `dept` for `customer` and `department`, or `pl` for `product line`. */
export function abbreviates(short: string, long: string): boolean {
  if (short.length === 0 || short[0] !== long[0]) return false;
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return at === short.length;
}

export function canJoin({ profile }: ColumnFacts): boolean {
  return !profile || !['boolean', 'binary', 'other'].includes(profile.kind);
}

export function keysOf(table: TableFacts): Key[] {
  const entity = entityOf(table);
  const rows = table.sample?.rows ?? 0;
  return table.columns.flatMap((column, at): Key[] => {
    const name = readColumnName(column.name);
    const owned = name.stem.length === 0 || tailsOf(entity).some((tail) => abbreviates(glue(name.stem), tail));
    const unique = isUnique(table, [column.name]);
    const declared = table.primaryKey.length === 1 && table.primaryKey[0] === column.name;
    // Tables with no constraints often hold a few repeats.
    const nearlyUnique = unique || rows < 2 || (column.profile?.distinct ?? 0) >= rows * 0.9;
    const isNamedKey = name.marked && table.primaryKey.length !== 1 && owned && nearlyUnique;
    const comesFirst = table.primaryKey.length === 0 && at === 0 && unique && canJoin(column);
    const primary = declared || isNamedKey || comesFirst;
    return primary || (unique && canJoin(column)) ? [{ ...name, table, column, entity, primary, declared, owned }] : [];
  });
}
