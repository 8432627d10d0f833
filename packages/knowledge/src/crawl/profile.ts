import { createHash } from 'node:crypto';
import { headOf } from '@terno/internal/text';
import { type ColumnKind, kindOfType } from '../engines/column-kind.js';
import type { ColumnSchema, TableSchema, Value } from '../engines/dialect.js';
import type { RowCount, Sample } from '../engines/sample.js';
import { isHarmlessText } from '../privacy/harmless.js';
import { telltaleIn } from '../privacy/patterns.js';

/** Counts are of the sampled rows. A personal column has only `kind`, `nulls` and `distinct`. */
export interface ColumnProfile {
  kind: ColumnKind;
  nulls: number;
  distinct: number;
  min?: string | number;
  max?: string | number;
  /** The commonest patterns, with `9` for a digit, and `A` and `a` for letters. */
  shapes?: string[];
  /** The commonest values. In an enum, all of them. */
  top?: { value: string; count: number }[];
  isEnum?: boolean;
  /** No value is kept, since nothing shows that they are harmless. */
  withheld?: boolean;
}

export interface ColumnFacts extends ColumnSchema {
  /** The kind of personal data that it holds. */
  personal?: string;
  profile?: ColumnProfile;
}

/** What the crawl found. It holds no personal value. */
export interface TableFacts extends Omit<TableSchema, 'columns' | 'definition' | 'partitions' | 'estimatedRows'> {
  /** Bare in the default schema, and `schema.name` elsewhere. */
  table: string;
  columns: ColumnFacts[];
  partitionCount?: number;
  /** The tables that a view reads. */
  sources?: string[];
  rowCount?: RowCount;
  sample?: {
    rows: number;
    coverage: Sample['coverage'];
    /** Rows that repeat another in all but the primary key. */
    duplicates: number;
  };
  /** The latest past date among the sampled rows. */
  latestDate?: string;
  /** Whether each stored value was known to be harmless. Absent in facts from before that rule. */
  vetted?: boolean;
  /** Changes with the structure, or the sampled data. */
  fingerprint: string;
}

const MAX_ENUM_SIZE = 25;
const MAX_SHOWN_LENGTH = 80;
const ISO_DATE = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d|$)/;

export function fingerprintOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

/** Holds values: pass it through `vetProfiles` before it is stored. */
export function profileColumn(column: ColumnFacts, sample: readonly Value[]): ColumnProfile {
  const counts = new Map<string, number>();
  for (const value of sample) if (value !== null) counts.set(String(value), (counts.get(String(value)) ?? 0) + 1);
  const present = sample.filter((value) => value !== null);
  const kind = observedKind(kindOfType(column.type), present);
  const profile: ColumnProfile = { kind, nulls: sample.length - present.length, distinct: counts.size };
  if (kind === 'binary' || present.length === 0) return profile;

  const commonest = [...counts].filter(([value]) => kind === 'time' || !telltaleIn(value)).sort((a, b) => b[1] - a[1]);
  if (kind === 'integer' || kind === 'number' || kind === 'time') {
    const ordered = commonest
      .map(([value]) => value)
      .filter((value) => (kind === 'time' ? /^\d/.test(value) : /^-?\d/.test(value)));
    ordered.sort(kind === 'time' ? undefined : compareNumbers);
    [profile.min, profile.max] = [ordered[0], ordered.at(-1)];
  }
  // Prose may say anything about anyone, so none of it is kept.
  const short = commonest.filter(
    ([value]) => isShort(value) && kind !== 'other' && (kind !== 'text' || isHarmlessText(value)),
  );
  profile.isEnum =
    kind !== 'time' &&
    kind !== 'number' &&
    short.length === counts.size &&
    counts.size <= MAX_ENUM_SIZE &&
    present.length >= counts.size * 3;
  const shown = profile.isEnum ? short : short.filter(([, count]) => count > 1 || kind === 'text').slice(0, 5);
  if (kind !== 'time') profile.top = shown.map(([value, count]) => ({ value, count }));
  if (kind === 'text' && !profile.isEnum) profile.shapes = commonShapes([...counts.keys()]);
  return profile;
}

export function countsOnly(profile: ColumnProfile | undefined): ColumnProfile | undefined {
  return profile && { kind: profile.kind, nulls: profile.nulls, distinct: profile.distinct };
}

function isShort(value: string): boolean {
  return value.length <= MAX_SHOWN_LENGTH && value.split(' ', 10).length < 10;
}

/** SQLite stores what it is given, whatever the declared type. */
function observedKind(declared: ColumnKind, values: readonly Value[]): ColumnKind {
  if (values.length === 0 || (declared !== 'text' && declared !== 'time')) return declared;
  if (values.every((value) => typeof value === 'number')) return values.every(Number.isInteger) ? 'integer' : 'number';
  return values.every((value) => ISO_DATE.test(String(value))) ? 'time' : declared;
}

function compareNumbers(a: string, b: string): number {
  // Beyond 2^53, equal floats are told apart by their digits.
  return Number(a) - Number(b) || (a < b ? -1 : 1) * (a.startsWith('-') ? -1 : 1);
}

function commonShapes(values: readonly string[]): string[] {
  const counts = new Map<string, number>();
  const some = values.slice(0, 500);
  for (const value of some) {
    const shape = headOf(value, 40)
      .replace(/\p{Lu}/gu, 'A')
      .replace(/[\p{Ll}\p{Lo}]+/gu, 'a')
      .replace(/\p{N}/gu, '9');
    counts.set(shape, (counts.get(shape) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count >= Math.max(2, some.length / 5))
    .sort((a, b) => b[1] - a[1])
    .map(([shape]) => shape);
}

/** The values by which a search finds a column. */
export function searchableValues(column: ColumnFacts, sample: readonly Value[]): string[] {
  if (column.personal || column.profile?.kind !== 'text' || column.profile.withheld) return [];
  const isWords = (value: string): boolean =>
    isShort(value) && /\p{L}{2}/u.test(value) && !/^(\\x)?[\da-f-]{16,}$/i.test(value);
  return [...new Set([...sample, ...(column.labels ?? [])])].filter(
    (value): value is string => typeof value === 'string' && isWords(value) && isHarmlessText(value),
  );
}

export function countDuplicates(table: TableSchema, rows: readonly Value[][]): number {
  const compared = table.columns.flatMap(({ name }, at) => (table.primaryKey.includes(name) ? [] : [at]));
  // With few columns, equal rows are chance.
  if (table.kind !== 'table' || compared.length < (table.primaryKey.length > 0 ? 4 : 2)) return 0;
  return rows.length - new Set(rows.map((row) => JSON.stringify(compared.map((at) => row[at])))).size;
}

export interface StoredValue {
  table: string;
  column: string;
  value: string;
}
