import type Anthropic from '@anthropic-ai/sdk';
import type { PromptCache, SamplingOptions } from '@terno/llm-kit';

export interface AnthropicOptions extends SamplingOptions {
  /** Default: `ANTHROPIC_API_KEY`, then `ANTHROPIC_AUTH_TOKEN`. */
  apiKey?: string;
  /** Default: `claude-sonnet-5-6`. */
  model?: string;
  /** Without `/v1`. Default: `ANTHROPIC_BASE_URL`, then Anthropic's own. */
  baseURL?: string;
  /** In tokens. Default: what the models endpoint says, or 200,000 where there is none. */
  contextWindow?: number;
  /** For one reply. Default: the model's own limit, up to 64,000 or a quarter of the window. */
  maxOutputTokens?: number;
  /** Default: the model's own. */
  effort?: 'low' | 'medium' | 'high' | 'xhigh' | 'max' | (string & {});
  /** Asks for adaptive thinking, with summaries of it as reasoning deltas. Default: false. */
  showReasoning?: boolean;
  /** How long the prompt stays cached. Default: `5m`. */
  promptCache?: PromptCache;
  /** Added to every request. */
  headers?: Record<string, string>;
  /** Your own SDK client, in place of `apiKey` and `baseURL`. Its retries are not used. */
  client?: { messages: Pick<Anthropic['messages'], 'create'>; models?: Pick<Anthropic['models'], 'retrieve'> };
}
