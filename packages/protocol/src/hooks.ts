import type { JsonObject } from './json.js';
import type { ContentPart, Message, ToolCallPart, ToolResultPart, UserMessage } from './messages.js';
import type { Approval, RunResult, RunScope } from './run.js';
import type { Tool, ToolPreview, ToolReply } from './tool.js';

/** A file's path, or its bytes with a name. */
export type Attachment = string | { name: string; data: Uint8Array };

export interface BeforeRunContext extends RunScope {
  /** What the user said. */
  readonly input: UserMessage;
  readonly attachments: readonly Attachment[];
  /** The transcript so far. */
  readonly messages: readonly Message[];
}

export interface PreToolUseContext extends RunScope {
  readonly tool: Tool;
  /** Its arguments have been validated. */
  readonly call: ToolCallPart;
  readonly preview: ToolPreview;
}

export interface PostToolUseContext extends RunScope {
  readonly call: ToolCallPart;
  readonly result: ToolResultPart;
}

export interface AfterRunContext extends RunScope {
  readonly input: UserMessage;
  readonly result: RunResult<unknown>;
}

/** `pause` hands the call to the agent's `approve` callback or, with none, pauses the run. */
export type GateDecision = Approval | { decision: 'pause'; reason?: string; details?: JsonObject };

// biome-ignore lint/suspicious/noConfusingVoidType: a hook need not return anything
type Optional<Value> = Value | void | Promise<Value | void>;

export interface Hooks {
  /** Main agent only. Returns parts to add to the input. If it throws, the run fails before it begins. */
  beforeRun?(context: BeforeRunContext): Optional<ContentPart[]>;
  /** A gate, for subagents too. Deny wins over pause, and pause over allow. Throwing or timing out denies. */
  preToolUse?(context: PreToolUseContext): Optional<GateDecision>;
  /** For subagents too. Returns a replacement for the result. If it throws, the result is withheld. */
  postToolUse?(context: PostToolUseContext): Optional<ToolReply>;
  /** Main agent only, when a run ends other than by a pause or an error. If it throws, that is a warning. */
  afterRun?(context: AfterRunContext): unknown;
}
