import type { ColumnFacts, TableFacts } from '../crawl/profile.js';
import { splitNamespace } from '../names.js';
import { abbreviates, type ColumnName, glue, type Key, numberedName, tailsOf } from './key-names.js';

/** From 0 to 1, and the reason, which follows the column's name in a sentence. */
export type Fit = [strength: number, reason: string];

export interface Referrer extends ColumnName {
  table: TableFacts;
  column: ColumnFacts;
}

/** Words for another row of the same table. */
const HIERARCHY =
  /^(parent|manager|mgr|supervisor|super|bos|boss|report to|head|leader|mentor|spouse|predecessor|successor|previou|previous|prev|next|reply to|referred by|referrer|duplicate of|root)$/;
const ROLES =
  /^(\w+ed by|\w+ed to|owner|author|creator|assignee|reporter|reviewer|approver|sender|recipient|manager|supervisor|head|rep|\w+ rep|agent|salesperson|buyer|seller|friend|follower)$/;
const STAFF = /^(user|employee|staff|person|member|account)$/;
const CALENDAR = /^(calendar|date|day)$/;
export const MEASURE =
  /^(quantity|qty|count|amount|total|price|cost|age|year|month|day|date|score|rank|rating|size|weight|height|length|duration|percent|level|point|vote|stock)$/;

const isStaff = (key: Key): boolean => STAFF.test(key.entity.at(-1) ?? '') || STAFF.test(glue(key.stem));
const isCalendar = (key: Key): boolean => key.column.profile?.kind === 'time' && CALENDAR.test(glue(key.entity));

/** Large or scattered numbers, unlike 1, 2, 3, are not contained in a key by chance. */
function isDistinctive({ column: { profile }, table }: Key): boolean {
  if (profile?.kind !== 'integer' || !table.rowCount) return false;
  return (
    Number(profile.min) >= 10_000 ||
    Number(profile.max) - Number(profile.min) > Math.max(1000, table.rowCount.count * 5)
  );
}

/** Whether a column that shares no word with the key may still fit it. */
export function fitsAnyName(key: Key): boolean {
  return key.primary && (isStaff(key) || isCalendar(key) || isDistinctive(key));
}

/** How well a column's name points at a key. */
export function fitOf(from: Referrer, key: Key): Fit | undefined {
  const { words, stem, marked } = from;
  if (from.column.profile?.kind === 'time' || key.column.profile?.kind === 'time') {
    const fits = from.column.profile?.kind === 'time' && key.primary && isCalendar(key) && key.table !== from.table;
    return fits ? [0.55, 'is a date, and the table is a calendar'] : undefined;
  }
  const numbered = marked && key.primary && key.table !== from.table && numberedName(from.column.name);
  if (numbered && numbered === numberedName(splitNamespace(key.table).bare)) return [1, 'names the table'];
  const sameName = glue(words) === glue(key.words);
  const counts = /^(num|number|no|total|count)$/.test(words[0] ?? '') || (!marked && MEASURE.test(stem.at(-1) ?? ''));
  if (stem.length === 0 || (counts && !(sameName && key.primary && key.owned))) return undefined;
  if (key.table === from.table) return key.primary ? fitOfOwnKey(from, key) : undefined;
  return key.primary ? (clearFit(from, key) ?? vagueFit(from, key)) : fitOfOtherColumn(from, key);
}

function fitOfOwnKey({ stem, marked }: Referrer, key: Key): Fit | undefined {
  const role = stem.filter((word) => !key.entity.includes(word) && !key.words.includes(word)).join(' ');
  if (HIERARCHY.test(role)) return [0.7, 'names another row of its table'];
  const named = tailsOf(stem)
    .slice(1)
    .some((tail) => tail === glue(key.entity) || tail === glue(key.stem));
  if (marked && named) return [0.65, 'names a role, then its own table'];
  return isStaff(key) && /ed by$/.test(role) ? [0.55, 'names a role that people have'] : undefined;
}

/** The key has no repeats, but is not the table's identity. */
function fitOfOtherColumn({ words, stem, marked, column }: Referrer, key: Key): Fit | undefined {
  const entity = glue(key.entity);
  const isText = column.profile?.kind === 'text';
  if (glue(words) === entity + glue(key.words)) return [0.85, 'names the table and its column'];
  const namesTable = key.owned || (marked && glue(stem).startsWith(entity));
  if (glue(words) === glue(key.words) && namesTable) return [0.77, 'has the same name'];
  const isLabel = key.owned || /^(name|title)$/.test(key.words.at(-1) ?? '');
  return isText && isLabel && tailsOf(stem).includes(entity) ? [0.6, 'names the table'] : undefined;
}

function clearFit({ words, stem, marked }: Referrer, key: Key): Fit | undefined {
  const [own, entity, keyStem] = [glue(stem), glue(key.entity), glue(key.stem)];
  const sameName = glue(words) === glue(key.words);
  if (own === entity || glue(words) === entity + glue(key.words))
    return [marked || sameName ? 1 : 0.85, 'names the table'];
  if (sameName) return [key.owned ? 0.95 : /^(name|title|type)$/.test(own) ? 0.45 : 0.8, 'has the name of the key'];
  if (own === keyStem) return [key.owned ? 0.8 : 0.6, 'has nearly the name of the key'];
  // Of two tables whose names it ends with, the longer is meant.
  if (tailsOf(stem).includes(entity))
    return [(marked ? 0.85 : 0.65) + entity.length / 1000, 'names a role, then the table'];
  if (key.owned && tailsOf(stem).includes(keyStem)) return [marked ? 0.8 : 0.6, 'names a role, then the key'];
  return undefined;
}

function vagueFit({ words, stem, marked, column }: Referrer, key: Key): Fit | undefined {
  const [own, entity] = [glue(stem), glue(key.entity)];
  const [tails, entityTails] = [tailsOf(stem), tailsOf(key.entity)];
  if (entityTails.some((tail) => tails.includes(tail)))
    return [(marked ? 0.65 : 0.5) + (entityTails.includes(own) ? 0.1 : 0), "ends as the table's name does"];
  const beginsWithTable = glue(stem.slice(0, key.entity.length)) === entity;
  if (beginsWithTable && /^(from|to|a|b|in|out|of|src|dst|old|new|\w+ed)$/.test(stem[key.entity.length] ?? ''))
    return [0.6, 'names the table, then a role'];
  if (marked && key.entity.includes(own)) return [0.55, "is part of the table's name"];
  if (entity.length > 4 && own.endsWith(entity)) return [0.55, "ends with the table's name"];
  const shortens = marked
    ? tails.some((tail) => tail.length > 1 && abbreviates(tail, entity))
    : own.length > 3 && entity.startsWith(own);
  if (shortens) return [marked ? 0.55 : 0.5, "shortens the table's name"];
  if (ROLES.test(stem.join(' ')) && isStaff(key))
    return [marked || stem.length > 1 ? 0.55 : 0.5, 'names a role that people have'];
  // Text and scattered numbers are rarely in a key by chance, so a weaker hint will do.
  const bothText = column.profile?.kind === 'text' && key.column.profile?.kind === 'text';
  if (bothText && [...key.entity, ...key.words].some((word) => words.includes(word)))
    return [0.5, 'shares a word with the key'];
  const looksLikeKey =
    words.at(-1) === 'id' && column.profile?.kind === 'integer' && Number(column.profile.max) >= 1000;
  return looksLikeKey && isDistinctive(key) ? [0.52, 'is named as a key, and its numbers are distinctive'] : undefined;
}
