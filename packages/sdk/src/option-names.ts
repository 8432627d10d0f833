import { nearestName } from '@terno/internal/messages/nearest-name';
import { TernoError } from '@terno/protocol';
import { SETTING_NAMES, type SettingName } from './config/settings.js';
import type { CreateAgentOptions } from './options.js';

/** A record, so that the compiler notices a name that is missing. */
const OPTIONS: Record<Exclude<keyof CreateAgentOptions, SettingName>, true> = {
  approve: true,
  browser: true,
  coding: true,
  config: true,
  conversations: true,
  cwd: true,
  embedder: true,
  env: true,
  gateTimeoutMs: true,
  hooks: true,
  instructions: true,
  knowledge: true,
  llm: true,
  maxRepeatedFailures: true,
  maxRepeatedSteps: true,
  maxRetries: true,
  maxSubagentDepth: true,
  mcp: true,
  memory: true,
  onEvent: true,
  onNotice: true,
  onProgress: true,
  permissions: true,
  plugins: true,
  priceTable: true,
  prompter: true,
  routines: true,
  skills: true,
  subagents: true,
  tools: true,
  toolsOnDemand: true,
  trust: true,
  workdir: true,
};

/** Refuses a slip such as `baseUrl`: passed over, it would send the key and the conversation to the vendor. */
export function checkOptionNames(options: CreateAgentOptions): void {
  const known: string[] = [...Object.keys(OPTIONS), ...SETTING_NAMES];
  const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || known.includes(name)) continue;
    // Any short word is near some option.
    const meant = known.find((each) => plain(each) === plain(name)) ?? (name.length > 4 && nearestName(name, known));
    if (meant) throw new TernoError('configuration', `createAgent has no option ${name}. Did you mean ${meant}?`);
  }
}
