import { ContextWindow, checkProviderOptions, Negotiation, streamReply } from '@terno/llm-kit';
import { type LLMClient, type ModelLimits, TernoError } from '@terno/protocol';
import { Connection } from '../connection.js';
import type { OpenAICompatibleOptions } from '../options.js';
import { features, requestWriter } from './request.js';
import { ChunkDecoder } from './stream.js';

/** A model on any server that speaks Chat Completions: Ollama, vLLM, llama.cpp, OpenRouter and the like. */
export function openaiCompatible(options: OpenAICompatibleOptions): LLMClient {
  if (!options?.baseURL && !options?.client) {
    const message =
      'A compatible server needs the baseURL option (--base-url, TERNO_LLM_BASE_URL), such as http://localhost:11434/v1.';
    throw new TernoError('configuration', message);
  }
  if (!options.model) {
    throw new TernoError('configuration', 'A compatible server needs the model option (--model, TERNO_LLM_MODEL).');
  }
  checkProviderOptions(options);
  const identity = { provider: 'openai-compatible', model: options.model };
  const connection = new Connection(options, identity.model, 'compatible');
  const { endpoint, server } = connection;
  const window = new ContextWindow({ endpoint, server, stated: options.contextWindow });
  const baseURL = options.client?.baseURL ?? options.baseURL;
  const needsMarks =
    /claude|^anthropic\//i.test(identity.model) ||
    (/^qwen\//i.test(identity.model) && /openrouter/i.test(baseURL ?? ''));
  const { promptCache = needsMarks && '5m' } = options;
  const negotiation = new Negotiation(
    { endpoint, post: (body, signal) => connection.post('/chat/completions', body, signal) },
    features,
  );
  const write = requestWriter(identity, { ...options, promptCache });
  return {
    ...identity,
    get limits(): ModelLimits {
      return { ...window.limits(128_000), maxOutputTokens: options.maxOutputTokens };
    },
    billing: { baseURL, reportsCost: true, longCache: promptCache === '1h' },
    stream: (request, { signal } = {}) =>
      streamReply(
        {
          request,
          endpoint,
          watcher: window.watch(request),
          decoder: new ChunkDecoder(endpoint),
          send: negotiation.sender((refused) => write(request, refused)),
        },
        signal,
      ),
  };
}
