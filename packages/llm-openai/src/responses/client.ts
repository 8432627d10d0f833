import { checkProviderOptions, Negotiation, streamReply } from '@terno/llm-kit';
import type { LLMClient } from '@terno/protocol';
import { Connection } from '../connection.js';
import type { OpenAIOptions } from '../options.js';
import { features, requestWriter } from './request.js';
import { ResponseDecoder } from './stream.js';

/** An OpenAI model, through the Responses API. Nothing is loaded or sent before the first request. */
export function openai(options: OpenAIOptions = {}): LLMClient {
  checkProviderOptions(options);
  const identity = { provider: 'openai', model: options.model ?? 'gpt-6.2-sol' };
  const connection = new Connection(options, identity.model, 'vendor');
  const { endpoint } = connection;
  const negotiation = new Negotiation(
    { endpoint, post: (body, signal) => connection.post('/responses', body, signal) },
    features,
  );
  const write = requestWriter(identity, options);
  return {
    ...identity,
    limits: { contextWindow: options.contextWindow ?? 272_000, maxOutputTokens: options.maxOutputTokens },
    stream: (request, { signal } = {}) =>
      streamReply(
        {
          endpoint,
          decoder: new ResponseDecoder(endpoint),
          send: negotiation.sender((refused) => write(request, refused)),
        },
        signal,
      ),
  };
}
