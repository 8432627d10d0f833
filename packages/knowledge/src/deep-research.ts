import { throwIfAborted } from '@terno/internal/abort';
import { emptyUsage } from '@terno/internal/model/usage';
import { Folder } from './base/folder.js';
import { createStore, requireSameDatabase } from './base/open.js';
import type { KnowledgeStore } from './base/store.js';
import { refuseUnmaskingElsewhere } from './base/unmasking.js';
import type { Catalog, Dialect, TableSchema } from './engines/dialect.js';
import { dialectFor } from './engines/open-dialect.js';
import { limitOf } from './limits.js';
import { Researcher } from './model/researcher.js';
import { annotate, review } from './research/annotation.js';
import { distil, interview } from './research/context.js';
import { inferJoins } from './research/joins.js';
import type { ResearchOptions, ResearchReport } from './research/options.js';
import { readQueryLogs } from './research/query-logs.js';
import { maskReferences } from './research/references.js';
import { embed, writeFiles } from './research/results.js';
import { checkRules } from './research/rules.js';
import { Run } from './research/run.js';
import { profileTables } from './research/schema.js';
import { chooseTables } from './research/scope.js';
import { checkClaims, verifyExamples } from './research/validation.js';
import { OWN_QUERY } from './usage/statements.js';

/**
 * Studies a database, which it never changes, and writes its knowledge base. A second run redoes only what changed.
 * Throws when the database or the folder can't be opened, and on an abort. Any other failure is in the report.
 */
export async function deepResearch(options: ResearchOptions): Promise<ResearchReport> {
  const { llm, signal, onUsage } = options;
  const timeoutMs = limitOf('timeoutMs', options.timeoutMs, 30_000);
  const concurrency = limitOf('concurrency', options.concurrency, 4, 64);
  const maxTokens = limitOf('maxTokens', options.maxTokens, 1_000_000);
  const idleTimeoutMs = limitOf('idleTimeoutMs', options.idleTimeoutMs, 180_000);
  throwIfAborted(signal);
  const folder = new Folder(options);
  const dialect = await dialectFor(options);
  let store: KnowledgeStore | undefined;
  try {
    const catalog = await dialect.readCatalog({ signal });
    store = await createStore(folder);
    await requireSameDatabase(store, folder, dialect, async () => catalog);
    refuseUnmaskingElsewhere(store, folder, dialect);
    const model = llm && new Researcher(llm, { maxTokens, idleTimeoutMs, signal, onUsage });
    const run = new Run({ ...options, timeoutMs, concurrency }, signed(dialect), folder, store, model);
    for (const note of dialect.notes ?? []) run.warnings.add(note);
    // Reading the Markdown first refuses a damaged or newer file before any is written.
    run.contents();
    await runPhases(run, catalog, await chooseTables(run, catalog));
    return reportOf(run);
  } finally {
    store?.close();
    await dialect.close();
  }
}

function signed(dialect: Dialect): Dialect {
  return { ...dialect, query: (sql, limits) => dialect.query(`${sql} ${OWN_QUERY}`, limits) };
}

async function runPhases(run: Run, catalog: Catalog, chosen: TableSchema[]): Promise<void> {
  const allowShare = (share: number): void => {
    if (run.model) run.model.share = share;
  };
  const described: string[] = [];
  allowShare(0.8);
  await run.task('context', 'interview', () => interview(run));
  await run.task('context', 'brief and glossary', () => distil(run));
  await run.task('crawl', 'profiles', () => profileTables(run, catalog, chosen));
  await run.task('crawl', 'query logs', () => readQueryLogs(run, catalog, chosen));
  await run.task('crawl', 'joins', async () => {
    const outcome = await inferJoins(run);
    // Views may show the columns that were just marked.
    if (maskReferences(run) && chosen.some(({ definition }) => definition)) await profileTables(run, catalog, chosen);
    return outcome;
  });
  await run.task('crawl', 'rules', () => checkRules(run));
  await run.task('annotation', 'descriptions', () => annotate(run, described));
  await run.task('annotation', 'review', () => review(run, described));
  allowShare(1);
  await run.task('validation', 'claims', () => checkClaims(run));
  await run.task('validation', 'examples', () => verifyExamples(run));
  await run.task('results', 'vectors', () => embed(run));
  await run.task('results', 'files', () => writeFiles(run, catalog));
}

function reportOf(run: Run): ResearchReport {
  const { tables, relationships, examples } = run.contents();
  const personalColumns = [...tables.values()].flatMap(({ columns }) =>
    columns.filter(({ personal }) => personal),
  ).length;
  return {
    ok: run.tasks.every(({ status }) => status !== 'failed'),
    tasks: run.tasks,
    warnings: [...run.warnings],
    counts: { tables: tables.size, relationships: relationships.length, personalColumns, examples: examples.length },
    usage: run.model?.usage ?? emptyUsage(),
    dir: run.folder.path,
    reportPath: run.folder.reportPath,
  };
}
