import { ContextWindow, checkProviderOptions, Negotiation, streamReply } from '@terno/llm-kit';
import type { LLMClient, ModelLimits } from '@terno/protocol';
import { Connection } from './connection.js';
import { ModelProfile } from './model-profile.js';
import type { AnthropicOptions } from './options.js';
import { features, requestWriter } from './request.js';
import { MessageDecoder } from './stream.js';

/** A Claude model, through the Messages API. Nothing is loaded or sent before the first request. */
export function anthropic(options: AnthropicOptions = {}): LLMClient {
  checkProviderOptions(options);
  const identity = { provider: 'anthropic', model: options.model ?? 'claude-sonnet-5-6' };
  const connection = new Connection(options, identity.model);
  const { endpoint, server } = connection;
  // Ollama and llama.cpp speak this format too.
  const askOnlyInDoubt = identity.model.includes('claude');
  const window = new ContextWindow({ endpoint, server, stated: options.contextWindow, askOnlyInDoubt });
  const profile = new ModelProfile(options);
  const negotiation = new Negotiation(connection, features);
  const write = requestWriter(identity, options, profile);
  return {
    ...identity,
    get limits(): ModelLimits {
      const limits = { ...profile.limits, ...window.limits(profile.limits.contextWindow) };
      return profile.isLearned ? { ...limits, windowSource: 'server' } : limits;
    },
    billing: { longCache: options.promptCache === '1h' },
    stream: (request, { signal } = {}) =>
      streamReply(
        {
          request,
          endpoint,
          watcher: server && window.watch(request),
          decoder: new MessageDecoder(endpoint),
          async send(requestSignal, notify) {
            await profile.learn(connection, requestSignal);
            return negotiation.sender((refused) => write(request, refused))(requestSignal, notify);
          },
        },
        signal,
      ),
  };
}
