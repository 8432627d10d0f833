export { type BrowserPluginOptions, browser } from './agent/plugin.js';
export { type RepairSuggestion, type SuggestRepairOptions, suggestRepair } from './agent/repair.js';
export type { LaunchOptions } from './browser/launch.js';
export { type BrowserSecret, browserSecretsIn } from './session/secrets.js';
