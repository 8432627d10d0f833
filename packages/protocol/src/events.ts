import type { ErrorCode } from './errors.js';
import type { FinishReason, Usage } from './llm.js';
import type { AssistantMessage, ToolCallPart, ToolResultPart } from './messages.js';
import type { NoticeLevel, RunResult } from './run.js';

/** An event, before it is stamped with its source. Open. */
export type EventBody<Output = unknown> =
  | { type: 'iteration_start'; iteration: number }
  | { type: 'text_delta'; text: string; attempt: number }
  | { type: 'reasoning_delta'; text: string; attempt: number }
  /** The main agent's answer so far, in a run with an `output` schema. It has not been validated. */
  | { type: 'partial_output'; output: Incomplete<Output>; attempt: number }
  /** Discard the deltas of `attempt`; the next one starts after `delayMs`. */
  | { type: 'retry'; attempt: number; delayMs: number; error: { code: ErrorCode; message: string } }
  /** The model's reply is complete. Its calls, if any, come next. */
  | {
      type: 'turn_end';
      message: AssistantMessage;
      finishReason: FinishReason;
      usage: Usage;
      context: { tokens: number; window: number };
    }
  | { type: 'tool_call'; call: ToolCallPart }
  | { type: 'tool_progress'; callId: string; text: string }
  | { type: 'tool_result'; call: ToolCallPart; result: ToolResultPart }
  | { type: 'compaction'; reason: 'threshold' | 'overflow' | 'requested'; tokensBefore: number; tokensAfter: number }
  | { type: 'notice'; message: string; level: NoticeLevel }
  | { type: 'run_end'; result: RunResult<Output> };

/** A value whose JSON has not all come yet. */
export type Incomplete<Value> = Value extends readonly (infer Item)[]
  ? Incomplete<Item>[]
  : Value extends object
    ? { [Key in keyof Value]?: Incomplete<Value[Key]> }
    : Value;

/** Open. `Output` is the main agent's. */
export type AgentEvent<Output = unknown> = EventBody<Output> & {
  /** `main`, or for a subagent a path such as `main/1`. */
  agent: string;
  /** 0 for the main agent. */
  depth: number;
  /** Absent on a plugin's notice that belongs to no run. */
  runId?: string;
  /** The main agent's, also on a subagent's events. Absent where `runId` is. */
  conversationId?: string;
  user?: string;
  /** The name of the named subagent that it comes from. */
  subagent?: string;
};
