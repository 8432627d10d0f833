import type { AgentOptions } from '@terno/core';
import type { Embedder, LLMClient, Prompter, Sandbox } from '@terno/protocol';
import type { ConversationStore } from '@terno/store';
import type { Config, LoadConfigOptions } from './config/load-config.js';
import type { FallbackModel } from './config/model-values.js';
import type { BrowserFeatureOptions } from './features/browser.js';
import type { KnowledgeFeatureOptions } from './features/knowledge.js';
import type { McpFeatureOptions } from './features/mcp.js';
import type { MemoryFeatureOptions } from './features/memory.js';
import type { PermissionsFeatureOptions } from './features/permissions.js';
import type { RoutinesFeatureOptions } from './features/routines.js';
import type { SandboxFeatureOptions } from './features/sandbox-selection.js';
import type { SkillsFeatureOptions } from './features/skills.js';
import type { ModelOptions } from './model.js';

/** Settings that a feature's own option covers, and so are not options of `createAgent` twice. */
type FeatureSetting = `${'browser' | 'sandbox' | 'mcp' | 'skill' | 'memory' | 'knowledge'}${string}`;

export interface CreateAgentOptions<Context = unknown>
  extends Omit<LoadConfigOptions, FeatureSetting | 'fallback'>,
    Omit<AgentOptions<Context>, 'llm' | 'embedder' | 'fallback'>,
    Pick<ModelOptions, 'onProgress'> {
  /** From `loadConfig`. It replaces the settings among these options, and the reading of the environment. */
  config?: Config;
  /** Your own client, in place of the configured one. It stays yours to close. */
  llm?: LLMClient;
  /** The models that take over when one stays down: your own clients, or as the setting names them. */
  fallback?: readonly (LLMClient | string | FallbackModel)[];
  /** Where conversations are saved; yours stays yours to close. `false` also ends undo. Default: `.terno/conversations`. */
  conversations?: false | ConversationStore;
  /** `false` leaves out the file, shell, web and task tools, and what is read from the project for them. Default: true. */
  coding?: boolean;
  /** Answers `ask_user`, which is hidden without one. */
  prompter?: Prompter;
  /** By default a tool with effects goes to `approve`, and is denied if there is none. */
  permissions?: PermissionsFeatureOptions;
  /** A name, options, a sandbox of your own, which stays yours to close, or a function that makes one for each user. */
  sandbox?: false | string | SandboxFeatureOptions | Sandbox | ((user?: string) => Sandbox | Promise<Sandbox>);
  /** A web browser, and the workflows saved from it. Off unless given, or `TERNO_BROWSER` is true. */
  browser?: boolean | BrowserFeatureOptions;
  mcp?: false | McpFeatureOptions;
  /** `run_script`, and jobs that are saved to run again with no model. */
  routines?: false | RoutinesFeatureOptions;
  skills?: false | SkillsFeatureOptions;
  memory?: false | MemoryFeatureOptions;
  /** The database tools, which are on when `databaseUrl` is set. */
  knowledge?: false | KnowledgeFeatureOptions;
  /** For memory, knowledge and tool search, in place of the configured one; `false` searches by keywords. It stays yours to close. */
  embedder?: Embedder | false;
}
