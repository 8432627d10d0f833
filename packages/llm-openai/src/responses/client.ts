import { ContextWindow, checkProviderOptions, Negotiation, streamReply } from '@terno/llm-kit';
import type { LLMClient, ModelLimits } from '@terno/protocol';
import { Connection } from '../connection.js';
import { OPENAI_MODEL } from '../content.js';
import type { OpenAIOptions } from '../options.js';
import { features, requestWriter } from './request.js';
import { ResponseDecoder } from './stream.js';

/** An OpenAI model, through the Responses API. Nothing is loaded or sent before the first request. */
export function openai(options: OpenAIOptions = {}): LLMClient {
  checkProviderOptions(options);
  const identity = { provider: 'openai', model: options.model ?? 'gpt-6.2-sol' };
  const connection = new Connection(options, identity.model, 'vendor');
  const { endpoint, server } = connection;
  // Ollama and llama.cpp speak this format too.
  const askOnlyInDoubt = OPENAI_MODEL.test(identity.model);
  const window = new ContextWindow({ endpoint, server, stated: options.contextWindow, askOnlyInDoubt });
  const negotiation = new Negotiation(
    { endpoint, post: (body, signal) => connection.post('/responses', body, signal) },
    features,
  );
  const write = requestWriter(identity, options);
  return {
    ...identity,
    get limits(): ModelLimits {
      return { ...window.limits(272_000), maxOutputTokens: options.maxOutputTokens };
    },
    stream: (request, { signal } = {}) =>
      streamReply(
        {
          request,
          endpoint,
          watcher: server && window.watch(request),
          decoder: new ResponseDecoder(endpoint),
          send: negotiation.sender((refused) => write(request, refused)),
        },
        signal,
      ),
  };
}
