import type { KnowledgeBase } from '@terno/knowledge';
import type { McpPlugin } from '@terno/mcp';
import type { MemoryStore } from '@terno/memory';
import type { PermissionMode, PermissionsPlugin, PersonalFiles } from '@terno/permissions';
import type { LLMClient, NoticeLevel, Plugin, Sandbox, SecretDetector } from '@terno/protocol';
import type { RoutineLibrary } from '@terno/routines';
import type { ConversationStore } from '@terno/store';
import type { Config } from '../config/load-config.js';
import type { Check } from '../doctor.js';
import type { CreateAgentOptions } from '../options.js';
import type { CommandSource } from '../session/command.js';
import type { Models } from './model.js';
import type { SavedGrants } from './saved-grants.js';
import type { OwnShell } from './shell.js';

/** The live parts of an assembled agent. One that is switched off is absent. */
export interface Features {
  /** The conversations whose front end answers approvals, in an agent with no `approve`. */
  attended?: Set<string>;
  conversations?: ConversationStore;
  /** What was allowed for this project, for good. */
  grants?: SavedGrants;
  /** Lists, reads or stops a user's commands that were left running, as the `job` tool does. */
  jobs?(input: { id?: number; stop?: boolean }, user?: string): Promise<string>;
  knowledge?: KnowledgeBase;
  mcp?: McpPlugin;
  memory?: MemoryStore;
  /** Absent with a client of your own. */
  models?: Models;
  permissions?: PermissionsPlugin;
  /** The mode that follows plan mode. */
  plan?: { endsIn: PermissionMode };
  shell?: OwnShell;
  routines?: RoutineLibrary;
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
  /** A feature adds those that the permissions are to guard. */
  readonly personalFiles: PersonalFiles[];
  notice(message: string, level?: NoticeLevel): void;
  /** Runs after the agent has closed, last first, and also when assembly fails. */
  onClose(close: () => unknown): void;
}

/** All that one ability adds to an agent, to `terno doctor` and to a session. It is listed in `all.ts`. */
export interface Feature extends CommandSource {
  /** The subject of its findings. */
  readonly name: string;
  /** Gives no plugins when it is switched off. It imports its package itself, and only when on. */
  setup?(assembly: Assembly): Promise<Plugin[]>;
  readonly check?: Check;
}
