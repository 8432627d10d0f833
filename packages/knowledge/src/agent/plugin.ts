import { defineTool, type Plugin } from '@terno/protocol';
import { instructionsFor, type KnowledgeToolOptions, knowledgeTools, requireKnowledgeBase } from './tools.js';

/** Gives an agent `search_knowledge`, `describe_table` and `run_sql`. The knowledge base stays yours to close. */
export function knowledge(options: KnowledgeToolOptions): Plugin {
  requireKnowledgeBase(options);
  const tools = knowledgeTools(options).map((tool) => defineTool({ ...tool, effect: 'none' }));
  return { name: 'knowledge', setup: () => ({ tools, instructions: instructionsFor(options.kb) }) };
}
