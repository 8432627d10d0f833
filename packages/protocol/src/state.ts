import type { JsonObject, JsonSchema } from './json.js';
import type { FinishReason, ToolSpec, Usage, UsageByModel } from './llm.js';
import type { Message, ModelIdentity, ToolCallPart, ToolResultPart } from './messages.js';
import type { ApprovalRequest, RunResult } from './run.js';
import type { Reviewed } from './tool.js';

/** What comes before the messages in each request. Signed reasoning and caches are bound to it. */
export interface Prefix extends ModelIdentity {
  system: string;
  tools: ToolSpec[];
}

/** How far one call of the last reply has come. A call with no entry has not been looked at. */
export type CallProgress = (
  | { status: 'waiting'; request: ApprovalRequest }
  | { status: 'started' }
  | { status: 'delegated'; child: ConversationState }
  /** The tool started subagents of its own, and one of them waits. */
  | { status: 'suspended'; runs: (InnerRun | null)[] }
  /**
   * The tool calls others. Their progress follows in the run's `calls`, from the position `from`. With `incomplete`,
   * one more call with an effect may have begun than is recorded there, so the tool can't be resumed.
   */
  | ({ status: 'stepping'; from: number; startedAt: number; input?: JsonObject; incomplete?: true } & Reviewed)
  /** `rejected` marks a tool's call that never ran. */
  | { status: 'finished'; result: ToolResultPart; rejected?: boolean }
) & {
  /** For a call that a tool made, since the transcript doesn't hold it. */
  step?: { call: ToolCallPart; approved?: boolean };
};

/** A subagent that a tool started. With no result, it waits for approval. */
export interface InnerRun {
  state: ConversationState;
  result?: Omit<RunResult<unknown>, 'state' | 'trace' | 'approvals'>;
}

/** A run that has begun and not ended. */
export interface RunProgress {
  id: string;
  /** The position of the message that began it, which compaction keeps word for word. */
  task: number;
  outputSchema?: JsonSchema;
  iterations: number;
  /** Its own iterations and those of its subagents. */
  iterationsSpent: number;
  usage: Usage;
  usageByModel?: UsageByModel;
  /** Which of the fallback models has taken this run over. */
  fallback?: number;
  /** How the last reply ended. */
  finishReason?: FinishReason;
  /** Replies in a row that were empty or did not fit `outputSchema`. */
  corrections: number;
  /** How often each recent call has failed with nothing else changing, by a hash of its name and arguments. */
  failures: Record<string, number>;
  /** Hashes of the latest steps' calls and results, and for how long no step has brought anything new. */
  repeats?: { recent: string[]; count: number };
  /** The tools that the last reply may use, if `beforeStep` limited them. */
  tools?: readonly string[];
  /** Set when the run is one call that its caller made, and ends with it. */
  direct?: boolean;
  /** By position among the calls of the last message, while they lack their results. Then those that one of them made. */
  calls?: (CallProgress | null)[];
}

/** All that a conversation is, as plain JSON. */
export interface ConversationState {
  version: 1;
  id: string;
  /** Whom it belongs to. It can't go on as anyone else's. */
  user?: string;
  /** Absent before the first run. */
  prefix?: Prefix;
  /** Within an epoch, `prefix` is fixed and `messages` only grows. Compaction or another prefix starts the next. */
  epoch: number;
  messages: Message[];
  /** The provider's count for the prefix and the first `messages` messages. */
  context?: { tokens: number; messages: number };
  /** The sum over all its runs. */
  usage: Usage;
  usageByModel?: UsageByModel;
  /** How many subagents it has started. */
  subagents: number;
  run?: RunProgress;
  /** Kept by a store: how often this was saved. It lets the store refuse a copy that is out of date. */
  revision?: number;
}
