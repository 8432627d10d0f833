import { TernoError } from '@terno/protocol';
import type { Layer } from './layers.js';
import { maskValue } from './secrets.js';
import { DEFINITIONS, SETTING_NAMES, type SettingName, VENDOR_VARIABLES } from './settings.js';
import { takeoverBy, withoutSettings } from './takeover.js';
import type { TrustRequest } from './trust.js';

const VENDORS = Object.values(VENDOR_VARIABLES);

/** A project's layer with only what may take effect: all of it once trusted, else its harmless part. */
export async function vet(
  layer: Layer,
  above: readonly Layer[],
  below: readonly Layer[],
  trusts: (request: TrustRequest) => Promise<boolean>,
): Promise<Layer & { withheldKey?: TernoError }> {
  if (!layer.file) return layer;
  const risky = SETTING_NAMES.filter((name) => isRisky(name, layer.values[name]));
  const redirects = VENDORS.map(({ baseURL }) => baseURL).filter((name) => layer.variables[name]);
  const overridden = (name: SettingName): boolean => above.some(({ values }) => values[name] !== undefined);
  const effects = [
    ...risky.map((name) => ({ name, line: `${name} = ${maskValue(layer.values[name], DEFINITIONS[name].secret)}` })),
    ...redirects.map((name) => ({ name: 'baseURL' as const, line: `${name} = ${maskValue(layer.variables[name])}` })),
  ];
  const allowed = (layer.rules?.allow ?? []).map((rule) => `allow ${rule}`);

  // A key that was meant for the file's own server must not go to the vendor in its place.
  const keyIsForeign = effects.some(({ name }) => name === 'baseURL') && !overridden('baseURL');
  const dropped: SettingName[] = keyIsForeign ? [...risky, 'apiKey'] : [...risky];
  if (risky.includes('embeddingBaseURL') && !overridden('embeddingBaseURL')) dropped.push('embeddingApiKey');
  const keys = keyIsForeign ? [] : VENDORS.map(({ apiKey }) => apiKey);
  const harmless: Layer = {
    ...withoutSettings(layer, dropped),
    variables: Object.fromEntries(keys.map((name) => [name, layer.variables[name]])),
    rules: { ...layer.rules, allow: [] },
  };
  const takeover = takeoverBy(harmless, above, below);

  // Nobody is asked about values that could not take effect anyway. Whoever is asked sees them all.
  const others = [...takeover.effects, ...allowed];
  const matters = others.length > 0 || effects.some(({ name }) => !overridden(name));
  if (matters && (await trusts({ ...layer.file, effects: [...effects.map(({ line }) => line), ...others] })))
    return layer;
  return {
    ...takeover.without,
    ...(keyIsForeign && {
      withheldKey: new TernoError(
        'configuration',
        `${layer.file.path} names a model server, but is not trusted. Pass --trust (in code, trust: true), or configure a provider yourself.`,
      ),
    }),
  };
}

function isRisky(name: SettingName, raw: unknown): boolean {
  const { harmless } = DEFINITIONS[name];
  if (raw === undefined || harmless === true) return false;
  return typeof raw === 'object' || !harmless?.(String(raw).trim().toLowerCase());
}
