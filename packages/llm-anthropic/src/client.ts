import { checkProviderOptions, Negotiation, streamReply } from '@terno/llm-kit';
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
  const { endpoint } = connection;
  const profile = new ModelProfile(options);
  const negotiation = new Negotiation(connection, features);
  const write = requestWriter(identity, options, profile);
  return {
    ...identity,
    get limits(): ModelLimits {
      return profile.limits;
    },
    stream: (request, { signal } = {}) =>
      streamReply(
        {
          endpoint,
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
