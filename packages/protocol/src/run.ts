import type { JsonObject } from './json.js';
import type { Spending } from './llm.js';
import type { Message, ToolCallPart } from './messages.js';
import type { SecretDetector } from './secrets.js';
import type { ConversationState } from './state.js';
import type { Tool, ToolPreview } from './tool.js';

/** Says which run, of which agent, something belongs to. */
export interface RunIdentity {
  /** A subagent has a conversation of its own. */
  readonly conversationId: string;
  readonly runId: string;
  /** `main`, or for a subagent a path such as `main/1`. */
  readonly agent: string;
  /** 0 for the main agent. */
  readonly depth: number;
  /** The name of the named subagent that is running. */
  readonly subagent?: string;
  /** Whom the conversation belongs to. Whatever a tool or a plugin keeps, it keeps apart for each. */
  readonly user?: string;
}

export interface RunScope<Context = unknown> extends RunIdentity {
  /** What the caller gave this run. It is never saved, and the model never sees it. */
  readonly context: Context;
  readonly signal: AbortSignal;
  /** Emits a `notice` event. */
  notice(message: string, level?: NoticeLevel): void;
  /** For tools and their hooks: finds what is masked for the model, in an agent that masks. */
  readonly secrets?: SecretDetector;
  /** For tools and `afterRun`: the tools that this agent has, by name. */
  readonly tools?: ReadonlyMap<string, Omit<Tool, 'execute' | 'nextStep'>>;
}

export type NoticeLevel = 'info' | 'warning';

/** `done` only for a finished answer. Open. */
export type StopReason = 'done' | 'paused' | 'aborted' | 'refused' | 'length' | 'limit' | 'stuck' | (string & {});

/** A call that a gate holds until someone decides. */
export interface ApprovalRequest {
  /** A decision under this id holds for these arguments alone. */
  id: string;
  /** Of the main agent, also for a subagent's call. */
  conversationId?: string;
  user?: string;
  agent: string;
  call: ToolCallPart;
  preview?: ToolPreview;
  reason?: string;
  /** What the gate wants the approver to have, such as the rules that it could grant. */
  details?: JsonObject;
}

/** The reason for a denial goes to the model. `input` replaces the call's arguments, and is validated and gated again. */
export type Approval = { decision: 'allow'; input?: JsonObject } | { decision: 'deny'; reason?: string };

/** Its spending includes subagents, compactions and attempts that broke off. */
export interface RunResult<Output = undefined> extends Spending {
  /** The text of the model's last reply. */
  answer: string;
  /** The validated answer, when the run was given an `output` schema and is `done`. */
  output: Output | undefined;
  /** The model's replies in this run. Retries, compactions and subagents don't count. */
  iterations: number;
  /** The transcript as the model would see it next. */
  trace: Message[];
  stopReason: StopReason;
  /** Why the run stopped short, in a sentence. */
  stopMessage?: string;
  /** The calls that a `paused` run waits on. */
  approvals: ApprovalRequest[];
  /** Plain JSON from which the conversation continues, in any process. */
  state: ConversationState;
}
