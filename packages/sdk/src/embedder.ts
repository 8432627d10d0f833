import { type Embedder, type SecretDetector, TernoError } from '@terno/protocol';
import type { Config } from './config/load-config.js';
import { detectorFor, maskedEmbedder } from './masking.js';
import { localFolders, type ModelOptions } from './model.js';

const OPENAI_URL = 'https://api.openai.com/v1';

/** Only the embedded model has anything to close. */
export type ConfiguredEmbedder = Embedder & { close?(): Promise<void> };

interface Server {
  apiKey?: string;
  baseURL: string;
  headers?: Record<string, string>;
}

/** The embedder that memory and knowledge share; undefined when search is by keywords alone. It loads nothing until used. */
export async function createEmbedder(
  config: Config,
  options: Pick<ModelOptions, 'onProgress'> & { secrets?: SecretDetector } = {},
): Promise<ConfiguredEmbedder | undefined> {
  const embedder = await configuredEmbedder(config, options);
  return embedder && maskedEmbedder(embedder, options.secrets ?? detectorFor(config));
}

async function configuredEmbedder(
  config: Config,
  options: Pick<ModelOptions, 'onProgress'>,
): Promise<ConfiguredEmbedder | undefined> {
  const { embeddingProvider, embeddingModel: model } = config.settings;
  if (embeddingProvider === 'none') return undefined;
  if (embeddingProvider === 'local') {
    const { localEmbedder } = await import('@terno/llm-local');
    return localEmbedder({ model, onProgress: options.onProgress, ...localFolders(config) });
  }
  const server = await serverFor(config);
  // A gateway wants its headers on embeddings too.
  if (server && server.baseURL === config.settings.baseURL) server.headers = config.settings.headers;
  if (server) return (await import('@terno/llm-openai')).openaiEmbedder({ ...server, model });
  if (!embeddingProvider) return undefined;
  throw new TernoError(
    'configuration',
    'The embedding provider openai needs a key. Set TERNO_EMBEDDING_API_KEY or OPENAI_API_KEY.',
  );
}

/** A key goes only to the server that it was given for. A key that is merely there is no choice of a second vendor. */
async function serverFor(config: Config): Promise<Server | undefined> {
  const { provider, apiKey, baseURL, embeddingProvider, embeddingModel, embeddingApiKey, embeddingBaseURL } =
    config.settings;
  if (embeddingBaseURL) {
    return {
      baseURL: embeddingBaseURL,
      apiKey: embeddingApiKey ?? (embeddingBaseURL === baseURL ? apiKey : undefined),
    };
  }
  if (provider === 'openai' && (embeddingApiKey ?? apiKey))
    return { apiKey: embeddingApiKey ?? apiKey, baseURL: baseURL ?? OPENAI_URL };
  const asked = Boolean(embeddingProvider ?? embeddingApiKey);
  if (provider === 'openai-compatible' && baseURL && embeddingModel && !asked) return { apiKey, baseURL };
  if (!asked && !(provider === 'anthropic' && embeddingModel?.startsWith('text-embedding-'))) return undefined;
  const key = embeddingApiKey ?? (await config.variables(['OPENAI_API_KEY'])).OPENAI_API_KEY?.trim();
  if (!key) return undefined;
  return { apiKey: key, baseURL: (await config.variables(['OPENAI_BASE_URL'])).OPENAI_BASE_URL?.trim() || OPENAI_URL };
}
