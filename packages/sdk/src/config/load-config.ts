import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type NoticeLevel, TernoError } from '@terno/protocol';
import { nearestFile, readConfigFile } from './files.js';
import {
  dotenvLayer,
  type Layer,
  type PermissionRules,
  settingsLayer,
  type Variables,
  variableLayer,
} from './layers.js';
import { resolveSettings } from './resolve.js';
import { isSecretName, maskValue, secretsIn } from './secrets.js';
import { DEFINITIONS, SETTING_NAMES, type SettingName, type Settings, VENDOR_VARIABLES } from './settings.js';
import { createTrust, type TrustOption, type TrustRequest } from './trust.js';
import { path } from './values.js';
import { vet } from './vetting.js';

export interface LoadConfigOptions extends Partial<Settings> {
  /** Default: the current folder. */
  workdir?: string;
  /** Default: `process.env`, which is never changed. */
  env?: Variables;
  /** Default: only files that were trusted before, and have not changed. */
  trust?: TrustOption;
  onNotice?: (message: string, level: NoticeLevel) => void;
}

export interface SettingReport {
  name: SettingName;
  variable: string;
  /** With secrets masked. Absent when unset. */
  value?: string;
  source?: string;
}

export interface Config {
  readonly settings: Readonly<Settings>;
  /** From the user's settings and the project's. */
  readonly permissions: Readonly<PermissionRules>;
  readonly workdir: string;
  /** The user's own state: `TERNO_HOME`, or `~/.terno`. */
  readonly home: string;
  /** Each setting with its source, safe to print. */
  report(): SettingReport[];
  /** The secret values that the environment, `.env` and the settings hold, for masking. */
  secrets(): string[];
  /** Whether a project's file may take effect. It may ask the user, and it warns on a no. */
  trusts(request: TrustRequest): Promise<boolean>;
  /** The environment, with those of `names` that only `.env` has. Other than a vendor's key, they need it to be trusted. */
  variables(names?: readonly string[]): Promise<Variables>;
}

/** Reads options, then the environment, the nearest `.env`, the project's settings and the user's. */
export async function loadConfig(options: LoadConfigOptions = {}): Promise<Config> {
  const { env = process.env } = options;
  const warn = (message: string): void => options.onNotice?.(message, 'warning');
  const workdir = await existingFolder(options.workdir ?? '.');
  const home = env.TERNO_HOME ? path(env.TERNO_HOME, process.cwd()) : join(homedir(), '.terno');
  const trusts = createTrust(home, options.trust, warn);

  const [dotenvFile, projectFile, userFile] = await Promise.all([
    nearestFile(workdir, '.env'),
    readConfigFile(join(workdir, '.terno', 'settings.json')),
    readConfigFile(join(home, 'settings.json')),
  ]);
  const dotenv = dotenvFile && (await dotenvLayer(dotenvFile, warn));
  const found: (Layer | undefined)[] = [
    { describe: (name) => `the ${name} option`, values: options, variables: {}, folder: workdir },
    variableLayer(env, workdir, warn),
    dotenv,
    projectFile && projectFile.path !== userFile?.path
      ? await settingsLayer(projectFile, workdir, true, warn)
      : undefined,
    userFile && (await settingsLayer(userFile, home, false, warn)),
  ];
  const layers: Awaited<ReturnType<typeof vet>>[] = [];
  const userLayers = found.slice(-1).filter((layer) => layer !== undefined);
  for (const layer of found) if (layer) layers.push(await vet(layer, layers, userLayers, trusts));

  const { settings, sources } = resolveSettings(layers);
  const withheldKey = layers.find((layer) => layer.withheldKey)?.withheldKey;
  const usable =
    settings.apiKey ?? settings.baseURL ?? (settings.provider === 'local' && !sources.provider?.startsWith('default'));
  const rules = (kind: keyof PermissionRules): string[] => layers.flatMap((layer) => layer.rules?.[kind] ?? []);

  const config: Config = {
    settings,
    permissions: { allow: rules('allow'), ask: rules('ask'), deny: rules('deny') },
    workdir,
    home,
    trusts,
    report: () =>
      SETTING_NAMES.map((name) => {
        const { variable, secret } = DEFINITIONS[name];
        return {
          name,
          variable,
          ...(name in settings && { value: maskValue(settings[name], secret), source: sources[name] }),
        };
      }),
    secrets() {
      const own = SETTING_NAMES.filter((name) => typeof settings[name] === 'string').map((name) => [
        DEFINITIONS[name].variable,
        settings[name],
      ]);
      return [...new Set([env, dotenv?.variables ?? {}, Object.fromEntries(own)].flatMap(secretsIn))].filter(Boolean);
    },
    async variables(names = []) {
      const vetted = layers.find((layer) => dotenvFile && layer.file === dotenvFile)?.variables ?? {};
      const isKey = (name: string): boolean => Object.values(VENDOR_VARIABLES).some(({ apiKey }) => apiKey === name);
      const missing = names.filter((name) => env[name] === undefined && dotenv?.variables[name] !== undefined);
      const risky = missing.filter((name) => !isKey(name));
      const effects = risky.map((name) => `${name} = ${maskValue(dotenv?.variables[name], isSecretName(name))}`);
      const trusted = dotenvFile && risky.length > 0 && (await trusts({ ...dotenvFile, effects }));
      const added = missing.map((name) => [
        name,
        trusted ? dotenv?.variables[name] : isKey(name) ? vetted[name] : undefined,
      ]);
      return { ...env, ...Object.fromEntries(added.filter(([, value]) => value !== undefined)) };
    },
  };
  if (withheldKey && !usable) modelProblems.set(config, withheldKey);
  return config;
}

async function existingFolder(given: string): Promise<string> {
  let folder = given;
  try {
    // This throws when the current folder has been deleted.
    folder = resolve(given);
    if ((await stat(folder)).isDirectory()) return folder;
  } catch {}
  throw new TernoError('configuration', `The working folder ${folder} does not exist, or is not a folder.`);
}

/** Why a configuration has no model to offer. Raised only when one is needed, so that it can still be shown. */
export const modelProblems = new WeakMap<Config, TernoError>();
