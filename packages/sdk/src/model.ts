import { join } from 'node:path';
import type { ModelProgress } from '@terno/llm-local';
import { type LLMClient, TernoError } from '@terno/protocol';
import { type Config, modelProblems } from './config/load-config.js';
import { VENDOR_VARIABLES } from './config/settings.js';

export interface ModelOptions {
  /** Another model of the configured provider. */
  model?: string;
  /** Reports the download of the embedded model. */
  onProgress?: (progress: ModelProgress) => void;
}

/** Only the embedded model has anything to close. */
export type Model = LLMClient & { close?(): Promise<void> };

const VENDOR_URLS = { anthropic: 'https://api.anthropic.com', openai: 'https://api.openai.com/v1' };

/** Where the embedded models and their runtimes are kept. */
export function localFolders({ home }: Config): { cacheDir: string; runtimeDir: string } {
  return { cacheDir: join(home, 'models'), runtimeDir: join(home, 'runtime') };
}

/** The client for the configured provider. Nothing is contacted or downloaded until its first request. */
export async function createModel(config: Config, options: ModelOptions = {}): Promise<Model> {
  const problem = modelProblems.get(config);
  if (problem) throw problem;
  const { provider, apiKey, baseURL, effort } = config.settings;
  const model = options.model ?? config.settings.model;
  const contextWindow = model === config.settings.model ? config.settings.contextWindow : undefined;

  if (provider === 'local') {
    const { local } = await import('@terno/llm-local');
    return local({ model, contextWindow, onProgress: options.onProgress, ...localFolders(config) });
  }
  if (provider === 'openai-compatible') {
    if (!baseURL) throw missing('a base URL', '--base-url or TERNO_LLM_BASE_URL');
    if (!model) throw missing('a model', '--model or TERNO_LLM_MODEL');
    const { openaiCompatible } = await import('@terno/llm-openai');
    return openaiCompatible({ apiKey, baseURL, model, contextWindow, effort });
  }
  if (!apiKey) throw missing('an API key', `${VENDOR_VARIABLES[provider]?.apiKey} or TERNO_LLM_API_KEY`);
  // The URL is always given, so that a vendor's SDK takes none from an environment that the caller replaced.
  const common = { apiKey, baseURL: baseURL ?? VENDOR_URLS[provider], model, contextWindow, effort };
  if (provider === 'openai') return (await import('@terno/llm-openai')).openai(common);
  return (await import('@terno/llm-anthropic')).anthropic(common);

  function missing(what: string, setting: string): TernoError {
    return new TernoError('configuration', `The provider ${provider} needs ${what}. Set ${setting}.`);
  }
}
