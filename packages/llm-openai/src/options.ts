import type { PromptCache, SamplingOptions } from '@terno/llm-kit';
import type OpenAI from 'openai';

export interface ConnectionOptions {
  /** Default for OpenAI's own API: `OPENAI_API_KEY`. A compatible server gets only a key that is given here. */
  apiKey?: string;
  /** With its version, as in `http://localhost:11434/v1`. */
  baseURL?: string;
  /** Added to every request. */
  headers?: Record<string, string>;
  /** Your own SDK client, such as `AzureOpenAI`, in place of `apiKey` and `baseURL`. Its retries are not used. */
  client?: Pick<OpenAI, 'post' | 'baseURL'>;
}

export interface ModelOptions extends ConnectionOptions, SamplingOptions {
  /** In tokens. Default: 272,000 for OpenAI. For a compatible server, what it says, or else 128,000. */
  contextWindow?: number;
  /** For one reply. Default: the server's own. */
  maxOutputTokens?: number;
  /** Default: the model's own. */
  effort?: 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max' | (string & {});
}

export interface OpenAIOptions extends ModelOptions {
  /** Default: `gpt-6.2-sol`. */
  model?: string;
  /** Asks for summaries of the model's reasoning, which come as reasoning deltas. Default: false. */
  showReasoning?: boolean;
}

export interface ChatOptions extends ModelOptions {
  model: string;
  /** Marks the prompt for caching, as gateways need. Default: `5m` for Claude, and for Qwen on OpenRouter. */
  promptCache?: PromptCache;
}

export type OpenAICompatibleOptions = ChatOptions & ({ baseURL: string } | { client: ConnectionOptions['client'] });

export interface OpenAIEmbedderOptions extends ConnectionOptions {
  /** Default: `text-embedding-3-small`. */
  model?: string;
  /** Shortens the vectors, on models that can. */
  dimensions?: number;
}
