import type { ColumnFacts, TableFacts } from '../crawl/profile.js';
import { describeJoin, type Relationship } from '../joins/relationship.js';
import { wordsOf } from '../names.js';

type Table = Omit<TableFacts, 'foreignKeys' | 'fingerprint'>;

const YEAR_MS = 365 * 86_400_000;
const SOFT_DELETE = /^(is )?(deleted|removed|archived|discarded|voided)( (at|on|date|flag))?$/;
const ADDITIVE = /^(amount|total|subtotal|revenue|balance|budget|freight|fee|tax|salary)$/;
const UNITS = /^(cents|pence|paise|millis|ms|micros|bps|bytes|kb|mb|grams|kg|secs?|seconds|milliseconds|pct)$/;

const number = (value: number): string => value.toLocaleString('en-US');

export function describeSize({ kind, rowCount, partitionCount }: Table): string {
  const label = { exact: '', estimate: 'an estimated ', 'at least': 'at least ' };
  const rows = rowCount
    ? `, ${label[rowCount.accuracy]}${number(rowCount.count)} ${rowCount.count === 1 ? 'row' : 'rows'}`
    : '';
  return `${kind}${rows}${partitionCount ? `, ${partitionCount} partitions` : ''}`;
}

export function observeTable(table: Table): string[] {
  const { sample, primaryKey, indexes, comment, error, latestDate } = table;
  const parts = [
    describeSize(table),
    sample &&
      sample.coverage !== 'all' &&
      `profiled from ${number(sample.rows)} ${sample.coverage === 'first' ? 'first' : 'sampled'} rows`,
    primaryKey.length > 0 && `primary key (${primaryKey.join(', ')})`,
    ...indexes.map(
      ({ unique, columns }) =>
        `${unique ? 'unique' : 'index'} (${columns.map((name) => name || 'expression').join(', ')})`,
    ),
    latestDate && `latest date ${latestDate}`,
  ];
  return [
    parts.filter(Boolean).join('; '),
    comment && `comment: ${comment}`,
    error && `could not be read: ${error}`,
  ].filter((line): line is string => Boolean(line));
}

export function observeColumn({ type, nullable, personal, profile, comment }: ColumnFacts, sampledRows = 0): string {
  const parts = [type || 'no declared type', !nullable && 'not null', personal && `personal (${personal}), masked`];
  if (profile && sampledRows > 0) {
    const { nulls, distinct, min, max, top = [], isEnum, shapes = [] } = profile;
    parts.push(
      nulls > 0 &&
        (nulls === sampledRows ? 'always null' : `${Math.min(99, Math.ceil((100 * nulls) / sampledRows))}% null`),
      `${number(distinct)} distinct`,
      min !== undefined && !isEnum && `from ${min} to ${max}`,
      shapes.length > 0 && /9/.test(shapes.join()) && `shaped ${shapes.join(' or ')}`,
      top.length > 0 &&
        `${isEnum ? 'values' : 'such as'} ${top.map(({ value, count }) => JSON.stringify(value) + (count > 1 ? ` (${count})` : '')).join(', ')}`,
    );
  }
  return [...parts, comment && `comment: ${comment}`].filter(Boolean).join('; ');
}

export function observeJoin(join: Relationship): string {
  const basis =
    join.source === 'inferred' ? `inferred, confidence ${join.confidence}: ${join.evidence.join('; ')}` : join.source;
  return `${describeJoin(join)} (${join.cardinality}; ${basis})`;
}

/** The traps that show in the data, with no model. `joins` are those that touch the table. */
export function findTraps(table: Table, joins: readonly Relationship[]): string[] {
  const traps: string[] = [];
  const rows = table.sample?.rows ?? 0;
  for (const { name, profile } of table.columns) {
    const words = wordsOf(name);
    if (SOFT_DELETE.test(words.join(' ')) && profile) {
      const live = profile.top?.find(({ value }) => /^(0|false|f|n|no)$/i.test(value));
      const marked = rows - profile.nulls - (live?.count ?? 0);
      const filter = live ? `${name} is ${live.value}${profile.nulls > 0 ? ' or null' : ''}` : `${name} IS NULL`;
      traps.push(
        `Soft delete: ${name} marks ${marked} of ${number(rows)} sampled rows. Live rows are those where ${filter}.`,
      );
    }
    if (words.length > 1 && UNITS.test(words.at(-1) ?? '')) traps.push(`Units: ${name} is in ${words.at(-1)}.`);
    const spellings = (profile?.isEnum ? (profile.top ?? []) : []).map(({ value }) => value.trim().toLowerCase());
    if (new Set(spellings).size < spellings.length)
      traps.push(`Spelling: some values of ${name} differ only in case or spaces.`);
  }
  if (table.sample?.duplicates) {
    const but = table.primaryKey.length > 0 ? ' in all but the key' : '';
    traps.push(`Duplicates: ${table.sample.duplicates} of ${number(rows)} sampled rows repeat another${but}.`);
  }
  const children = joins.filter(
    ({ from, to, cardinality }) =>
      to.table === table.table && from.table !== table.table && cardinality !== 'one-to-one',
  );
  const isKey = (name: string): boolean => table.primaryKey.includes(name) || wordsOf(name).at(-1) === 'id';
  const measure = table.columns.find(({ name }) => !isKey(name) && wordsOf(name).some((word) => ADDITIVE.test(word)));
  if (measure && children.length > 0) {
    const names = [...new Set(children.map(({ from }) => from.table))].slice(0, 8).join(', ');
    traps.push(`Fan-out: a join to ${names} repeats these rows, so sum ${measure.name} before joining.`);
  }
  if (table.latestDate && table.sample?.coverage !== 'first' && Date.parse(table.latestDate) < Date.now() - YEAR_MS) {
    traps.push(
      `Stale: the latest sampled date is ${table.latestDate}, so a filter such as "last month" may find nothing.`,
    );
  }
  return traps;
}
