import { count, flag, oneOf, type Parser, pairs, path, paths, text } from './values.js';

export type Provider = 'anthropic' | 'openai' | 'openai-compatible' | 'local';

/** Each is an option of `loadConfig`, a key of `settings.json` and an environment variable. */
export interface Settings {
  provider: Provider;
  model?: string;
  apiKey?: string;
  baseURL?: string;
  contextWindow?: number;
  effort?: string;
  idleTimeoutMs?: number;
  maxIterations?: number;
  maxTokens?: number;
  allowPrivateNetwork: boolean;
  sandbox: string;
  /** Absent means the default order. */
  sandboxFallback?: string;
  sandboxOptions?: Record<string, string>;
  sandboxImage?: string;
  sandboxPersist: boolean;
  sandboxContainerName?: string;
  sandboxProject: boolean;
  sandboxBash: boolean;
  databaseUrl?: string;
  knowledgeDir?: string;
  maskPersonalData: boolean;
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
  /** Whether a project's file may set it with no trust. Anything that could run code, move data or loosen a guard may not. */
  harmless?: true | ((raw: string) => boolean);
  /** What an empty variable means. Otherwise it counts as unset. */
  empty?: Value;
}

const isolating = (raw: string): boolean => ['docker', 'bubblewrap', 'none', ''].includes(raw);
const off = (raw: string): boolean => /^(false|0|no|off)$/i.test(raw);
/** A file below the working folder: no server is contacted. */
const projectDatabase = (raw: string): boolean => /^(sqlite:\/\/\/)?(\.\/)?\w[\w-]*(\/\w[\w-]*)*\.\w+$/.test(raw);

export const DEFINITIONS: { [Name in SettingName]-?: Definition<NonNullable<Settings[Name]>> } = {
  provider: {
    variable: 'TERNO_LLM_PROVIDER',
    parse: oneOf('anthropic', 'openai', 'openai-compatible', 'local'),
    harmless: true,
  },
  model: { variable: 'TERNO_LLM_MODEL', parse: text, harmless: (raw) => !/\.gguf$/i.test(raw) },
  apiKey: { variable: 'TERNO_LLM_API_KEY', parse: text, secret: true, harmless: true },
  baseURL: { variable: 'TERNO_LLM_BASE_URL', parse: text },
  contextWindow: { variable: 'TERNO_LLM_CONTEXT_WINDOW', parse: count, harmless: true },
  effort: { variable: 'TERNO_LLM_EFFORT', parse: text, harmless: true },
  idleTimeoutMs: { variable: 'TERNO_LLM_IDLE_TIMEOUT_MS', parse: count, harmless: true },
  maxIterations: { variable: 'TERNO_MAX_ITERATIONS', parse: count, harmless: true },
  maxTokens: { variable: 'TERNO_MAX_TOKENS', parse: count, harmless: true },
  allowPrivateNetwork: { variable: 'TERNO_ALLOW_PRIVATE_NETWORK', parse: flag, default: false, harmless: off },
  sandbox: { variable: 'TERNO_SANDBOX', parse: text, default: 'docker', harmless: isolating },
  sandboxFallback: { variable: 'TERNO_SANDBOX_FALLBACK', parse: text, empty: 'none', harmless: isolating },
  sandboxOptions: { variable: 'TERNO_SANDBOX_OPTIONS', parse: pairs },
  sandboxImage: { variable: 'TERNO_SANDBOX_IMAGE', parse: text },
  sandboxPersist: { variable: 'TERNO_SANDBOX_PERSIST', parse: flag, default: false, harmless: off },
  sandboxContainerName: { variable: 'TERNO_SANDBOX_CONTAINER_NAME', parse: text },
  sandboxProject: { variable: 'TERNO_SANDBOX_PROJECT', parse: flag, default: false, harmless: off },
  sandboxBash: { variable: 'TERNO_SANDBOX_BASH', parse: flag, default: false, harmless: (raw) => !off(raw) },
  databaseUrl: { variable: 'TERNO_DATABASE_URL', parse: text, harmless: projectDatabase },
  knowledgeDir: { variable: 'TERNO_KNOWLEDGE_DIR', parse: path },
  maskPersonalData: { variable: 'TERNO_MASK_PERSONAL_DATA', parse: flag, default: true, harmless: (raw) => !off(raw) },
  browserEnabled: { variable: 'TERNO_BROWSER', parse: flag, default: false, harmless: off },
  browserHeaded: { variable: 'TERNO_BROWSER_HEADED', parse: flag, default: false, harmless: true },
  browserProfile: { variable: 'TERNO_BROWSER_PROFILE', parse: path },
  mcpEnabled: { variable: 'TERNO_MCP_ENABLED', parse: flag, default: true, harmless: true },
  mcpConfig: { variable: 'TERNO_MCP_CONFIG', parse: path },
  searxngUrl: { variable: 'TERNO_SEARXNG_URL', parse: text },
  braveApiKey: { variable: 'TERNO_BRAVE_API_KEY', parse: text, secret: true, harmless: true },
  skillsEnabled: { variable: 'TERNO_SKILLS_ENABLED', parse: flag, default: true, harmless: true },
  skillPaths: { variable: 'TERNO_SKILL_PATHS', parse: paths },
  memoryEnabled: { variable: 'TERNO_MEMORY_ENABLED', parse: flag, default: true, harmless: true },
  memoryHome: { variable: 'TERNO_MEMORY_HOME', parse: path },
  memoryTopK: { variable: 'TERNO_MEMORY_TOP_K', parse: count, default: 5, harmless: true },
  memoryModel: { variable: 'TERNO_MEMORY_MODEL', parse: text, harmless: (raw) => !/\.gguf$/i.test(raw) },
  memoryExtract: { variable: 'TERNO_MEMORY_EXTRACT', parse: flag, harmless: true },
  embeddingProvider: {
    variable: 'TERNO_EMBEDDING_PROVIDER',
    parse: oneOf('openai', 'local', 'none'),
    harmless: (raw) => raw === 'none',
  },
  embeddingBaseURL: { variable: 'TERNO_EMBEDDING_BASE_URL', parse: text },
  embeddingModel: { variable: 'TERNO_EMBEDDING_MODEL', parse: text, harmless: true },
  embeddingApiKey: { variable: 'TERNO_EMBEDDING_API_KEY', parse: text, secret: true, harmless: true },
};

export const SETTING_NAMES = Object.keys(DEFINITIONS) as SettingName[];

/** The vendors' own variables. Each stands in for a setting when its provider is the one in use. */
export const VENDOR_VARIABLES: Partial<Record<Provider, { apiKey: string; baseURL: string }>> = {
  anthropic: { apiKey: 'ANTHROPIC_API_KEY', baseURL: 'ANTHROPIC_BASE_URL' },
  openai: { apiKey: 'OPENAI_API_KEY', baseURL: 'OPENAI_BASE_URL' },
};
