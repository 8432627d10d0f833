import { headOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { describeTable } from '../base/describe.js';
import type { KnowledgeBase } from '../knowledge-base.js';
import { runSqlTool, type SaveFile } from './run-sql.js';
import { searchKnowledge } from './search-text.js';
import { type KnowledgeTool, MAX_OUTPUT_LENGTH } from './tool.js';

export interface KnowledgeToolOptions {
  kb: KnowledgeBase;
  /** Puts a result where `run_python` can read it, and returns the path to use there. With it, `run_sql` has `save_as`. */
  saveFile?: SaveFile;
}

const typed = <Input>(tool: KnowledgeTool<Input>): KnowledgeTool<Input> => tool;

/** The tools that only read. */
export function knowledgeTools({ kb, saveFile }: KnowledgeToolOptions): KnowledgeTool[] {
  const search = typed({
    name: 'search_knowledge',
    description:
      'Finds the tables, columns, stored values (even misspelt), join paths, traps and verified queries for a question about the database. An empty question lists the tables.',
    input: z.object({
      question: z.string(),
      limit: z.number().int().min(1).max(20).optional().describe('How many tables. Default: 6.'),
    }),
    execute: async ({ question, limit = 6 }, { signal, user }) =>
      clip(await searchKnowledge(kb.forUser(user), question, limit, signal)),
  });
  const describe = typed({
    name: 'describe_table',
    description: "Gives a table's columns, with their meanings, value ranges and codes, and its joins and traps.",
    input: z.object({ table: z.string() }),
    execute: async ({ table }, { signal, user }) =>
      clip(describeTable(await kb.forUser(user).describe(table, { signal }))),
  });
  return [search, describe, runSqlTool(kb, saveFile)];
}

function clip(text: string): { content: string } {
  return {
    content: text.length > MAX_OUTPUT_LENGTH ? `${headOf(text, MAX_OUTPUT_LENGTH)}\n[The rest was left out.]` : text,
  };
}

export function requireKnowledgeBase(options: KnowledgeToolOptions): void {
  if (typeof options?.kb?.query !== 'function')
    throw new TernoError('configuration', 'Pass { kb }, where kb is `await openKnowledge(...)`.');
}
