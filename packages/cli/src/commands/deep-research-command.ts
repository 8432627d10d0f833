import type { Command } from 'commander';
import type { Dispatch } from '../program.js';
import type { ResearchFlags } from './deep-research.js';

const repeated = (next: string, all: string[] = []): string[] => [...all, next];

export function addDeepResearchCommand(program: Command, run: Dispatch): void {
  const research = program
    .command('deep_research')
    .alias('deep-research')
    .description('study the database, and write what it means to .terno/knowledge')
    .option('--document <path-or-url>', 'text, Markdown or HTML about the organisation; may be repeated', repeated)
    .option(
      '--query-log <path>',
      'queries to learn from: .sql files, a folder, a dbt manifest or pg_stat_statements; may be repeated',
      repeated,
    )
    .option('--include <pattern>', 'research only this schema or table, with * for any text; may be repeated', repeated)
    .option('--exclude <pattern>', 'leave this schema or table out; may be repeated', repeated)
    .option('--no-llm', 'crawl, infer joins and report, with no model')
    .option('--no-questions', 'ask nothing, even at a terminal')
    .action((flags: ResearchFlags) =>
      run(async (context) => (await import('./deep-research.js')).deepResearch(context, flags)),
    );
  research
    .command('serve')
    .description('serve the database tools over MCP, on standard input and output')
    .action(() => run(async (context) => (await import('./deep-research.js')).serveKnowledge(context)));
}
