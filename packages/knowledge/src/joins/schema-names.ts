import type { ColumnFacts, TableFacts } from '../crawl/profile.js';
import { type ColumnKind, kindOfType } from '../engines/column-kind.js';
import { increment } from '../lists.js';
import { splitNamespace, wordsOf } from '../names.js';
import { isEnglish, WordSplitter } from '../word-splitter.js';
import { isUnique } from './keys.js';

/** A table, with its names read as singular words. */
export interface Entity {
  table: TableFacts;
  namespace: string;
  words: string[];
  /** Without words such as `dim` and `tbl`, or a prefix that groups tables, such as `auth` in `auth_user`. */
  core: string[];
  fields: Field[];
  /** The column that identifies a row, if one does. */
  key?: Field;
  /** Other columns that may, such as `uuid`. */
  otherKeys: Field[];
  /** How many columns name this table beyond doubt. */
  references: number;
}

export interface Field {
  entity: Entity;
  column: ColumnFacts;
  kind: ColumnKind;
  words: string[];
  /** Without a prefix that all the table's columns have, or the words that mark a key, such as `id`. */
  stem: string[];
  /** The words that mark it as a key. */
  marks: string[];
  /** The number in `tier2_id` or `player1`. */
  number?: string;
  /** Whether its stem is the name of a table other than its own. */
  namesOther?: boolean;
  /** How many tables have a column of this name. */
  holders: number;
}

const KEY_WORDS = new Set('id key code cd no nr num number uuid guid pk fk sk ref identifier ptr'.split(' '));
const TABLE_NOISE = new Set(
  'tbl tb t ref dim fact fct stg lkp lu lookup list master header data info detail all'.split(' '),
);

export const glue = (words: readonly string[]): string => words.join('');
export const tailsOf = (words: readonly string[]): string[] => words.map((_, start) => glue(words.slice(start)));
export const rowsOf = ({ table }: Entity): number => table.rowCount?.count ?? 0;

/** `dept` for `department`, or `pl` and `prodline` for `product line`: each word gives its first letter, and maybe more. */
export function abbreviates(short: string, words: readonly string[]): boolean {
  // How much of `short` the words so far can account for.
  let ends = new Set([0]);
  for (const word of words) {
    const next = new Set<number>();
    for (let end of ends)
      if (short[end] === word[0]) for (const letter of word) if (letter === short[end]) next.add(++end);
    ends = next;
  }
  return ends.has(short.length);
}

/** How clearly a column's name says that it identifies its own table: from 0, not at all, to 3, as `id` does. */
export function ownership({ stem, namesOther, entity: { words, core } }: Field): number {
  const own = glue(stem);
  if (own === '' || own === glue(words)) return 3;
  if (namesOther) return 0;
  if (tailsOf(core).includes(own) || abbreviates(own, core) || abbreviates(own, words)) return 2;
  const shortensPart =
    own.length > 1 && words.some((_, at) => abbreviates(own, words.slice(at)) || abbreviates(own, words.slice(0, at)));
  const sharesWords =
    stem.every((word) => words.includes(word)) || core.at(-1) === stem.at(-1) || own.startsWith(glue(core));
  return shortensPart || sharesWords ? 1 : 0;
}

export function readEntities(tables: readonly TableFacts[]): Entity[] {
  const splitter = new WordSplitter(tables);
  const entities = tables.map((table): Entity => {
    const { namespace, bare } = splitNamespace(table);
    const words = splitter.singularWords(bare);
    return { table, namespace, words, core: words, fields: [], otherKeys: [], references: 0 };
  });
  const names = new Set(entities.map(({ words }) => glue(words)));
  const prefixOf = ({ table }: Entity): string[] => {
    const [first = '', second] = wordsOf(splitNamespace(table).bare);
    return second === undefined ? [] : splitter.singularWords(first);
  };
  const prefixes = new Map<string, number>();
  for (const entity of entities) increment(prefixes, glue(prefixOf(entity)));

  for (const entity of entities) {
    const prefix = prefixOf(entity);
    const isGroup = (prefixes.get(glue(prefix)) ?? 0) > 1 && !names.has(glue(prefix));
    const core = entity.words.slice(isGroup ? prefix.length : 0).filter((word) => !TABLE_NOISE.has(word));
    if (core.length > 0) entity.core = core;
    const { columns } = entity.table;
    const [first = '', ...others] = columns.map(({ name }) => /^([a-z]{1,5})_./i.exec(name)?.[1]?.toLowerCase());
    const isPrefixed =
      others.length > 1 && others.every((other) => other === first) && !names.has(first) && !KEY_WORDS.has(first);
    entity.fields = columns.map((column) => ({
      entity,
      column,
      holders: 0,
      kind: column.profile?.kind ?? kindOfType(column.type),
      ...readColumnName(splitter.singularWords(isPrefixed ? column.name.slice(first.length + 1) : column.name)),
    }));
  }
  const cores = new Set(
    entities.flatMap(({ namespace, words, core }) => [words, core].map((name) => `${namespace}\0${glue(name)}`)),
  );
  const holders = new Map<string, number>();
  for (const { namespace, fields } of entities)
    for (const { words } of fields) increment(holders, `${namespace}\0${glue(words)}`);
  for (const entity of entities) {
    for (const field of entity.fields) {
      field.holders = holders.get(`${entity.namespace}\0${glue(field.words)}`) ?? 0;
      field.namesOther =
        glue(field.stem) !== glue(entity.core) && cores.has(`${entity.namespace}\0${glue(field.stem)}`);
    }
    const named = namedKeys(entity);
    entity.key = keyOf(entity, named);
    entity.otherKeys = entity.fields.filter(
      (field) =>
        field !== entity.key &&
        canJoin(field) &&
        (named.includes(field) || isUnique(entity.table, [field.column.name])),
    );
  }
  return entities;
}

function readColumnName(all: string[]): Pick<Field, 'words' | 'stem' | 'marks' | 'number'> {
  const isNumber = (word: string, at: number): boolean => at > 0 && /^\d+$/.test(word);
  const words = all
    .filter((word, at) => !isNumber(word, at))
    .flatMap((word, at, kept) => {
      // `custid` is `cust` and `id`, but `paid` is a word.
      const isWhole = at < kept.length - 1 || KEY_WORDS.has(word) || (word.length > 3 && isEnglish(word));
      return (!isWhole && /^(.+?)(id|code|key|number)$/.exec(word)?.slice(1)) || [word];
    });
  // `key` in `api_key_id` is part of the name.
  const isMark = (word: string, at: number): boolean =>
    KEY_WORDS.has(word) && !(at > 0 && /^(key|code|number)$/.test(word) && words[at + 1] === 'id');
  return {
    words,
    stem: words.filter((word, at) => !isMark(word, at)),
    marks: words.filter(isMark),
    number: all.find(isNumber),
  };
}

export function canJoin({ kind }: Field): boolean {
  return kind !== 'boolean' && kind !== 'other';
}

/** The columns whose names say that they identify a row, and whose values don't deny it, the clearest first. */
function namedKeys({ table, fields }: Entity): Field[] {
  const rows = table.sample?.rows ?? 0;
  const isLink = fields.length > 1 && fields.every(({ marks }) => marks.length > 0);
  const isPlausible = (field: Field, at: number): boolean => {
    // Tables with no constraints often hold a few repeats.
    if (rows >= 2) return ownership(field) >= 1 && (field.column.profile?.distinct ?? 0) >= rows * 0.9;
    if (table.primaryKey.length > 0) return ownership(field) === 3 || glue(field.stem) === glue(field.entity.core);
    return ownership(field) >= (isLink ? 3 : at === 0 ? 1 : 2);
  };
  const rank = (field: Field): number => ownership(field) + Number(glue(field.words) === 'id');
  return fields
    .filter((field, at) => field.marks.length > 0 && canJoin(field) && isPlausible(field, at))
    .sort((a, b) => rank(b) - rank(a));
}

function keyOf({ table, fields }: Entity, [named]: Field[]): Field | undefined {
  const { primaryKey } = table;
  if (primaryKey.length === 1) return fields.find(({ column }) => column.name === primaryKey[0]);
  const [first] = fields;
  const comesFirst = first && primaryKey.length === 0 && canJoin(first) && isUnique(table, [first.column.name]);
  return named ?? (comesFirst ? first : undefined);
}
