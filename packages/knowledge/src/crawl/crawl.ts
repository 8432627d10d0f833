import { TernoError } from '@terno/protocol';
import type { Dialect, QueryLimits, TableSchema, Value } from '../engines/dialect.js';
import { type Sample, sampleTable } from '../engines/sample.js';
import { tableId } from '../engines/sql-text.js';
import { detectPersonal } from '../privacy/detect.js';
import type { StoredValue } from './profile.js';
import { countDuplicates, fingerprintOf, profileColumn, searchableValues, type TableFacts } from './profile.js';
import { droppedValues, quotedValues, vetProfiles } from './vet.js';

/** What the catalog alone says, with personal columns judged by name. */
export function structureOf(schema: TableSchema, defaultSchema: string): TableFacts {
  const { definition: _definition, estimatedRows: _estimate, partitions, ...structure } = schema;
  const kinds = detectPersonal(schema, []);
  return {
    ...structure,
    table: tableId(schema, defaultSchema),
    columns: schema.columns.map((column, at) => ({ ...column, personal: kinds[at] })),
    partitionCount: partitions?.length,
    error: schema.error ?? (schema.columns.length === 0 ? 'it has no columns that can be read' : undefined),
    vetted: true,
    fingerprint: '',
  };
}

export interface TableCrawl {
  defaultSchema: string;
  /** True or false where a person decided; a kind where a view's column comes from a personal one. */
  known(column: string): boolean | string | undefined;
  previous?: TableFacts;
  /** The table's Markdown. In a clone, only it tells what an earlier run showed. */
  page?: { holds(text: string): boolean };
  sources?: string[];
  limits: Omit<QueryLimits, 'maxRows'>;
}

/**
 * Samples and profiles a table. Undefined when nothing has changed. One that can't be read has an `error`.
 * `dropped` are values that are not kept, but that an earlier run showed.
 */
export async function crawlTable(
  dialect: Dialect,
  schema: TableSchema,
  crawl: TableCrawl,
): Promise<{ facts: TableFacts; values: StoredValue[]; dropped: string[] } | undefined> {
  const facts: TableFacts = { ...structureOf(schema, crawl.defaultSchema), sources: crawl.sources };
  let sample: Sample | undefined;
  try {
    if (!facts.error) sample = await sampleTable(dialect, schema, crawl.limits);
  } catch (error) {
    if (!(error instanceof TernoError) || !['invalid_sql', 'query_failed', 'timeout'].includes(error.code)) throw error;
    // An error at run time may quote a row.
    facts.error =
      error.code === 'query_failed' ? error.message.replace(/\n.*/s, '').replace(/["'].*["']/, '"..."') : error.message;
  }
  const known = facts.columns.map(({ name }) => crawl.known(name));
  facts.fingerprint = fingerprintOf([facts, known, sample]);
  if (facts.fingerprint === crawl.previous?.fingerprint) return undefined;

  const rows = sample?.rows ?? [];
  const cellsAt = (at: number): Value[] => rows.map((row) => row[at] ?? null);
  const detected = detectPersonal(schema, rows);
  const profiled = facts.columns.map((column, at) => {
    const verdict = known[at] ?? detected[at];
    const personal =
      verdict && detected[at] === 'secret' ? 'secret' : verdict === true ? 'marked by a person' : verdict;
    return { ...column, personal: personal || undefined, profile: sample && profileColumn(column, cellsAt(at)) };
  });
  facts.columns = vetProfiles({ name: schema.name, columns: profiled }, rows, (at) => known[at] === false);
  const values = facts.columns.flatMap((column, at) =>
    searchableValues(column, cellsAt(at)).map((value) => ({ table: facts.table, column: column.name, value })),
  );
  const { previous, page } = crawl;
  const dropped = previous
    ? droppedValues(previous.columns, facts.columns)
    : page
      ? quotedValues(page, facts.columns, rows)
      : [];
  if (sample) {
    facts.rowCount = sample.rowCount;
    facts.sample = {
      rows: sample.rows.length,
      coverage: sample.coverage,
      duplicates: countDuplicates(schema, sample.rows),
    };
    const today = new Date(Date.now() + 86_400_000).toISOString();
    const dates = facts.columns.flatMap(({ profile }) =>
      profile?.kind === 'time' ? [String(profile.max).slice(0, 10)] : [],
    );
    facts.latestDate = dates
      .filter((date) => /^\d{4}-/.test(date) && date <= today)
      .sort()
      .at(-1);
  }
  return { facts, values, dropped };
}
