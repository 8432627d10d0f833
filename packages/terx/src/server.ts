export type { LaunchOptions } from './browser/launch.js';
export { TerxServer, type TerxServerOptions } from './mcp/server.js';
