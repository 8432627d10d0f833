import type { PromptCache, SamplingOptions } from '@terno/llm-kit';
import type { JsonObject } from '@terno/protocol';

/** A language model from a provider for AI SDK 5, 6 or 7, such as `google('gemini-2.5-pro')`. */
export interface AiSdkModel {
  readonly specificationVersion: 'v2' | 'v3' | 'v4';
  readonly provider: string;
  readonly modelId: string;
  doStream(options: never): PromiseLike<{ stream: ReadableStream<unknown> }>;
}

export interface AiSdkOptions extends Omit<SamplingOptions, 'extraBody'> {
  /** In tokens. The AI SDK doesn't tell it. Default: 128,000. */
  contextWindow?: number;
  /** For one reply. Default: the provider's own. */
  maxOutputTokens?: number;
  /** How long Claude's prompt stays cached. Default: `5m` for a model with "claude" in its name. */
  promptCache?: PromptCache;
  /** Added to every request. */
  headers?: Record<string, string>;
  /** The AI SDK's own, as in `{ google: { thinkingConfig: { includeThoughts: true } } }`. */
  providerOptions?: Record<string, JsonObject>;
}
