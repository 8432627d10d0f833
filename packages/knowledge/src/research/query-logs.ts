import { resolve } from 'node:path';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Catalog, TableSchema } from '../engines/dialect.js';
import { tableId } from '../engines/sql-text.js';
import { Learner } from '../usage/learner.js';
import { entriesIn, SERVER_LOG, serverEntries } from '../usage/sources.js';
import { type Outcome, plural, type Run } from './run.js';

const VIEWS = 'views';

/** Learns from the views and the given logs. What a log taught stays until that log is given again. */
export async function readQueryLogs(run: Run, catalog: Catalog, chosen: readonly TableSchema[]): Promise<Outcome> {
  const { options, store, dialect } = run;
  const logs = [...new Set([options.queryLogs ?? []].flat())];
  const views = chosen.flatMap((view) =>
    view.definition ? { sql: view.definition, title: `The view ${tableId(view, catalog.defaultSchema)}` } : [],
  );
  const before = store.read('queries') ?? {};
  const { [VIEWS]: _views, ...learned } = before;
  const failures: string[] = [];
  const details: string[] = [];
  if (views.length + logs.length > 0) {
    const learner = await Learner.create(catalog, dialect.syntax);
    if (views.length > 0) {
      learned[VIEWS] = (await learner.learn(views)).queries;
      details.push(plural(views.length, 'view'));
    }
    for (const log of logs) {
      const source = log === SERVER_LOG ? log : resolve(options.workdir ?? '.', log);
      try {
        const entries =
          log === SERVER_LOG ? await serverEntries(dialect, run.limits) : entriesIn(source, options.signal);
        const { queries, statements, understood } = await learner.learn(entries);
        if (understood === 0)
          throw new Error(
            statements === 0
              ? 'it holds no SQL'
              : `none of its ${plural(statements, 'statement')} is a query on a table of ${dialect.name}`,
          );
        learned[source] = queries;
        details.push(`${understood} of ${plural(statements, 'statement')} in ${log}`);
      } catch (error) {
        if (options.signal?.aborted) throw error;
        failures.push(`Can't learn from the query log ${log}: ${messageOf(error).replace(/\.$/, '')}.`);
      }
    }
  }
  // Nothing is kept of a table that is left out.
  const names = new Set(chosen.map((table) => tableId(table, catalog.defaultSchema)));
  const kept = Object.entries(learned).map(
    ([source, queries]) => [source, queries.filter(({ tables }) => tables.every((name) => names.has(name)))] as const,
  );
  const after = Object.fromEntries(kept.sort(([a], [b]) => a.localeCompare(b)));
  store.write('queries', after);
  if (failures.length > 0) throw new TernoError('invalid_input', failures.join(' '));
  const status = JSON.stringify(before) === JSON.stringify(after) ? 'unchanged' : 'done';
  return {
    status,
    detail: details.join(', ') || (kept.length > 0 ? 'no new log was given' : 'there are no views or logs'),
  };
}
