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
  /** Some of it is our estimate, because an attempt broke off or the server gave no counts. */
  estimated?: true;
}

export interface ModelUsage extends Usage {
  /** Absent where no price is known. */
  costUsd?: number;
}

/** By the model's name. */
export type UsageByModel = Record<string, ModelUsage>;

export interface Spending {
  usage: Usage;
  usageByModel: UsageByModel;
  /** In US dollars. Absent unless every model that was used has a price. */
  costUsd?: number;
}

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  /** Default: `input`. */
  cacheRead?: number;
  /** Default: `input`. */
  cacheWrite?: number;
}

/** What one request cost in US dollars, or undefined for a model that it doesn't list. Never rejects. */
export type PriceTable = (llm: LLMClient, usage: Usage) => Promise<number | undefined>;

export interface ModelLimits {
  readonly contextWindow: number;
  readonly maxOutputTokens?: number;
  /** Whether the server gave the window, or it is a guess. Absent when the user gave it. */
  readonly windowSource?: 'server' | 'assumed';
  /** How to get a larger window, in a sentence. */
  readonly windowAdvice?: string;
}

/** A tool as a model sees it. */
export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: JsonSchema;
}

/** Whether the model may, must not or must call a tool, or which one it must call. */
export type ToolChoice = 'auto' | 'none' | 'required' | { name: string };

export interface LLMRequest {
  /** Empty means none. */
  system: string;
  /** User messages may follow each other, or a tool message. */
  messages: readonly Message[];
  tools: readonly ToolSpec[];
  /** The final answer should be JSON of this shape. An adapter enforces it where its provider can. */
  outputSchema?: JsonSchema;
  maxOutputTokens?: number;
  /** Default: `auto`. */
  toolChoice?: ToolChoice;
  /** Requests with the same key extend each other. `false` marks a one-off, which is not worth writing to a cache. */
  cache?: { key: string } | false;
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
  /** The server's own figure, in US dollars. */
  costUsd?: number;
  /** With `length`: the provider says that the context window ran out, and not the limit on output. */
  filledWindow?: boolean;
}

/** Open. */
export type LLMEvent =
  | { type: 'text_delta'; text: string }
  | { type: 'reasoning_delta'; text: string }
  /** A sign of life with nothing to show, such as a ping. `argumentLength` counts the calls' arguments so far. */
  | { type: 'heartbeat'; argumentLength?: number }
  /** The provider's counts so far, which stand if the attempt fails. `final` says that no more was spent. */
  | { type: 'usage'; usage: Usage; costUsd?: number; final?: boolean }
  | { type: 'notice'; message: string; level?: 'info' | 'warning' }
  | { type: 'finish'; response: LLMResponse };

export interface LLMClient extends ModelIdentity {
  /** Read before each request, so a client may refine it once it has heard from its provider. */
  readonly limits: ModelLimits;
  /** What its price depends on, besides its name. */
  readonly billing?: {
    /** The server that sells the model, where that is not its vendor. */
    baseURL?: string;
    /** Whether a response may come with `costUsd`. */
    reportsCost?: boolean;
    /** Whether cache writes are for an hour, which costs more. */
    longCache?: boolean;
  };
  /**
   * Makes one attempt, and never retries. Ends with one `finish` event or throws a `TernoError`,
   * whose `retryable` and code (`context_overflow` above all) steer the caller's recovery.
   */
  stream(request: LLMRequest, options?: { signal?: AbortSignal }): AsyncIterable<LLMEvent>;
}
