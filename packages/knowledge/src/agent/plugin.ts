import { resolve } from 'node:path';
import { defineTool, type Plugin } from '@terno/protocol';
import { exportTools, guardExports } from './exports.js';
import { instructionsFor } from './instructions.js';
import { type KnowledgeToolOptions, knowledgeTools, requireKnowledgeBase } from './tools.js';
import { updateKnowledgeTool } from './update-knowledge.js';

export interface KnowledgePluginOptions extends KnowledgeToolOptions {
  /** A folder of its own for files with real values, which the agent may not read. Adds `export_result` and `draw_chart`. */
  exportDir?: string;
  /** Adds `update_knowledge`, which writes to the knowledge base. Set it when a gate asks first. */
  learn?: boolean;
  /** Whether your interface shows each query's table, so that the model need not retype it. */
  resultsShown?: boolean;
}

/** Gives an agent the database tools, and an analyst's instructions. The knowledge base stays yours to close. */
export function knowledge(options: KnowledgePluginOptions): Plugin {
  requireKnowledgeBase(options);
  const { kb, learn } = options;
  const exportDir = options.exportDir && resolve(options.exportDir);
  const tools = [
    ...knowledgeTools(options).map((tool) => defineTool({ ...tool, effect: 'none' })),
    ...(exportDir ? exportTools(kb, exportDir) : []),
    ...(learn ? [updateKnowledgeTool(kb)] : []),
  ];
  const hooks = exportDir && kb.masksPersonalData ? guardExports(exportDir) : undefined;
  return { name: 'knowledge', setup: () => ({ tools, hooks, instructions: instructionsFor(options) }) };
}
