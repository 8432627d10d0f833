import { join } from 'node:path';
import type { ModelProgress } from '@terno/llm-local';
import { type LLMClient, TernoError } from '@terno/protocol';
import { type Config, modelProblems } from './config/load-config.js';
import type { FallbackModel } from './config/model-values.js';
import { vendorOf } from './config/resolve.js';
import { type Settings, VENDOR_VARIABLES } from './config/settings.js';

export interface ModelOptions {
  /** Another model of the configured provider. */
  model?: string;
  /** Reports the download of the embedded model. */
  onProgress?: (progress: ModelProgress) => void;
}

/** Only the embedded model has anything to close. */
export type Model = LLMClient & { close?(): Promise<void> };

type ModelSettings = Pick<Settings, 'provider'> & Partial<Settings>;

export const VENDOR_URLS = { anthropic: 'https://api.anthropic.com', openai: 'https://api.openai.com/v1' };

/** Where the embedded models and their runtimes are kept. */
export function localFolders({ home }: Config): { cacheDir: string; runtimeDir: string } {
  return { cacheDir: join(home, 'models'), runtimeDir: join(home, 'runtime') };
}

/** Whether the embedded model is in use only for want of a key. */
export function isDefaultModel(config: Config): boolean {
  const source = config.report().find(({ name }) => name === 'provider')?.source;
  return config.settings.provider === 'local' && Boolean(source?.startsWith('default'));
}

/** The client for the configured provider. Nothing is contacted or downloaded until its first request. */
export async function createModel(config: Config, options: ModelOptions = {}): Promise<Model> {
  const problem = modelProblems.get(config);
  if (problem) throw problem;
  const { settings } = config;
  const { model = settings.model } = options;
  const contextWindow = model === settings.model ? settings.contextWindow : undefined;
  return connect(config, { ...settings, model, contextWindow }, options);
}

/** A key, headers and extra fields go only to the server that they were given for. */
export async function createFallback(
  config: Config,
  entry: FallbackModel,
  options: Pick<ModelOptions, 'onProgress'> = {},
): Promise<Model> {
  const { settings } = config;
  const { model, contextWindow } = entry;
  // A gateway may offer any vendor's models.
  const implied = settings.provider === 'openai-compatible' ? undefined : vendorOf(model);
  const { provider = entry.baseURL ? 'openai-compatible' : (implied ?? settings.provider) } = entry;
  if (provider === settings.provider && (entry.baseURL ?? settings.baseURL) === settings.baseURL)
    return connect(config, { ...settings, model, contextWindow, apiKey: entry.apiKey ?? settings.apiKey }, options);

  const names = entry.baseURL ? undefined : VENDOR_VARIABLES[provider];
  const variables = await config.variables(names && Object.values(names));
  const apiKey = entry.apiKey ?? (names && variables[names.apiKey]?.trim());
  const baseURL = entry.baseURL ?? ((names && variables[names.baseURL]?.trim()) || undefined);
  if (provider === 'openai-compatible' ? !baseURL : provider !== 'local' && !apiKey) {
    const need = provider === 'openai-compatible' ? 'a baseURL' : `an apiKey${names ? `, or set ${names.apiKey}` : ''}`;
    throw new TernoError(
      'configuration',
      `The fallback ${model} can't be reached. Give its entry in \`fallback\` ${need}.`,
    );
  }
  return connect(config, { provider, model, contextWindow, apiKey, baseURL }, options);
}

async function connect(config: Config, settings: ModelSettings, { onProgress }: ModelOptions): Promise<Model> {
  const { provider, model, apiKey, baseURL, contextWindow, maxOutputTokens } = settings;
  const { effort, headers, temperature, topP, extraBody } = settings;
  const common = { apiKey, model, contextWindow, maxOutputTokens, effort, headers, temperature, topP, extraBody };

  if (provider === 'local') {
    const { local } = await import('@terno/llm-local');
    return local({ model, contextWindow, maxOutputTokens, onProgress, ...localFolders(config) });
  }
  if (provider === 'openai-compatible') {
    if (!baseURL) throw missing('a base URL', '--base-url or TERNO_LLM_BASE_URL');
    if (!model) throw missing('a model', '--model or TERNO_LLM_MODEL');
    return (await import('@terno/llm-openai')).openaiCompatible({ ...common, baseURL, model });
  }
  if (!apiKey) throw missing('an API key', `${VENDOR_VARIABLES[provider]?.apiKey} or TERNO_LLM_API_KEY`);
  // The URL is always given, so that a vendor's SDK takes none from an environment that the caller replaced.
  const vendor = { ...common, baseURL: baseURL ?? VENDOR_URLS[provider] };
  if (provider === 'openai') return (await import('@terno/llm-openai')).openai(vendor);
  return (await import('@terno/llm-anthropic')).anthropic(vendor);

  function missing(what: string, setting: string): TernoError {
    return new TernoError('configuration', `The provider ${provider} needs ${what}. Set ${setting}.`);
  }
}
