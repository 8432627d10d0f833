import { secretDetector } from '@terno/internal/secrets/detector';
import { dataMasker, maskText } from '@terno/internal/secrets/mask';
import type { Embedder, LLMClient, SecretDetector } from '@terno/protocol';
import type { Config } from './config/load-config.js';

/** Finds the secrets of the environment, the settings and the project's files, and whatever has a key's shape. */
export function detectorFor(config: Config, more: readonly (string | undefined)[] = []): SecretDetector {
  return secretDetector([...config.secrets(), ...more], config.fileSecrets);
}

export function maskedEmbedder(
  embedder: Embedder & { close?(): Promise<void> },
  secrets: SecretDetector,
): Embedder & { close?(): Promise<void> } {
  return {
    get id() {
      return embedder.id;
    },
    async embed(texts, options) {
      await secrets.refresh?.();
      return embedder.embed(
        texts.map((text) => maskText(text, secrets)),
        options,
      );
    },
    close: embedder.close?.bind(embedder),
  };
}

/** For work that talks to a model with no agent of ours, and so no plugin, in between. */
export function maskedModel(llm: LLMClient, secrets: SecretDetector): LLMClient {
  const mask = dataMasker(secrets);
  const stream: LLMClient['stream'] = async function* (request, options) {
    await secrets.refresh?.();
    const messages = request.messages.map((message) => (message.role === 'assistant' ? message : mask(message)));
    yield* llm.stream({ ...request, system: mask(request.system), messages }, options);
  };
  return new Proxy(llm, { get: (target, name) => (name === 'stream' ? stream : Reflect.get(target, name)) });
}
