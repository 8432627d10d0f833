import type { JsonObject } from './json.js';
import type { ToolCallPart, ToolResultPart } from './messages.js';
import type { RunScope } from './run.js';
import type { Reviewed, ToolReply } from './tool.js';

/** A call that a tool made, and how it ended. */
export interface Step {
  call: ToolCallPart;
  result: ToolResultPart;
  /** It never ran: it was denied, or its tool or arguments were wrong. */
  rejected?: boolean;
}

/** The journal of a tool that calls others. */
export interface StepsSoFar {
  readonly steps: readonly Step[];
  /** When the tool's own call began, in milliseconds since 1970. */
  readonly startedAt: number;
}

export interface StepContext<Context = unknown> extends RunScope<Context>, Reviewed, StepsSoFar {
  /** Unique to the tool's own call, and the same at each step. */
  readonly idempotencyKey: string;
}

/** `approved` says that a person has agreed to this call beforehand. It passes the gates all the same. */
export type NextStep = { call: { name: string; input: JsonObject }; approved?: boolean } | { reply: ToolReply };
