import { maskValue } from '@terno/internal/secrets/variables';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Layer } from './layers.js';
import type { Provider } from './model-values.js';
import { DEFINITIONS, SETTING_NAMES, type SettingName, type Settings, VENDOR_VARIABLES } from './settings.js';

export interface Resolved {
  settings: Settings;
  sources: Partial<Record<SettingName, string>>;
}

/** These make sense only for the provider that they were written for. */
const PROVIDER_BOUND: readonly SettingName[] = [
  'model',
  'apiKey',
  'baseURL',
  'contextWindow',
  'maxOutputTokens',
  'effort',
  'temperature',
  'topP',
  'extraBody',
  'headers',
];

const OPENAI_MODEL = /^(gpt-|o\d)/;

/** Whose model a name plainly is. */
export function vendorOf(model: string): Provider | undefined {
  if (model.startsWith('claude-')) return 'anthropic';
  if (OPENAI_MODEL.test(model)) return 'openai';
  return /\.gguf$/i.test(model) ? 'local' : undefined;
}

/** The first layer that has a setting gives it. */
export function resolveSettings(layers: readonly Layer[]): Resolved {
  const chosen = pick('provider', layers) ?? inferProvider(layers);
  const provider = chosen.value as Provider;
  const choosing = layers.findIndex(({ values }) => values.provider !== undefined && values.provider !== null);
  const own = layers.filter((layer, index) => {
    const named = layer.values.provider;
    if (named !== undefined && named !== null) return String(named).trim().toLowerCase() === provider;
    // What is given with or above the choice of provider is meant for it.
    return choosing < 0 || index < choosing || !isForAnotherVendor(layer, provider, layers);
  });
  const settings: Record<string, unknown> = {};
  const sources: Resolved['sources'] = {};

  for (const name of SETTING_NAMES) {
    const found =
      name === 'provider' ? chosen : pickFor(provider, name, layers, PROVIDER_BOUND.includes(name) ? own : layers);
    const value = found ? found.value : DEFINITIONS[name].default;
    if (value === undefined) continue;
    settings[name] = value;
    sources[name] = found?.source ?? 'default';
  }
  return { settings: settings as unknown as Settings, sources };
}

/** Whether a layer that names no provider has a model or key that is plainly another's. A gateway may take any. */
function isForAnotherVendor({ values }: Layer, provider: Provider, layers: readonly Layer[]): boolean {
  if (provider === 'openai-compatible' || pickFor(provider, 'baseURL', layers, layers)) return false;
  const [model = '', key = ''] = [values.model, values.apiKey].map((value) => String(value ?? '').trim());
  const anthropic = model.startsWith('claude-') || key.startsWith('sk-ant-');
  const openai = OPENAI_MODEL.test(model) || key.startsWith('sk-proj-');
  return (anthropic && provider !== 'anthropic') || (openai && provider === 'anthropic');
}

interface Found {
  value: unknown;
  source: string;
}

function pickFor(
  provider: Provider,
  name: SettingName,
  layers: readonly Layer[],
  eligible: readonly Layer[],
): Found | undefined {
  const variable = name === 'apiKey' || name === 'baseURL' ? VENDOR_VARIABLES[provider]?.[name] : undefined;
  for (const layer of layers) {
    const found =
      (eligible.includes(layer) ? pick(name, [layer]) : undefined) ??
      (variable ? pickVariable(variable, [layer]) : undefined);
    if (found) return found;
  }
  return undefined;
}

function pick(name: SettingName, layers: readonly Layer[]): Found | undefined {
  const layer = layers.find(({ values }) => values[name] !== undefined && values[name] !== null);
  if (!layer) return undefined;
  const { parse, secret } = DEFINITIONS[name];
  const source = layer.describe(name);
  try {
    return { value: parse(layer.values[name], layer.folder), source };
  } catch (error) {
    throw new TernoError(
      'configuration',
      `"${maskValue(layer.values[name], secret)}" (from ${source}) must be ${messageOf(error)}`,
    );
  }
}

function pickVariable(variable: string, layers: readonly Layer[]): Found | undefined {
  const layer = layers.find(({ variables }) => variables[variable]?.trim());
  return (
    layer && {
      value: layer.variables[variable]?.trim(),
      source: `${variable} in ${layer.file?.path ?? 'the environment'}`,
    }
  );
}

/** With no provider named: what the model, the base URL and the keys point to, and else the embedded model. */
function inferProvider(layers: readonly Layer[]): Found {
  const [model = '', key = '', baseURL] = (['model', 'apiKey', 'baseURL'] as const).map(
    (name) => pick(name, layers)?.value as string | undefined,
  );
  const because = (value: Provider, reason: string): Found => ({ value, source: `implied by ${reason}` });

  const vendor = vendorOf(model);
  if (baseURL && model && vendor !== 'anthropic') return because('openai-compatible', 'the base URL');
  if (vendor) return because(vendor, 'the model');
  if (key) return because(/^sk-(?!ant-)/.test(key) ? 'openai' : 'anthropic', 'the API key');
  for (const layer of layers) {
    for (const [provider, { apiKey }] of Object.entries(VENDOR_VARIABLES)) {
      if (pickVariable(apiKey, [layer])) return because(provider as Provider, apiKey);
    }
  }
  return baseURL
    ? because('openai-compatible', 'the base URL')
    : { value: 'local', source: 'default, as no key is set' };
}
