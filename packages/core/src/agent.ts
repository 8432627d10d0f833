import { spendingOf } from '@terno/internal/model/usage';
import type { AgentEvent, Executor, RunResult, Usage, UsageByModel } from '@terno/protocol';
import { Conversation, type ConversationOptions } from './conversation.js';
import { type AgentOptions, checkOptions, type RunOptions } from './options.js';
import { Runtime } from './runtime.js';
import type { Input } from './transcript/content.js';

export class Agent<Context = unknown> implements AsyncDisposable {
  readonly #runtime: Runtime;

  constructor(options: AgentOptions<Context>) {
    checkOptions(options);
    this.#runtime = new Runtime(options);
  }

  /** All the tokens that this agent has spent, its plugins' included. */
  get usage(): Usage {
    return this.#runtime.total.usage;
  }

  get usageByModel(): UsageByModel {
    return this.#runtime.total.usageByModel ?? {};
  }

  /** Undefined unless each of its tokens has a price. */
  get costUsd(): number | undefined {
    return spendingOf(this).costUsd;
  }

  /** Starts afresh, and is safe to call concurrently. Stopping short is a result; a provider's failure is thrown. */
  run<Output = undefined>(input: Input, options?: RunOptions<Output, Context>): Promise<RunResult<Output>> {
    return this.conversation().run(input, options);
  }

  /** The same as `run`. */
  ask<Output = undefined>(input: Input, options?: RunOptions<Output, Context>): Promise<RunResult<Output>> {
    return this.run(input, options);
  }

  /** As `run`, giving its events. The last is the main agent's `run_end`. Leaving the loop early aborts the run. */
  stream<Output = undefined>(
    input: Input,
    options?: RunOptions<Output, Context>,
  ): AsyncGenerator<AgentEvent<Output>, void, undefined> {
    return this.conversation().stream(input, options);
  }

  conversation(options: ConversationOptions<Context> = {}): Conversation<Context> {
    return new Conversation(this.#runtime, options);
  }

  /** Sets the plugins up, which otherwise waits for the first run, and gives this agent's effects for a loop that runs elsewhere. */
  executor(): Promise<Executor> {
    return this.#runtime.executor();
  }

  /** Aborts the runs under way, waits for them, and closes the plugins. Idempotent. The model client stays open. */
  close(): Promise<void> {
    return this.#runtime.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
