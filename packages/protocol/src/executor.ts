import type { AgentEvent, EventBody } from './events.js';
import type { Attachment, FinishedAnswer } from './hooks.js';
import type { JsonObject, JsonSchema } from './json.js';
import type { LLMRequest, LLMResponse, Usage, UsageByModel } from './llm.js';
import type { ContentPart, Message, ModelIdentity, ToolCallPart, ToolResultPart, UserMessage } from './messages.js';
import type { Approval, ApprovalRequest, RunResult, RunScope } from './run.js';
import type { ConversationState, InnerRun, Prefix } from './state.js';
import type { NextStep, StepsSoFar } from './steps.js';
import type { Reviewed, Schema, Tool } from './tool.js';

export interface RunLimits {
  /** Model replies in one run, those of its subagents included. Default: 200. */
  maxIterations: number;
  /** Input and output tokens in one run, subagents included, checked before each request. Default: no limit. */
  maxTokens?: number;
  /** US dollars for one run, subagents included, checked before each request. Every model needs a price. Default: no limit. */
  maxCostUsd?: number;
  /** Further attempts at a request that failed in a way that may pass. Default: 5. */
  maxRetries: number;
  /** How long a stream may be silent. It doubles after each stall, to outlast long reasoning. Default: 120,000. */
  idleTimeoutMs: number;
  /** How often the same call may fail, with no change to the world in between, until the run is `stuck`. Default: 4. */
  maxRepeatedFailures: number;
  /** Steps in a row that repeat earlier calls and results, until the run is `stuck`. Slow steps count less. Default: 20. */
  maxRepeatedSteps?: number;
}

/** All that the loop needs to know about an agent, as plain JSON. */
export interface AgentDescription {
  prefix: Prefix;
  /** By tool name. `delegates` marks a tool that starts a subagent, and `steps` one that has `nextStep`. */
  traits: Record<string, Pick<Tool, 'effect' | 'concurrent' | 'idempotent'> & { delegates?: boolean; steps?: boolean }>;
  /** The named subagents, which are tools too. */
  subagents?: Record<string, { outputSchema?: JsonSchema }>;
  /** Whether there are `beforeFinish` hooks to ask. */
  checksAnswer?: boolean;
  limits: RunLimits;
  contextWindow: number;
  /** The models that take over, in order, when one stays down. */
  fallback?: { model: string; contextWindow: number }[];
}

/** A run to begin or continue, as plain JSON. The loop updates `state` in place. */
export interface RunRequest {
  state: ConversationState;
  runId: string;
  agent: string;
  depth: number;
  /** Begins a run. Without it, the run in `state` continues. */
  input?: UserMessage;
  /** With `input`: the run is this one call, and asks no model. */
  call?: Pick<ToolCallPart, 'name' | 'input'>;
  /** A subagent's prompt, which stands in for the agent's own instructions. */
  instructions?: string;
  /** The named subagent to run. */
  subagent?: string;
  outputSchema?: JsonSchema;
  /** Decisions on the calls that wait, by the id of their request. */
  approvals?: Record<string, Approval>;
}

/** What a run and its subagents draw on together. */
export interface Budget {
  spend(cost: { usage?: Usage; usageByModel?: UsageByModel; iterations?: number }): void;
  left(): { tokens: number; iterations: number; costUsd?: number };
}

/** The live side of a run. */
export interface RunHost {
  signal: AbortSignal;
  emit(event: AgentEvent): void;
  /** The budget above this run's own. */
  budget?: Budget;
  attachments?: readonly Attachment[];
  context?: unknown;
  /** Lowers the agent's own limits for this run. */
  limits?: Partial<Pick<RunLimits, 'maxIterations' | 'maxTokens' | 'maxCostUsd'>>;
  /** Validates the answer. Default: the run's `outputSchema`. */
  output?: Schema;
  /** Messages that arrive during the run. The loop takes them out before each request. */
  inbox?: UserMessage[];
  /** Asked between iterations. True pauses the run, with no approval to wait for. */
  shouldPause?(): boolean;
}

/** In `callTool`, it also has what the call's review found. */
export interface ExecutionScope extends RunScope, Reviewed {
  /** Stamps the event with this run's identity, unless it has one. */
  emit(event: EventBody | AgentEvent): void;
  readonly budget: Budget;
  /** How many replies the model has given in this run. */
  readonly iterations: number;
  /** On a durable run's worker, in `callTool` and in a pinned tool's `reviewCall`: fetches the conversation so far. */
  readState?(): Promise<ConversationState>;
  /** In `callTool`: whether a tool made the call. */
  readonly scripted?: boolean;
  /** In `callTool`, for the subagents that the tool starts. After `pause`, the call's result is discarded. */
  readonly inner?: {
    runs?: readonly (InnerRun | null)[];
    approvals?: Record<string, Approval>;
    pause(runs: (InnerRun | null)[]): void;
  };
}

export interface ModelCall {
  request: LLMRequest;
  /** A `summary`, for compaction, emits no deltas. */
  purpose: 'turn' | 'summary';
  /** From 1. */
  attempt: number;
  idleTimeoutMs: number;
  /** About where a reply that doesn't end is cut off. */
  maxReplyTokens?: number;
  /** Which of the description's `fallback` models to ask. Default: the agent's own. */
  fallback?: number;
}

export interface ModelOutcome {
  response: LLMResponse;
  /** As known by now. */
  contextWindow: number;
  /** Who answered. Default: the model of the prefix. */
  model?: ModelIdentity;
  costUsd?: number;
  /** The tools that this reply may use. Default: all. */
  tools?: readonly string[];
}

export type CallReview =
  /** With `input`, the approver changed the arguments. */
  | ({ decision: 'allow'; input?: JsonObject } & Reviewed)
  /** An unknown tool, bad arguments or a denial. */
  | { decision: 'reject'; result: ToolResultPart }
  | { decision: 'pause'; request: ApprovalRequest };

/** Every effect of the loop. Replace it to run the loop elsewhere, or wrap it to watch. Later releases may add members. */
export interface Executor {
  /** Runs the loop, for the main agent and for each subagent. */
  run(request: RunRequest, host: RunHost): Promise<RunResult<unknown>>;
  describe(instructions: string | undefined, scope: ExecutionScope): Promise<AgentDescription>;
  /** The parts that the `beforeRun` hooks add. */
  beforeRun(
    run: { input: UserMessage; attachments: readonly Attachment[]; messages: readonly Message[] },
    scope: ExecutionScope,
  ): Promise<ContentPart[]>;
  /** One attempt; the loop retries. What a failed attempt spent goes to the scope's budget. */
  callModel(call: ModelCall, scope: ExecutionScope): Promise<ModelOutcome>;
  /** Validates the call and asks the gates. An `approval` answers a pause; it doesn't lift a denial, or count if its `id` is another call's. */
  reviewCall(
    call: ToolCallPart,
    approval: (Approval & { id?: string }) | undefined,
    scope: ExecutionScope,
  ): Promise<CallReview>;
  /** Runs an allowed call and the `postToolUse` hooks. A failing tool gives an error result. */
  callTool(call: ToolCallPart, scope: ExecutionScope): Promise<ToolResultPart>;
  /** Asks an allowed tool that calls others what comes next. A failing tool gives an error result. */
  nextStep(
    call: ToolCallPart,
    soFar: StepsSoFar,
    scope: ExecutionScope,
  ): Promise<Extract<NextStep, { call: unknown }> | { result: ToolResultPart }>;
  /** Runs the `postToolUse` hooks on the result of a subagent, or of a tool that calls others. */
  reviewResult(call: ToolCallPart, result: ToolResultPart, scope: ExecutionScope): Promise<ToolResultPart>;
  /** Awaited after each change of state, so before a tool starts. Calls may overlap, and `state` is live: copy at once. */
  checkpoint(state: ConversationState, scope: ExecutionScope): Promise<void>;
  /** The reason why a `beforeFinish` hook sends the answer back, if one does. */
  beforeFinish(answer: FinishedAnswer, scope: ExecutionScope): Promise<string | undefined>;
  afterRun(run: { input: UserMessage; result: RunResult<unknown> }, scope: ExecutionScope): Promise<void>;
}
