import type { JsonObject, Price, ToolChoice } from '@terno/protocol';
import {
  decimal,
  dollars,
  type FallbackModel,
  fallbackModels,
  headers,
  jsonObject,
  type Provider,
  prices,
  provider,
  toolChoice,
} from './model-values.js';
import { count, flag, oneOf, type Parser, pairs, path, paths, text } from './values.js';

/** Each is an option of `loadConfig`, a key of `settings.json` and an environment variable. */
export interface Settings {
  provider: Provider;
  model?: string;
  apiKey?: string;
  baseURL?: string;
  contextWindow?: number;
  maxOutputTokens?: number;
  effort?: string;
  temperature?: number;
  topP?: number;
  extraBody?: JsonObject;
  headers?: Record<string, string>;
  toolChoice?: ToolChoice;
  fallback?: readonly FallbackModel[];
  prices?: Readonly<Record<string, Price>>;
  maxCostUsd?: number;
  idleTimeoutMs?: number;
  maxIterations?: number;
  maxTokens?: number;
  /** Absent means `no-effects`, or `fail` for a store of your own. */
  onStorageError?: 'fail' | 'no-effects' | 'warn';
  allowPrivateNetwork: boolean;
  sandbox: string;
  /** Absent means the default order. */
  sandboxFallback?: string;
  sandboxOptions?: Record<string, string>;
  sandboxImage?: string;
  sandboxPersist: boolean;
  sandboxContainerName?: string;
  /** Absent means on, where that exposes nothing that the file tools keep back. */
  sandboxProject?: boolean;
  sandboxBash: boolean;
  databaseUrl?: string;
  knowledgeDir?: string;
  maskPersonalData: boolean;
  /** Whether the chat rings the terminal's bell when it waits. */
  bell: boolean;
  browserEnabled: boolean;
  browserHeaded: boolean;
  browserProfile?: string;
  mcpEnabled: boolean;
  mcpConfig?: string;
  searxngUrl?: string;
  braveApiKey?: string;
  skillsEnabled: boolean;
  skillPaths?: string[];
  memoryEnabled: boolean;
  memoryHome?: string;
  memoryTopK: number;
  memoryModel?: string;
  /** Absent means on, except with the embedded model. */
  memoryExtract?: boolean;
  /** Absent means whichever the keys point to. */
  embeddingProvider?: 'openai' | 'local' | 'none';
  embeddingBaseURL?: string;
  embeddingModel?: string;
  embeddingApiKey?: string;
}

export type SettingName = keyof Settings;

export interface Definition<Value> {
  variable: string;
  parse: Parser<Value>;
  default?: Value;
  secret?: true;
  /** Whether a project's file may set this value with no trust, given the user's `own`: only if it tightens. */
  harmless?(value: Value, own: Value | undefined): boolean;
  /** What an empty variable means. Otherwise it counts as unset. */
  empty?: Value;
}

const off = (value: boolean): boolean => !value;
const on = (value: boolean): boolean => value;
/** `unset` is the limit that holds when nobody has set one. */
const lower =
  (unset = Number.POSITIVE_INFINITY) =>
  (value: number, own = unset): boolean =>
    value <= own;
/** A sandbox of the user's own, such as a virtual machine, may be stronger than ours. */
const isolating = (value: string, own = 'local'): boolean =>
  /^none$/i.test(value) || (/^(docker|bubblewrap)$/i.test(value) && /^(docker|bubblewrap|local)$/i.test(own));
/** A file in the project, where the user has no database: no server is contacted. */
const projectDatabase = (value: string, own: string | undefined): boolean =>
  own === undefined && /^(sqlite:\/\/\/)?(\.\/)?\w[\w-]*(\/\w[\w-]*)*\.\w+$/.test(value);

export const DEFINITIONS: { [Name in SettingName]-?: Definition<NonNullable<Settings[Name]>> } = {
  provider: { variable: 'TERNO_LLM_PROVIDER', parse: provider },
  model: { variable: 'TERNO_LLM_MODEL', parse: text },
  apiKey: { variable: 'TERNO_LLM_API_KEY', parse: text, secret: true },
  baseURL: { variable: 'TERNO_LLM_BASE_URL', parse: text },
  contextWindow: { variable: 'TERNO_LLM_CONTEXT_WINDOW', parse: count },
  effort: { variable: 'TERNO_LLM_EFFORT', parse: text },
  maxOutputTokens: { variable: 'TERNO_LLM_MAX_OUTPUT_TOKENS', parse: count, harmless: lower(32_000) },
  temperature: { variable: 'TERNO_LLM_TEMPERATURE', parse: decimal(2) },
  topP: { variable: 'TERNO_LLM_TOP_P', parse: decimal(1) },
  extraBody: { variable: 'TERNO_LLM_EXTRA_BODY', parse: jsonObject },
  headers: { variable: 'TERNO_LLM_HEADERS', parse: headers, secret: true },
  toolChoice: { variable: 'TERNO_LLM_TOOL_CHOICE', parse: toolChoice },
  fallback: { variable: 'TERNO_LLM_FALLBACK', parse: fallbackModels },
  prices: { variable: 'TERNO_PRICES', parse: prices },
  maxCostUsd: { variable: 'TERNO_MAX_COST_USD', parse: dollars, harmless: lower() },
  idleTimeoutMs: { variable: 'TERNO_LLM_IDLE_TIMEOUT_MS', parse: count },
  maxIterations: { variable: 'TERNO_MAX_ITERATIONS', parse: count, harmless: lower(200) },
  maxTokens: { variable: 'TERNO_MAX_TOKENS', parse: count, harmless: lower() },
  onStorageError: {
    variable: 'TERNO_ON_STORAGE_ERROR',
    parse: oneOf('fail', 'no-effects', 'warn'),
    harmless: (value) => value === 'fail',
  },
  allowPrivateNetwork: { variable: 'TERNO_ALLOW_PRIVATE_NETWORK', parse: flag, default: false, harmless: off },
  sandbox: { variable: 'TERNO_SANDBOX', parse: text, default: 'docker', harmless: isolating },
  sandboxFallback: { variable: 'TERNO_SANDBOX_FALLBACK', parse: text, empty: 'none', harmless: isolating },
  sandboxOptions: { variable: 'TERNO_SANDBOX_OPTIONS', parse: pairs },
  sandboxImage: { variable: 'TERNO_SANDBOX_IMAGE', parse: text },
  sandboxPersist: { variable: 'TERNO_SANDBOX_PERSIST', parse: flag, default: false, harmless: off },
  sandboxContainerName: { variable: 'TERNO_SANDBOX_CONTAINER_NAME', parse: text },
  sandboxProject: { variable: 'TERNO_SANDBOX_PROJECT', parse: flag, harmless: off },
  sandboxBash: { variable: 'TERNO_SANDBOX_BASH', parse: flag, default: false, harmless: on },
  databaseUrl: { variable: 'TERNO_DATABASE_URL', parse: text, harmless: projectDatabase },
  knowledgeDir: { variable: 'TERNO_KNOWLEDGE_DIR', parse: path },
  maskPersonalData: { variable: 'TERNO_MASK_PERSONAL_DATA', parse: flag, default: true, harmless: on },
  bell: { variable: 'TERNO_BELL', parse: flag, default: true, harmless: () => true },
  browserEnabled: { variable: 'TERNO_BROWSER', parse: flag, default: false, harmless: off },
  browserHeaded: { variable: 'TERNO_BROWSER_HEADED', parse: flag, default: false, harmless: on },
  browserProfile: { variable: 'TERNO_BROWSER_PROFILE', parse: path },
  mcpEnabled: { variable: 'TERNO_MCP_ENABLED', parse: flag, default: true, harmless: off },
  mcpConfig: { variable: 'TERNO_MCP_CONFIG', parse: path },
  searxngUrl: { variable: 'TERNO_SEARXNG_URL', parse: text },
  braveApiKey: { variable: 'TERNO_BRAVE_API_KEY', parse: text, secret: true },
  skillsEnabled: { variable: 'TERNO_SKILLS_ENABLED', parse: flag, default: true, harmless: off },
  skillPaths: { variable: 'TERNO_SKILL_PATHS', parse: paths },
  memoryEnabled: { variable: 'TERNO_MEMORY_ENABLED', parse: flag, default: true, harmless: off },
  memoryHome: { variable: 'TERNO_MEMORY_HOME', parse: path },
  memoryTopK: { variable: 'TERNO_MEMORY_TOP_K', parse: count, default: 5, harmless: lower() },
  memoryModel: { variable: 'TERNO_MEMORY_MODEL', parse: text },
  memoryExtract: { variable: 'TERNO_MEMORY_EXTRACT', parse: flag, harmless: off },
  embeddingProvider: {
    variable: 'TERNO_EMBEDDING_PROVIDER',
    parse: oneOf('openai', 'local', 'none'),
    harmless: (value) => value === 'none',
  },
  embeddingBaseURL: { variable: 'TERNO_EMBEDDING_BASE_URL', parse: text },
  embeddingModel: { variable: 'TERNO_EMBEDDING_MODEL', parse: text },
  embeddingApiKey: { variable: 'TERNO_EMBEDDING_API_KEY', parse: text, secret: true },
};

export const SETTING_NAMES = Object.keys(DEFINITIONS) as SettingName[];

/** The vendors' own variables. Each stands in for a setting when its provider is the one in use. */
export const VENDOR_VARIABLES: Partial<Record<Provider, { apiKey: string; baseURL: string }>> = {
  anthropic: { apiKey: 'ANTHROPIC_API_KEY', baseURL: 'ANTHROPIC_BASE_URL' },
  openai: { apiKey: 'OPENAI_API_KEY', baseURL: 'OPENAI_BASE_URL' },
};
