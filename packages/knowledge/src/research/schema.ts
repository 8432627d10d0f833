import { personalDecisions } from '../base/contents.js';
import { locationsOf } from '../base/unmasking.js';
import { crawlTable, structureOf } from '../crawl/crawl.js';
import type { Catalog, TableSchema } from '../engines/dialect.js';
import { tableId } from '../engines/sql-text.js';
import { rulesOf } from '../engines/syntax.js';
import { FROM_VIEW } from '../privacy/detect.js';
import { Relations } from '../privacy/relations.js';
import { loadTokenizer } from '../sql/tokens.js';
import { forgetValues } from './dropped-values.js';
import { type Outcome, plural, type Run } from './run.js';

export async function profileTables(run: Run, catalog: Catalog, chosen: readonly TableSchema[]): Promise<Outcome> {
  const { store, dialect } = run;
  const { defaultSchema } = catalog;
  const idOf = (table: TableSchema): string => tableId(table, defaultSchema);
  const facts = new Map(store.tables().map((table) => [table.table, table]));
  const files = run.folder.tables();
  const decisions = new Map([...files].map(([name, file]) => [name, personalDecisions(file)]));
  const live = new Set(chosen.map(idOf));
  const dropped = [...facts.keys()].filter((name) => !live.has(name));
  for (const name of dropped) store.removeTable(name);
  const { hiddenViewAdvice } = rulesOf(dialect.syntax);
  const unkept = new Map<string, string[]>();
  let changed = 0;
  let replaced = dropped.length > 0;

  const crawl = async (table: TableSchema, inherited: readonly string[] = [], sources?: string[]): Promise<void> => {
    const id = idOf(table);
    const known = (column: string) =>
      decisions.get(id)?.get(column) ?? (inherited.includes(column) ? FROM_VIEW : undefined);
    const result = await crawlTable(dialect, table, {
      defaultSchema,
      known,
      sources,
      previous: facts.get(id),
      page: files.get(id),
      limits: run.limits,
    });
    if (result) {
      if (result.dropped.length > 0) unkept.set(id, result.dropped);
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

  try {
    await run.each(
      chosen.filter(({ definition }) => !definition),
      crawl,
    );
    // Views come after the tables whose personal columns they may show.
    const views = chosen.filter(({ definition }) => definition);
    if (views.length > 0) {
      const relations = new Relations(catalog, dialect.syntax, await loadTokenizer(dialect.syntax));
      const verdict = (table: TableSchema, column: string) =>
        decisions.get(idOf(table))?.get(column) ??
        (table.definition
          ? undefined
          : (facts.get(idOf(table)) ?? structureOf(table, defaultSchema)).columns.find(({ name }) => name === column)
              ?.personal);
      await run.each(views, (view) => {
        const error = view.error ?? relations.effectOf(view);
        return crawl({ ...view, error }, relations.personalColumns(view, verdict), relations.sourcesOf(view).map(idOf));
      });
    }
  } finally {
    await forgetValues(run, unkept);
    if (replaced) store.purge();
  }
  store.write('locations', locationsOf(dialect, run.folder));
  store.write('database', dialect.name);
  const detail = `${plural(changed, 'table')} profiled, ${live.size - changed} unchanged${dropped.length > 0 ? `, ${dropped.length} gone` : ''}`;
  return { status: changed + dropped.length > 0 || live.size === 0 ? 'done' : 'unchanged', detail };
}
