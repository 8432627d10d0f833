import type { Layer } from './layers.js';
import { PROVIDER_BOUND, resolveSettings } from './resolve.js';
import type { SettingName } from './settings.js';

export interface Takeover {
  /** A line each, for the person who is asked. */
  effects: string[];
  /** The layer without what would have those effects. */
  without: Layer;
}

/**
 * A project may fill in a model where the user has none. To send their conversations to another account than their
 * own, or away from their own server or the embedded model, it needs trust.
 */
export function takeoverBy(layer: Layer, above: readonly Layer[], below: readonly Layer[]): Takeover {
  const own = resolveSettings([...above, ...below]);
  const next = resolveSettings([...above, layer, ...below]);
  const isFromLayer = (name: SettingName): boolean =>
    next.settings[name] !== own.settings[name] && Boolean(next.sources[name]?.endsWith(` in ${layer.file?.path}`));
  const { provider, apiKey, baseURL, embeddingProvider, embeddingBaseURL } = own.settings;
  const embedded = provider === 'local' && !own.sources.provider?.startsWith('default');
  const selfHosted = embedded || baseURL !== undefined;

  const effects: string[] = [];
  let without = layer;
  const leavesHost =
    selfHosted && next.settings.provider !== 'local' && (embedded || next.settings.baseURL !== baseURL);
  if (leavesHost || (apiKey !== undefined && isFromLayer('apiKey'))) {
    const key = isFromLayer('apiKey') ? " with this file's key" : '';
    effects.push(`provider = ${next.settings.provider}${key}, in place of your own set-up for ${provider}`);
    without = { ...withoutSettings(without, ['provider', ...PROVIDER_BOUND]), variables: {} };
  }
  if (selfHosted && !embeddingProvider && !embeddingBaseURL && isFromLayer('embeddingApiKey')) {
    effects.push("embedding of your memories and messages with this file's key");
    without = withoutSettings(without, ['embeddingApiKey']);
  }
  return { effects, without };
}

export function withoutSettings(layer: Layer, names: readonly SettingName[]): Layer {
  const kept = Object.entries(layer.values).filter(([name]) => !names.includes(name as SettingName));
  return { ...layer, values: Object.fromEntries(kept) };
}
