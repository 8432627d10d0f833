import type { JsonObject } from './json.js';
import type { LLMClient } from './llm.js';
import type { ContentPart, Message, ToolCallPart, ToolResultPart, UserMessage } from './messages.js';
import type { Approval, RunResult, RunScope } from './run.js';
import type { Tool, ToolPreview, ToolReply } from './tool.js';

/** A file's path, or its bytes with a name. */
export type Attachment = string | { name: string; data: Uint8Array };

export interface BeforeRunContext<Context = unknown> extends RunScope<Context> {
  /** What the user said. */
  readonly input: UserMessage;
  readonly attachments: readonly Attachment[];
  /** The transcript so far. */
  readonly messages: readonly Message[];
}

export interface BeforeStepContext<Context = unknown> extends RunScope<Context> {
  /** From 1. */
  readonly step: number;
  readonly messages: readonly Message[];
}

export interface StepPlan {
  /** The model for this step. */
  llm?: LLMClient;
  /** The names of the tools that may run. The request still declares all, so that caches hold. */
  tools?: readonly string[];
}

export interface FinishedAnswer {
  readonly answer: string;
  /** The validated answer, in a run with an `output` schema. */
  readonly output: unknown;
  readonly messages: readonly Message[];
}

export interface BeforeFinishContext<Context = unknown> extends RunScope<Context>, FinishedAnswer {}

export interface PreToolUseContext<Context = unknown> extends RunScope<Context> {
  readonly tool: Tool;
  /** Its arguments have been validated. */
  readonly call: ToolCallPart;
  readonly preview: ToolPreview;
}

export interface PostToolUseContext<Context = unknown> extends RunScope<Context> {
  readonly call: ToolCallPart;
  readonly result: ToolResultPart;
}

export interface AfterRunContext<Context = unknown> extends RunScope<Context> {
  readonly input: UserMessage;
  readonly result: RunResult<unknown>;
}

/** `pause` hands the call to the agent's `approve` callback or, with none, pauses the run. */
export type GateDecision = Approval | { decision: 'pause'; reason?: string; details?: JsonObject };

// biome-ignore lint/suspicious/noConfusingVoidType: a hook need not return anything
type Optional<Value> = Value | void | Promise<Value | void>;

export interface Hooks<Context = unknown> {
  /** Main agent only. Returns parts to add to the input. If it throws, the run fails before it begins. */
  beforeRun?(context: BeforeRunContext<Context>): Optional<ContentPart[]>;
  /** Main agent only, before each attempt at a request. If it throws, the run fails. */
  beforeStep?(context: BeforeStepContext<Context>): Optional<StepPlan>;
  /** Main agent only, when it would end as `done`. The reason goes to the model, which goes on. If it throws, the run fails. */
  beforeFinish?(context: BeforeFinishContext<Context>): Optional<{ decision: 'retry'; reason: string }>;
  /** A gate, for subagents too. Deny wins over pause, and pause over allow. Throwing or timing out denies. */
  preToolUse?(context: PreToolUseContext<Context>): Optional<GateDecision>;
  /** For subagents too. Returns a replacement for the result. If it throws, the result is withheld. */
  postToolUse?(context: PostToolUseContext<Context>): Optional<ToolReply>;
  /** Main agent only, when a run ends other than by a pause or an error. If it throws, that is a warning. */
  afterRun?(context: AfterRunContext<Context>): unknown;
}
