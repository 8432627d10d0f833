import { Agent, type AgentOptions, type CallOptions, type Conversation } from '@terno/core';
import { emptyUsage, sumUsage } from '@terno/internal/model/usage';
import type { ResearchReport } from '@terno/knowledge';
import { type JsonObject, type LLMClient, TernoError, type Usage } from '@terno/protocol';
import type { RoutineResult } from '@terno/routines';
import type { RoutineBatchOptions, RoutineBatchResult } from '@terno/routines/manage';
import type { AsUser } from '@terno/store';
import type { UndoOptions, UndoResult } from '@terno/tools';
import type { Config } from './config/load-config.js';
import { privateFolder } from './config/project.js';
import type { Assembly, Features } from './features/feature.js';
import { type ProjectResearchOptions, researchFor } from './features/knowledge.js';
import { type ReopenOptions, savedState } from './reopen.js';
import type { Session, SessionOptions } from './session/session.js';

/** An `Agent` that knows what it was assembled from. Get one from `createAgent`. */
export class TernoAgent<Context = unknown> extends Agent<Context> {
  readonly config: Config;
  readonly llm: LLMClient;
  readonly features: Readonly<Features>;
  readonly #release: () => Promise<void>;
  readonly #assembly: Assembly;
  #researchUsage = emptyUsage();
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(options: AgentOptions<Context>, assembly: Assembly, release: () => Promise<void>) {
    super(options);
    this.config = assembly.config;
    this.llm = assembly.llm;
    this.features = assembly.features;
    this.#release = release;
    this.#assembly = assembly;
  }

  override get usage(): Usage {
    return sumUsage(super.usage, this.#researchUsage);
  }

  /** Studies the database, and writes the knowledge base that this agent's tools then read. `close` aborts it. */
  async deepResearch(options: ProjectResearchOptions = {}): Promise<ResearchReport> {
    if (this.#closing) throw new TernoError('closed', 'The agent was closed. Create another.');
    const onUsage = (usage: Usage): void => {
      this.#researchUsage = sumUsage(this.#researchUsage, usage);
      options.onUsage?.(usage);
    };
    return researchFor(this.#assembly, { ...options, onUsage });
  }

  /** Runs a saved routine with no model. A wrong name or input is thrown; stopping short is a result. */
  async runRoutine(name: string, input: JsonObject = {}, options: CallOptions<Context> = {}): Promise<RoutineResult> {
    return (await import('./run-routine.js')).runRoutine(this, name, input, options);
  }

  /** Runs a routine for each row of a file, and goes on where an earlier batch stopped. */
  async runRoutineBatch(
    name: string,
    options: RoutineBatchOptions & CallOptions<Context>,
  ): Promise<RoutineBatchResult> {
    return (await import('./run-routine.js')).runRoutineBatch(this, name, options);
  }

  /** Puts real values in place of the tokens for personal data in an answer. Show the result to people, never to a model. */
  reveal(text: string, options: AsUser = {}): string {
    return this.features.knowledge?.forUser(options.user).reveal(text) ?? text;
  }

  /** Goes on with a saved conversation, from this process or another. Throws `not_found` if there is none. */
  async reopen({ context, ...options }: ReopenOptions & { context?: Context } = {}): Promise<Conversation<Context>> {
    return this.conversation({ state: await savedState(this.features.conversations, options), context });
  }

  /** A chat for a front end to show: a conversation with commands, modes and a choice of model. Close it before the agent. */
  async session(options: SessionOptions<Context> = {}): Promise<Session<Context>> {
    const [{ Session }, { FEATURES }] = await Promise.all([
      import('./session/session.js'),
      import('./features/all.js'),
    ]);
    return new Session(this, FEATURES, { prompter: this.#assembly.options.prompter, ...options });
  }

  /** Takes back what a conversation's last turn did to files. Throws `undo_conflict` rather than lose a later edit. */
  async undo(
    conversationId: string,
    { user, ...options }: Pick<UndoOptions, 'skipConflicts' | 'keep'> & AsUser = {},
  ): Promise<UndoResult> {
    if (user !== undefined) await this.features.conversations?.load(conversationId, { user });
    const { undoLastTurn } = await import('@terno/tools');
    return undoLastTurn({ ...options, undoDir: privateFolder(this.config, 'undo'), conversationId });
  }

  /** Also closes all that `createAgent` opened. */
  override close(): Promise<void> {
    this.#closing ??= super.close().finally(this.#release);
    return this.#closing;
  }
}
