import { attachmentsFeature } from './attachments.js';
import { codingFeature } from './coding.js';
import { conversationsFeature } from './conversations.js';
import type { Feature } from './feature.js';
import { knowledgeFeature } from './knowledge.js';
import { mcpFeature } from './mcp.js';
import { memoryFeature } from './memory.js';
import { permissionsFeature } from './permissions.js';
import { sandboxFeature } from './sandbox.js';
import { skillsFeature } from './skills.js';
import { webSearchFeature } from './web-search.js';

/** In order of assembly. Permissions come last, so that secrets are masked after every other hook. */
export const FEATURES: readonly Feature[] = [
  sandboxFeature,
  codingFeature,
  attachmentsFeature,
  webSearchFeature,
  skillsFeature,
  mcpFeature,
  memoryFeature,
  knowledgeFeature,
  conversationsFeature,
  permissionsFeature,
];
