export { parseMcpConfig } from './config/parse-config.js';
export type { McpOAuthConfig, McpRunnerConfig, McpServerConfig } from './config/server-config.js';
export { variablesIn } from './config/variables.js';
export { login, logout, type McpLoginOptions } from './login.js';
export type { McpServerState, McpServerStatus } from './managed-server.js';
export type { McpOptions } from './options.js';
export { inspectServers, type McpPlugin, mcp } from './plugin.js';
export type { McpPrompt } from './prompts.js';
