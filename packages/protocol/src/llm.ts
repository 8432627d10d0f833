import type { JsonSchema } from './json.js';
import type { AssistantPart, Message, ModelIdentity } from './messages.js';

/** Token counts. The three input counts don't overlap; `reasoningTokens` is a share of `outputTokens`. */
export interface Usage {
  /** Input that was neither read from a cache nor written to one. */
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
  reasoningTokens: number;
}

export interface ModelLimits {
  readonly contextWindow: number;
  readonly maxOutputTokens?: number;
}

/** A tool as a model sees it. */
export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: JsonSchema;
}

export interface LLMRequest {
  /** Empty means none. */
  system: string;
  /** User messages may follow each other, or a tool message. */
  messages: readonly Message[];
  tools: readonly ToolSpec[];
  /** The final answer should be JSON of this shape. An adapter enforces it where its provider can. */
  outputSchema?: JsonSchema;
  maxOutputTokens?: number;
}

/** `continue` means that the provider paused its turn and wants the transcript back as it is. Open. */
export type FinishReason = 'stop' | 'tool_calls' | 'length' | 'refusal' | 'continue' | (string & {});

export interface LLMResponse {
  /** May be empty. */
  content: AssistantPart[];
  finishReason: FinishReason;
  /** The provider's own word. */
  rawFinishReason?: string;
  usage: Usage;
}

/** Open. */
export type LLMEvent =
  | { type: 'text_delta'; text: string }
  | { type: 'reasoning_delta'; text: string }
  /** A sign of life with nothing to show, such as a ping or a piece of a call's arguments. */
  | { type: 'heartbeat' }
  | { type: 'notice'; message: string }
  | { type: 'finish'; response: LLMResponse };

export interface LLMClient extends ModelIdentity {
  /** Read before each request, so a client may refine it once it has heard from its provider. */
  readonly limits: ModelLimits;
  /**
   * Makes one attempt, and never retries. Ends with one `finish` event or throws a `TernoError`,
   * whose `retryable` and code (`context_overflow` above all) steer the caller's recovery.
   */
  stream(request: LLMRequest, options?: { signal?: AbortSignal }): AsyncIterable<LLMEvent>;
}
