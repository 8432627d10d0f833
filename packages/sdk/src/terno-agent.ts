import { Agent, type AgentOptions } from '@terno/core';
import type { LLMClient } from '@terno/protocol';
import type { Config } from './config/load-config.js';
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

  /** Also closes all that `createAgent` opened. */
  override close(): Promise<void> {
    this.#closing ??= super.close().finally(this.#release);
    return this.#closing;
  }
}
