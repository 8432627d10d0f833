import { isDeepStrictEqual } from 'node:util';
import { maskValue } from '@terno/internal/secrets/variables';
import { TernoError } from '@terno/protocol';
import type { Layer } from './layers.js';
import { resolveSettings } from './resolve.js';
import {
  DEFINITIONS,
  type Definition,
  SETTING_NAMES,
  type SettingName,
  type Settings,
  VENDOR_VARIABLES,
} from './settings.js';
import type { TrustRequest } from './trust.js';

export interface VettedLayer extends Layer {
  /** Set when it has a key or a server that is not used. */
  withheldModel?: TernoError;
}

/** A project's layer with only what may take effect: all of it once trusted, and else what tightens the user's own settings. */
export async function vet(
  layer: Layer,
  above: readonly Layer[],
  below: readonly Layer[],
  trusts: (request: TrustRequest) => Promise<boolean>,
): Promise<VettedLayer> {
  if (!layer.file) return layer;
  const users = below.filter(({ file }) => !file);
  const own = resolveSettings([...above, ...users]).settings;
  const given = SETTING_NAMES.filter((name) => layer.values[name] !== undefined);
  const tighter = given.filter((name) => tightens(name, layer, own));
  const tightened: Layer = {
    ...layer,
    values: Object.fromEntries(tighter.map((name) => [name, layer.values[name]])),
    variables: {},
    rules: { ...layer.rules, allow: [] },
    code: undefined,
  };

  // Nobody is asked about values that would change nothing, whether or not the project's other files are trusted.
  const outcomes = [users, below].map((rest) => ({
    trusted: resolveSettings([...above, layer, ...rest]).settings,
    untrusted: resolveSettings([...above, tightened, ...rest]).settings,
  }));
  const allowed = [...(layer.rules?.allow ?? []).map((rule) => `allow ${rule}`), ...(layer.code?.effects ?? [])];
  if (allowed.length === 0 && outcomes.every(({ trusted, untrusted }) => isDeepStrictEqual(trusted, untrusted)))
    return tightened;

  // Whoever is asked sees them all.
  const effects = [
    ...given
      .filter((name) => !tighter.includes(name))
      .map((name) => `${name} = ${maskValue(layer.values[name], DEFINITIONS[name].secret)}`),
    ...Object.values(VENDOR_VARIABLES).flatMap(({ apiKey, baseURL }) =>
      [apiKey, baseURL].flatMap((name) =>
        layer.variables[name] ? `${name} = ${maskValue(layer.variables[name], name === apiKey)}` : [],
      ),
    ),
    ...allowed,
  ];
  if (await trusts({ ...layer.file, effects })) return layer;
  const hasModel = outcomes.some(
    ({ trusted, untrusted }) => trusted.apiKey !== untrusted.apiKey || trusted.baseURL !== untrusted.baseURL,
  );
  const message = `${layer.file.path} has a model's key or server, but is not trusted. Pass --trust (in code, trust: true), or configure a provider yourself.`;
  return { ...tightened, ...(hasModel && { withheldModel: new TernoError('configuration', message) }) };
}

function tightens(name: SettingName, { values, folder }: Layer, own: Settings): boolean {
  const { parse, harmless } = DEFINITIONS[name] as Definition<unknown>;
  try {
    return harmless?.(parse(values[name], folder), own[name]) ?? false;
  } catch {
    // Resolving reports a bad value, if it is one that counts.
    return false;
  }
}
