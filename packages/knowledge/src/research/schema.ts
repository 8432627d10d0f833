import { TernoError } from '@terno/protocol';
import { personalDecisions } from '../base/contents.js';
import { crawlTable } from '../crawl/crawl.js';
import { fingerprintOf, type TableFacts } from '../crawl/profile.js';
import type { Catalog, TableSchema } from '../engines/dialect.js';
import { tableId } from '../engines/sql-text.js';
import { rulesOf } from '../engines/syntax.js';
import { type Candidate, findCandidates } from '../joins/candidates.js';
import { type Containment, chooseJoin, measureContainment } from '../joins/infer.js';
import { declaredJoins } from '../joins/keys.js';
import type { Relationship } from '../joins/relationship.js';
import { Relations } from '../privacy/relations.js';
import { loadTokenizer } from '../sql/tokens.js';
import { type Outcome, plural, type Run } from './run.js';

export async function profileTables(run: Run, catalog: Catalog): Promise<Outcome> {
  const { store, dialect } = run;
  const { defaultSchema } = catalog;
  const idOf = (table: TableSchema): string => tableId(table, defaultSchema);
  const facts = new Map(store.tables().map((table) => [table.table, table]));
  const decisions = new Map([...run.folder.tables()].map(([name, file]) => [name, personalDecisions(file)]));
  const live = new Set(catalog.tables.map(idOf));
  const dropped = [...facts.keys()].filter((name) => !live.has(name));
  for (const name of dropped) store.removeTable(name);
  const { hiddenViewAdvice } = rulesOf(dialect.syntax);
  let changed = 0;
  let replaced = dropped.length > 0;

  const crawl = async (table: TableSchema, inherited: readonly string[] = [], sources?: string[]): Promise<void> => {
    const id = idOf(table);
    const known = (column: string) =>
      decisions.get(id)?.get(column) ?? (inherited.includes(column) ? 'from a personal column' : undefined);
    const result = await crawlTable(dialect, table, {
      defaultSchema,
      known,
      sources,
      previous: facts.get(id),
      limits: run.limits,
    });
    if (result) {
      replaced ||= facts.has(id);
      store.saveTable(result.facts, result.values);
      facts.set(id, result.facts);
      changed++;
    }
    const error = facts.get(id)?.error;
    if (error) run.warnings.add(`${id} could not be read: ${error}`);
    else if (table.kind === 'view' && !table.definition && hiddenViewAdvice)
      run.warnings.add(`${id} hides its query, so personal data can't be followed through it. ${hiddenViewAdvice}`);
  };

  await run.each(
    catalog.tables.filter(({ definition }) => !definition),
    crawl,
  );
  // Views come after the tables whose personal columns they may show.
  const views = catalog.tables.filter(({ definition }) => definition);
  if (views.length > 0) {
    const relations = new Relations(catalog, dialect.syntax, await loadTokenizer(dialect.syntax));
    const verdict = (table: TableSchema, column: string) =>
      decisions.get(idOf(table))?.get(column) ??
      (table.definition ? undefined : facts.get(idOf(table))?.columns.find(({ name }) => name === column)?.personal);
    await run.each(views, (view) =>
      crawl(view, relations.personalColumns(view, verdict), relations.sourcesOf(view).map(idOf)),
    );
  }
  if (replaced) store.purge();
  store.write('database', dialect.name);
  const detail = `${plural(changed, 'table')} profiled, ${live.size - changed} unchanged${dropped.length > 0 ? `, ${dropped.length} gone` : ''}`;
  return { status: changed + dropped.length > 0 || live.size === 0 ? 'done' : 'unchanged', detail };
}

export async function inferJoins(run: Run): Promise<Outcome> {
  const { store } = run;
  const tables = new Map<string, TableFacts>(store.tables().map((table) => [table.table, table]));
  const declared = declaredJoins(tables);
  const columnKeys = (table: string, columns: readonly string[]): string[] =>
    columns.map((column) => `${table}\0${column}`);
  const explained = new Set(declared.flatMap(({ from }) => columnKeys(from.table, from.columns)));
  const open = findCandidates([...tables.values()]).filter(
    ([first]) =>
      first &&
      !columnKeys(
        first.child.table,
        first.columns.map(({ name }) => name),
      ).every((key) => explained.has(key)),
  );

  const earlier = store.read('containment') ?? {};
  const checks: Record<string, Containment> = {};
  const measure = async (candidate: Candidate): Promise<Containment | undefined> => {
    const { child, parent, columns, keys } = candidate;
    const key = fingerprintOf([child.fingerprint, parent.fingerprint, [...columns, ...keys].map(({ name }) => name)]);
    try {
      checks[key] = earlier[key] ?? (await measureContainment(run.dialect, candidate, run.limits));
    } catch (error) {
      if (!(error instanceof TernoError) || !['invalid_sql', 'query_failed', 'timeout'].includes(error.code))
        throw error;
    }
    return checks[key];
  };
  const chosen = new Map<Candidate[], Relationship | undefined>();
  try {
    await run.each(
      open,
      async (candidates) => void chosen.set(candidates, await chooseJoin(candidates, tables, measure)),
    );
  } catch (error) {
    store.write('containment', { ...earlier, ...checks });
    throw error;
  }

  // Two columns that point at each other are one join, and the surer direction stands.
  const pairOf = ({ from, to }: Relationship): string => [JSON.stringify(from), JSON.stringify(to)].sort().join();
  const joins = new Map(declared.map((join) => [pairOf(join), join]));
  const declaredCount = joins.size;
  const inferred = open.flatMap((candidates) => chosen.get(candidates) ?? []);
  // Part of a composite key may be unique by chance, and is no join alone.
  const parts = new Set(
    inferred.flatMap(({ from, to }) =>
      from.columns.length > 1 ? columnKeys(`${from.table}\0${to.table}`, from.columns) : [],
    ),
  );
  for (const join of inferred) {
    if (parts.has([join.from.table, join.to.table, ...join.from.columns].join('\0'))) continue;
    if (join.confidence > (joins.get(pairOf(join))?.confidence ?? 0)) joins.set(pairOf(join), join);
  }
  const isSame = JSON.stringify(store.read('relationships')) === JSON.stringify([...joins.values()]);
  store.write('containment', checks);
  store.write('relationships', [...joins.values()]);
  return {
    status: isSame ? 'unchanged' : 'done',
    detail: `${declaredCount} declared, ${joins.size - declaredCount} inferred`,
  };
}
