import { countsOnly } from '../crawl/profile.js';
import type { Run } from './run.js';

/** A column that refers to a personal key holds its values. Marks those, drops their values, and says if there were any. */
export function maskReferences(run: Run): boolean {
  const { store } = run;
  const { relationships, guesses, decisions } = run.contents();
  const tables = new Map(store.tables().map((table) => [table.table, table]));
  const columnOf = (table: string, name?: string) => tables.get(table)?.columns.find((column) => column.name === name);
  const changed = new Set<string>();
  for (let again = true; again; ) {
    again = false;
    for (const { from, to } of [...relationships, ...guesses]) {
      for (const [at, name] of from.columns.entries()) {
        const [column, personal] = [columnOf(from.table, name), columnOf(to.table, to.columns[at])?.personal];
        if (!column || column.personal || !personal || decisions.get(from.table)?.has(name)) continue;
        column.personal = personal;
        column.profile = countsOnly(column.profile);
        changed.add(from.table);
        again = true;
      }
    }
  }
  for (const table of [...changed].flatMap((name) => tables.get(name) ?? [])) {
    store.saveTable(
      table,
      store.valuesOf(table.table).filter(({ column }) => !columnOf(table.table, column)?.personal),
    );
  }
  if (changed.size > 0) store.purge();
  return changed.size > 0;
}
