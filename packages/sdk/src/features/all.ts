import { attachmentsFeature } from './attachments.js';
import { browserFeature } from './browser.js';
import { codingFeature } from './coding.js';
import { conversationsFeature } from './conversations.js';
import type { Feature } from './feature.js';
import { knowledgeFeature } from './knowledge.js';
import { mcpFeature } from './mcp.js';
import { memoryFeature } from './memory.js';
import { permissionsFeature } from './permissions.js';
import { pythonFeature, sandboxFeature } from './sandbox.js';
import { skillsFeature } from './skills.js';
import { webSearchFeature } from './web-search.js';

/** In order of assembly. */
export const FEATURES: readonly Feature[] = [
  sandboxFeature,
  // Before the tools that use the sandbox, so that they find attached files in it.
  attachmentsFeature,
  // Before the others that have instructions, so that the prompt begins as an analyst's.
  knowledgeFeature,
  pythonFeature,
  codingFeature,
  webSearchFeature,
  skillsFeature,
  mcpFeature,
  browserFeature,
  memoryFeature,
  conversationsFeature,
  permissionsFeature,
];
