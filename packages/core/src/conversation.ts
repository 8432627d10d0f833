import { abortable } from '@terno/internal/abort';
import { spendingOf } from '@terno/internal/model/usage';
import { addressOf } from '@terno/internal/users/identity';
import {
  type AgentEvent,
  type Approval,
  type ApprovalRequest,
  type ConversationState,
  type Executor,
  type JsonObject,
  type LLMClient,
  type Message,
  type RunHost,
  type RunRequest,
  type RunResult,
  TernoError,
  type Usage,
  type UsageByModel,
  type UserMessage,
} from '@terno/protocol';
import { compact } from './compaction/compact.js';
import { eventStream } from './event-stream.js';
import { checkModel, checkRunOptions, type RunOptions } from './options.js';
import { partialOutputs } from './partial-output.js';
import { resultFor } from './run/lifecycle.js';
import { ABORTED } from './run/stop.js';
import type { Runtime } from './runtime.js';
import { copyJson, jsonSchemaOf } from './schema.js';
import { openSession, type Session } from './session/session.js';
import { type Input, userMessage } from './transcript/content.js';
import { checkState, restoreState } from './transcript/restore.js';
import { claim, closeCalls, createState, snapshot, waitingApprovals } from './transcript/state.js';

export interface ConversationOptions<Context = unknown> {
  /** Whom it belongs to. With a `state` that is not theirs, it throws `forbidden`. Default: the state's user. */
  user?: string;
  /** For tools and hooks, in each run that is given none of its own. */
  context?: Context;
  /** Continues from this, the `state` of a run or a conversation. It is copied. */
  state?: ConversationState;
  /** Another model than the agent's. */
  llm?: LLMClient;
}

export interface ResumeOptions<Output = undefined, Context = unknown>
  extends Omit<RunOptions<Output, Context>, 'attachments'> {
  /** By the `id` of each request. A call with no decision goes on waiting. */
  approvals?: Record<string, Approval>;
}

export type CallOptions<Context = unknown> = Pick<RunOptions<undefined, Context>, 'signal' | 'user' | 'context'>;

const OPTIONS = ['state', 'llm', 'user', 'context'];

type Listener = (event: AgentEvent) => void;

/** A transcript that runs continue, one at a time. */
export class Conversation<Context = unknown> {
  readonly #runtime: Runtime;
  readonly #state: ConversationState;
  readonly #llm: LLMClient | undefined;
  readonly #context: Context | undefined;
  readonly #inbox: UserMessage[] = [];
  #unchecked: boolean;
  #busy = false;

  /** @internal */
  constructor(runtime: Runtime, options: ConversationOptions<Context>) {
    const { state, llm } = options;
    // It would otherwise start afresh, and lose the history without a word.
    if (typeof options !== 'object' || 'messages' in options)
      throw new TernoError('invalid_input', 'To continue a conversation, pass its state as conversation({ state }).');
    const unknown = Object.entries(options).find(([name, value]) => value !== undefined && !OPTIONS.includes(name));
    if (unknown)
      throw new TernoError(
        'invalid_input',
        `A conversation has no option \`${unknown[0]}\`. Its options are: ${OPTIONS.join(', ')}.`,
      );
    if (llm) checkModel(llm);
    this.#runtime = runtime;
    this.#llm = llm;
    this.#unchecked = state !== undefined;
    this.#state = state === undefined ? createState(crypto.randomUUID()) : restoreState(state);
    this.#context = options.context;
    claim(this.#state, options.user);
  }

  get user(): string | undefined {
    return this.#state.user;
  }

  get id(): string {
    return this.#state.id;
  }

  get messages(): readonly Message[] {
    return this.#state.messages.slice();
  }

  get usage(): Usage {
    return this.#state.usage;
  }

  get usageByModel(): UsageByModel {
    return this.#state.usageByModel ?? {};
  }

  /** Undefined unless each of its tokens has a price. */
  get costUsd(): number | undefined {
    return spendingOf(this).costUsd;
  }

  /** The calls that a paused run waits on. */
  get approvals(): ApprovalRequest[] {
    return waitingApprovals(this.#state);
  }

  /** A copy, as plain JSON. */
  get state(): ConversationState {
    return snapshot(this.#state);
  }

  /** Continues with a new input. A run that was left paused ends, its waiting calls not run. */
  run<Output = undefined>(input: Input, options: RunOptions<Output, Context> = {}): Promise<RunResult<Output>> {
    return this.#begin(input, options);
  }

  /** As `run`, giving its events. The last is the main agent's `run_end`. */
  stream<Output = undefined>(
    input: Input,
    options: RunOptions<Output, Context> = {},
  ): AsyncGenerator<AgentEvent<Output>, void, undefined> {
    checkRunOptions(options);
    return eventStream((signal, listener) => this.#begin(input, { ...options, signal }, listener), options.signal);
  }

  /** Makes one call with no model, through the gates. Its result is the last message. It can pause, like any run. */
  async call(name: string, input: JsonObject, options: CallOptions<Context> = {}): Promise<RunResult> {
    checkRunOptions(options);
    this.#claim(options.user);
    const call = { name, input: copyJson(input) };
    const said = userMessage(`Call ${name} with ${JSON.stringify(input)}.`);
    return this.#drive({ ...this.#request(), input: said, call }, options);
  }

  /** Continues a run that paused, or whose process died. A call that had begun is reported as interrupted, not run again. */
  resume<Output = undefined>(options: ResumeOptions<Output, Context> = {}): Promise<RunResult<Output>> {
    return this.#resume(options);
  }

  /** As `resume`, giving its events. */
  resumeStream<Output = undefined>(
    options: ResumeOptions<Output, Context> = {},
  ): AsyncGenerator<AgentEvent<Output>, void, undefined> {
    checkRunOptions(options, ['approvals']);
    return eventStream((signal, listener) => this.#resume({ ...options, signal }, listener), options.signal);
  }

  async #resume<Output>(options: ResumeOptions<Output, Context>, listener?: Listener): Promise<RunResult<Output>> {
    checkRunOptions(options, ['approvals']);
    const { approvals = {} } = options;
    this.#claim(options.user);
    for (const [id, approval] of Object.entries(approvals)) {
      if (!this.approvals.some((request) => request.id === id)) {
        throw new TernoError(
          'invalid_input',
          `No call waits under the id ${id}. Use the ids in \`approvals\` of the paused run.`,
        );
      }
      if (approval?.decision !== 'allow' && approval?.decision !== 'deny') {
        throw new TernoError(
          'invalid_input',
          `The approval for ${id} must be { decision: 'allow' } or { decision: 'deny', reason }.`,
        );
      }
    }
    return this.#drive({ ...this.#request(this.#state.run?.id), approvals }, options, listener);
  }

  /** Adds a message before the model's next step: in the run under way, or else in the next. */
  steer(input: Input): void {
    this.#inbox.push(this.#nonEmpty(input));
  }

  /** Adds a message that survives every compaction word for word. */
  async pin(input: Input): Promise<void> {
    const message = { ...this.#nonEmpty(input), pinned: true };
    if (this.#busy || this.#state.run) return void this.#inbox.push(message);
    await this.#outsideRun(undefined, (session) => {
      this.#state.messages.push(message);
      return session.save();
    });
  }

  /** Replaces older messages by a summary now, which `instructions` may steer. False if there was nothing to replace. */
  compact({ signal, instructions }: { signal?: AbortSignal; instructions?: string } = {}): Promise<boolean> {
    return this.#outsideRun(signal, (session) => {
      if (this.approvals.length > 0)
        throw new TernoError('invalid_input', 'A call is waiting for approval. Resume the run first.');
      closeCalls(this.#state);
      return compact(session, 'requested', instructions);
    });
  }

  #claim(user: string | undefined): void {
    // A first run that is under way has not yet added its message.
    if (!this.#busy || this.user !== undefined) claim(this.#state, user);
  }

  #nonEmpty(input: Input): UserMessage {
    const message = userMessage(input);
    if (message.content.length === 0) throw new TernoError('invalid_input', 'The message is empty.');
    return message;
  }

  #request(runId: string = crypto.randomUUID()): RunRequest {
    return { state: this.#state, runId, agent: 'main', depth: 0 };
  }

  async #begin<Output>(input: Input, options: RunOptions<Output>, listener?: Listener): Promise<RunResult<Output>> {
    checkRunOptions(options);
    this.#claim(options.user);
    const outputSchema = options.output && jsonSchemaOf(options.output, 'the output');
    return this.#drive({ ...this.#request(), input: userMessage(input), outputSchema }, options, listener);
  }

  #drive<Output>(
    request: RunRequest,
    { signal, attachments, output, context = this.#context, maxIterations, maxTokens }: RunOptions<Output>,
    listener?: Listener,
  ): Promise<RunResult<Output>> {
    return this.#exclusive(signal, listener, async (host) => {
      const isJson = request.input ? request.outputSchema : this.#state.run?.outputSchema;
      const partial = isJson && (listener || this.#runtime.listens) ? await partialOutputs() : undefined;
      const emit: Listener = (event) => {
        host.emit(event);
        const derived = partial?.(event);
        if (derived) host.emit(derived);
      };
      const executor = await this.#executor(host.signal).catch((error) => {
        if (!host.signal.aborted) throw error;
      });
      const limits = (maxIterations ?? maxTokens) === undefined ? undefined : { maxIterations, maxTokens };
      if (executor)
        return executor.run(request, { ...host, emit, attachments, output, context, limits, inbox: this.#inbox });
      const result = resultFor(this.#state, ABORTED);
      host.emit({
        type: 'run_end',
        agent: request.agent,
        depth: 0,
        runId: request.runId,
        ...addressOf({ conversationId: this.id, depth: 0, user: this.user }),
        result,
      });
      return result;
    }) as Promise<RunResult<Output>>;
  }

  #outsideRun<Value>(signal: AbortSignal | undefined, work: (session: Session) => Promise<Value>): Promise<Value> {
    return this.#exclusive(signal, undefined, async (host) =>
      work(await openSession(await this.#executor(host.signal), this.#request(), { ...host, context: this.#context })),
    );
  }

  async #executor(signal: AbortSignal): Promise<Executor> {
    if (this.#unchecked) await checkState(this.#state);
    this.#unchecked = false;
    return abortable(this.#runtime.executor(this.#llm), signal);
  }

  async #exclusive<Value>(
    signal: AbortSignal | undefined,
    listener: Listener | undefined,
    work: (host: RunHost) => Promise<Value>,
  ): Promise<Value> {
    if (this.#busy) {
      throw new TernoError(
        'invalid_input',
        'This conversation is already running. Wait for it, steer() it, or start another.',
      );
    }
    this.#busy = true;
    try {
      return await this.#runtime.track(signal, async (controller) => {
        // A listener's error must not tear through the loop: it aborts the run, and is thrown at the end.
        let failure: { error: unknown } | undefined;
        const emit: Listener = (event) => {
          try {
            listener?.(event);
            this.#runtime.emit(event);
          } catch (error) {
            failure ??= { error };
            controller.abort(error);
          }
        };
        const value = await work({ signal: controller.signal, emit, budget: this.#runtime.budget });
        if (failure) throw failure.error;
        return value;
      });
    } finally {
      this.#busy = false;
    }
  }
}
