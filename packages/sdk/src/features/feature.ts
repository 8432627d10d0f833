import type { KnowledgeBase } from '@terno/knowledge';
import type { McpPlugin } from '@terno/mcp';
import type { MemoryStore } from '@terno/memory';
import type { PermissionsPlugin } from '@terno/permissions';
import type { LLMClient, NoticeLevel, Plugin, Sandbox, SecretDetector } from '@terno/protocol';
import type { ConversationStore } from '@terno/store';
import type { Config } from '../config/load-config.js';
import type { CreateAgentOptions } from '../options.js';

/** The live parts of an assembled agent. One that is switched off is absent. */
export interface Features {
  conversations?: ConversationStore;
  knowledge?: KnowledgeBase;
  mcp?: McpPlugin;
  memory?: MemoryStore;
  permissions?: PermissionsPlugin;
  sandbox?: Sandbox;
}

/** What a feature is built from. */
export interface Assembly {
  readonly config: Config;
  readonly options: CreateAgentOptions;
  readonly llm: LLMClient;
  readonly secrets: SecretDetector;
  /** Those of earlier features are there; a feature adds its own. */
  readonly features: Features;
  notice(message: string, level?: NoticeLevel): void;
  /** Runs after the agent has closed, last first, and also when assembly fails. */
  onClose(close: () => unknown): void;
}

/** Gives no plugins when it is switched off. It imports its package itself, and only when on. */
export type Feature = (assembly: Assembly) => Promise<Plugin[]>;
