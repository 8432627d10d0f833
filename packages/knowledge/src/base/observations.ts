import type { ColumnFacts, TableFacts } from '../crawl/profile.js';
import { describeJoin, isGuess, type Relationship } from '../joins/relationship.js';
import { wordsOf } from '../names.js';
import type { TableUsage } from '../usage/usage.js';

type Table = Omit<TableFacts, 'foreignKeys' | 'fingerprint'>;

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

export function observeUsage({ queries, filters }: TableUsage): string {
  const common = filters.map(({ condition, queries: count }) => `${condition} (${number(count)})`).join(', ');
  return `read by ${number(queries)} logged ${queries === 1 ? 'query or view' : 'queries or views'}${common && `; common filters: ${common}`}`;
}

export function observeTable(table: Table & { usage?: TableUsage }): string[] {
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
    table.usage && observeUsage(table.usage),
    error && `could not be read: ${error}`,
  ].filter((line): line is string => Boolean(line));
}

export function observeColumn(
  { type, nullable, personal, profile, comment, labels }: ColumnFacts,
  sampledRows = 0,
): string {
  const parts = [
    type || 'no declared type',
    !nullable && 'not null',
    personal && `personal (${personal})`,
    labels && `one of ${labels.map((label) => JSON.stringify(label)).join(', ')}`,
  ];
  if (profile && sampledRows > 0) {
    const { nulls, distinct, min, max, top = [], isEnum, shapes = [] } = profile;
    parts.push(
      nulls > 0 &&
        (nulls === sampledRows ? 'always null' : `${Math.min(99, Math.ceil((100 * nulls) / sampledRows))}% null`),
      `${number(distinct)} distinct`,
      Boolean(profile.withheld) && 'values not kept',
      min !== undefined && !isEnum && `from ${min} to ${max}`,
      shapes.length > 0 && /9/.test(shapes.join()) && `shaped ${shapes.join(' or ')}`,
      top.length > 0 &&
        `${isEnum ? 'values' : 'such as'} ${top.map(({ value, count }) => JSON.stringify(value) + (count > 1 ? ` (${count})` : '')).join(', ')}`,
    );
  }
  return [...parts, comment && `comment: ${comment}`].filter(Boolean).join('; ');
}

export function observeJoin(join: Relationship): string {
  const kind = isGuess(join) ? 'a guess' : join.source;
  const basis = join.confidence < 1 ? `${kind}, confidence ${join.confidence}: ${join.evidence.join('; ')}` : kind;
  return `${describeJoin(join)} (${join.cardinality}; ${basis})`;
}

/** The traps that the sampled rows prove. `joins` are those that touch the table. */
export function findTraps(
  table: Table,
  joins: readonly Relationship[],
  tables: ReadonlyMap<string, TableFacts>,
): string[] {
  const traps: string[] = [];
  const rows = table.sample?.rows ?? 0;
  for (const { name, profile } of table.columns) {
    const words = wordsOf(name);
    const holdsNumbers = (profile?.kind === 'integer' || profile?.kind === 'number') && profile.distinct > 0;
    if (holdsNumbers && words.length > 1 && UNITS.test(words.at(-1) ?? ''))
      traps.push(`Units: ${name} is in ${words.at(-1)}, going by its name.`);
    const spellings = (profile?.isEnum ? (profile.top ?? []) : []).map(({ value }) => value.trim().toLowerCase());
    if (new Set(spellings).size < spellings.length)
      traps.push(`Spelling: some values of ${name} differ only in case or spaces.`);
  }
  // Bytes are not sampled, and may be all that tells two rows apart.
  if (table.sample?.duplicates && !table.columns.some(({ profile }) => profile?.kind === 'binary')) {
    const but = table.primaryKey.length > 0 ? ' in all but the key' : '';
    traps.push(`Duplicates: ${table.sample.duplicates} of ${number(rows)} sampled rows repeat another${but}.`);
  }
  const repeats = ({ table: name, columns }: Relationship['from']): boolean => {
    const child = tables.get(name);
    const profiles = columns.map((own) => child?.columns.find((column) => column.name === own)?.profile);
    const combinations = profiles.reduce((product, profile) => product * (profile?.distinct ?? Infinity), 1);
    return (
      combinations < profiles.reduce((filled, profile) => filled - (profile?.nulls ?? 0), child?.sample?.rows ?? 0)
    );
  };
  const children = joins.filter(
    ({ from, to }) => to.table === table.table && from.table !== table.table && repeats(from),
  );
  const isKey = (name: string): boolean => table.primaryKey.includes(name) || wordsOf(name).at(-1) === 'id';
  const measure = table.columns.find(({ name }) => !isKey(name) && wordsOf(name).some((word) => ADDITIVE.test(word)));
  if (measure && children.length > 0) {
    const names = [...new Set(children.map(({ from }) => from.table))].slice(0, 8).join(', ');
    traps.push(`Fan-out: a join to ${names} repeats these rows, so sum ${measure.name} before joining.`);
  }
  return traps;
}
