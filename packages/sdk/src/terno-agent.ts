import { Agent, type AgentOptions } from '@terno/core';
import type { LLMClient } from '@terno/protocol';
import type { UndoResult } from '@terno/tools';
import type { Config } from './config/load-config.js';
import { undoDirOf } from './features/conversations.js';
import type { Assembly, Features } from './features/feature.js';

/** An `Agent` that knows what it was assembled from. Get one from `createAgent`. */
export class TernoAgent extends Agent {
  readonly config: Config;
  readonly llm: LLMClient;
  readonly features: Readonly<Features>;
  readonly #release: () => Promise<void>;
  #closing: Promise<void> | undefined;

  constructor(options: AgentOptions, assembly: Assembly, release: () => Promise<void>) {
    super(options);
    this.config = assembly.config;
    this.llm = assembly.llm;
    this.features = assembly.features;
    this.#release = release;
  }

  /** Takes back what the file tools changed in a conversation's last turn. Throws `undo_conflict` rather than lose a later edit. */
  async undo(conversationId: string, options: { skipConflicts?: boolean } = {}): Promise<UndoResult> {
    const { undoLastTurn } = await import('@terno/tools');
    return undoLastTurn({ ...options, undoDir: undoDirOf(this.config), conversationId });
  }

  /** Also closes all that `createAgent` opened. */
  override close(): Promise<void> {
    this.#closing ??= super.close().finally(this.#release);
    return this.#closing;
  }
}
