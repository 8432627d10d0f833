import { relative } from 'node:path';
import { totalTokens } from '@terno/internal/model/usage';
import { printable } from '@terno/internal/text';
import type { ResearchProgress, ResearchReport } from '@terno/knowledge';
import type { LLMClient } from '@terno/protocol';
import { createEmbedder, openProjectKnowledge, researchProject } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { print, printError, printJson } from '../output/print.js';

export interface ResearchFlags {
  document?: string[];
  queryLog?: string[];
  include?: string[];
  exclude?: string[];
  llm?: boolean;
  questions?: boolean;
}

const PROGRESS_EVERY_MS = 2000;

/** `terno deep_research`, and `/deep_research` in chat, where `model` stands in for the configured one. */
export async function deepResearch(
  context: CommandContext,
  flags: ResearchFlags = {},
  model?: LLMClient,
): Promise<number> {
  const report = await researchProject(await context.config(), {
    llm: flags.llm === false ? false : model,
    documents: [...(flags.document ?? []), ...(context.flags.attach ?? [])],
    queryLogs: flags.queryLog,
    include: flags.include,
    exclude: flags.exclude,
    prompter: flags.questions === false || context.flags.yes ? undefined : context.prompter,
    signal: context.signal,
    onProgress: progressPrinter(context),
  }).catch((error: unknown) => {
    if (context.signal.aborted) context.notice('What was finished is saved. Run it again to go on.');
    throw error;
  });
  for (const warning of report.warnings) context.notice(warning, 'warning');
  for (const { task, status, detail } of report.tasks) if (status === 'failed') printError(`${task}: ${detail}`);
  if (context.flags.json) printJson(report);
  else printSummary(report);
  return report.ok ? 0 : 1;
}

function progressPrinter(context: CommandContext): (progress: ResearchProgress) => void {
  let shownAt = 0;
  return (progress) => {
    const label = `${progress.phase}: ${progress.task}`;
    if (progress.status !== 'running') {
      const { status, detail } = progress;
      context.notice(status === 'failed' ? `${label}: failed` : `${label}: ${status} (${detail})`);
    } else if (progress.done === undefined) shownAt = Date.now();
    else if (Date.now() - shownAt >= PROGRESS_EVERY_MS) {
      shownAt = Date.now();
      context.notice(`${label}: ${progress.done} of ${progress.total}`);
    }
  };
}

function printSummary({ counts, usage, tasks, dir, reportPath }: ResearchReport): void {
  const shown = (path: string): string => printable(relative('.', path).startsWith('..') ? path : relative('.', path));
  const figures = {
    tables: counts.tables,
    joins: counts.relationships,
    'personal columns': counts.personalColumns,
    'verified examples': counts.examples,
  };
  print(
    `Found: ${Object.entries(figures)
      .map(([name, count]) => `${name} ${count.toLocaleString('en-US')}`)
      .join(', ')}`,
  );
  if (totalTokens(usage) > 0) print(`Used: ${totalTokens(usage).toLocaleString('en-US')} tokens`);
  const skipped = tasks.filter(({ status }) => status === 'skipped').map(({ task }) => task);
  if (skipped.length > 0) print(`Skipped: ${skipped.join(', ')}`);
  print(`Read: ${shown(reportPath)}`);
  print(`Correct: the Markdown in ${shown(dir)}`);
}

export async function serveKnowledge(context: CommandContext): Promise<number> {
  const config = await context.config();
  const embedder = await createEmbedder(config);
  try {
    const kb = await openProjectKnowledge(config, {
      embedder,
      onNotice: (message) => context.notice(message, 'warning'),
    });
    const server = await import('@terno/knowledge/server');
    context.notice('Serving search_knowledge, describe_table and run_sql over MCP, on standard input and output.');
    await server.serveKnowledge({ kb, signal: context.signal }).finally(() => kb.close());
    return 0;
  } finally {
    await embedder?.close?.();
  }
}
