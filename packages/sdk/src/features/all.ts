import { attachmentsFeature } from './attachments.js';
import { browserFeature } from './browser.js';
import { codingFeature } from './coding.js';
import { contextFeature } from './context.js';
import { conversationsFeature } from './conversations.js';
import { extensionsFeature } from './extensions.js';
import type { Feature } from './feature.js';
import { knowledgeFeature } from './knowledge.js';
import { mcpFeature } from './mcp.js';
import { memoryFeature } from './memory.js';
import { modelFeature } from './model.js';
import { autoFeature, permissionsFeature } from './permissions.js';
import { planFeature } from './plan.js';
import { questionsFeature } from './questions.js';
import { routinesFeature } from './routines.js';
import { pythonFeature, sandboxFeature } from './sandbox.js';
import { shellFeature } from './shell.js';
import { skillsFeature } from './skills.js';
import { undoFeature } from './undo.js';
import { webSearchFeature } from './web-search.js';

/** In order of assembly, which is also that of findings and commands. */
export const FEATURES: readonly Feature[] = [
  modelFeature,
  contextFeature,
  sandboxFeature,
  // Before the tools that use the sandbox, so that they find attached files in it.
  attachmentsFeature,
  // Before the others that have instructions, so that the prompt begins as an analyst's.
  knowledgeFeature,
  pythonFeature,
  codingFeature,
  questionsFeature,
  webSearchFeature,
  skillsFeature,
  // Before permissions, so that a hook is asked first.
  extensionsFeature,
  mcpFeature,
  browserFeature,
  routinesFeature,
  memoryFeature,
  conversationsFeature,
  undoFeature,
  shellFeature,
  permissionsFeature,
  autoFeature,
  planFeature,
];
