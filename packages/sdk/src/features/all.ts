import { codingFeature } from './coding.js';
import type { Feature } from './feature.js';
import { mcpFeature } from './mcp.js';
import { memoryFeature } from './memory.js';
import { permissionsFeature } from './permissions.js';

/** In order of assembly. Permissions come last, so that secrets are masked after every other hook. */
export const FEATURES: readonly Feature[] = [codingFeature, mcpFeature, memoryFeature, permissionsFeature];
