import { escapeRegExp } from '@terno/internal/text';
import type { Value } from '../engines/dialect.js';
import { contextOf, detectPersonal, distinctTexts } from '../privacy/detect.js';
import { isHarmless } from '../privacy/harmless.js';
import { MASK } from '../privacy/patterns.js';
import { type ColumnFacts, countsOnly, type TableFacts } from './profile.js';

/** Shorter values stand in any text by chance. */
const MIN_TRACEABLE_LENGTH = 3;

/** Takes the values out of each profile that is not known to be harmless, or that a person has not `cleared`. */
export function vetProfiles(
  table: Pick<TableFacts, 'name' | 'columns'>,
  rows: readonly (readonly Value[])[],
  cleared: (at: number) => boolean,
): ColumnFacts[] {
  const context = contextOf(
    table,
    table.columns.map(({ personal }) => personal),
  );
  return table.columns.map((column, at) => {
    const { profile, personal } = column;
    if (!profile || personal) return { ...column, profile: countsOnly(profile) };
    const { kind, nulls, distinct, shapes, isEnum = false } = profile;
    if (cleared(at) || isHarmless(context, { column, kind, isEnum, values: distinctTexts(rows, at) })) return column;
    return { ...column, profile: { kind, nulls, distinct, shapes, withheld: true } };
  });
}

/** Facts as they may be shown. Those from before the rule are judged now, by the values that they hold. */
export function vetted(facts: TableFacts, decisions: ReadonlyMap<string, boolean> | undefined): TableFacts {
  if (facts.vetted) return facts;
  const shown = facts.columns.map(valuesIn);
  const rows = Array.from({ length: Math.max(0, ...shown.map(({ length }) => length)) }, (_, row) =>
    shown.map((values) => values[row] ?? null),
  );
  const cleared = (at: number): boolean => decisions?.get(facts.columns[at]?.name ?? '') === false;
  const kinds = detectPersonal(facts, rows);
  const columns = facts.columns.map((column, at) => ({
    ...column,
    personal: cleared(at) ? undefined : (column.personal ?? kinds[at]),
  }));
  return { ...facts, columns: vetProfiles({ name: facts.name, columns }, rows, cleared) };
}

function valuesIn({ profile }: ColumnFacts): string[] {
  const values = [...(profile?.top ?? []).map(({ value }) => value), profile?.min, profile?.max];
  return [...new Set(values.flatMap((value) => (value === undefined ? [] : [String(value)])))];
}

const isClosed = ({ personal, profile }: ColumnFacts): boolean => Boolean(personal || profile?.withheld);
const isTraceable = (value: string): boolean => value.trim().length >= MIN_TRACEABLE_LENGTH;

/** The values that were shown of columns which now show none. */
export function droppedValues(before: readonly ColumnFacts[], after: readonly ColumnFacts[]): string[] {
  const closed = new Set(after.filter(isClosed).map(({ name }) => name));
  return before.flatMap((column) => (closed.has(column.name) ? valuesIn(column) : [])).filter(isTraceable);
}

/** The sampled values that a page quotes, or gives as the ends of a range, of columns which now show none. */
export function quotedValues(
  page: { holds(text: string): boolean },
  columns: readonly ColumnFacts[],
  rows: readonly (readonly Value[])[],
): string[] {
  const formsOf = (value: string): string[] => [
    JSON.stringify(value),
    `; from ${value} to `,
    ` to ${value};`,
    ` to ${value}\n`,
  ];
  return columns
    .flatMap((column, at) => (isClosed(column) ? distinctTexts(rows, at) : []))
    .filter((value) => isTraceable(value) && formsOf(value).some((form) => page.holds(form)));
}

/** Masks each of the values where it stands as a whole. */
export function withoutValues(text: string, values: readonly string[]): string {
  const found = values
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1)])
    .filter((value) => text.includes(value));
  if (found.length === 0) return text;
  const choices = found.sort((a, b) => b.length - a.length).map(escapeRegExp);
  return text.replace(new RegExp(`(?<![A-Za-z\\d_])(?:${choices.join('|')})(?![A-Za-z\\d_])`, 'g'), MASK);
}
