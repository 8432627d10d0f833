import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { isSecretName } from '@terno/internal/secrets/names';
import { maskValue, secretsIn, secretsInEnvFile } from '@terno/internal/secrets/variables';
import { type NoticeLevel, TernoError } from '@terno/protocol';
import type { CodeSettings } from './code-settings.js';
import { dotenvFiles, readConfigFile } from './files.js';
import {
  dotenvLayer,
  type Layer,
  type PermissionRules,
  settingsLayer,
  type Variables,
  variableLayer,
} from './layers.js';
import { findLimits, type RuleSet } from './limits.js';
import type { FallbackModel } from './model-values.js';
import { findProject, type Project, projectAt, withStateIn } from './project.js';
import { projectSecrets } from './project-secrets.js';
import { resolveSettings } from './resolve.js';
import { DEFINITIONS, SETTING_NAMES, type SettingName, type Settings } from './settings.js';
import { createTrust, type TrustOption, type TrustRequest } from './trust.js';
import { path } from './values.js';
import { type VettedLayer, vet } from './vetting.js';

export interface LoadConfigOptions extends Partial<Omit<Settings, 'fallback'>> {
  /** Each is `MODEL`, `PROVIDER:MODEL` or an object. */
  fallback?: readonly (string | FallbackModel)[];
  /** It is its own project. Default: the current folder, in the project that it belongs to. */
  workdir?: string;
  /** Stands in for the current folder, and so belongs to the project above it. `workdir` wins. */
  cwd?: string;
  /** Default: `process.env`, which is never changed. */
  env?: Variables;
  /** Default: only files that were trusted before, and have not changed. */
  trust?: TrustOption;
  /** `false` leaves out the ask and deny rules of Claude Code's settings. */
  coding?: boolean;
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
  /** The same rules, by the folder at which their paths start. */
  readonly ruleSets: readonly RuleSet[];
  /** The hooks and plugins of the user's settings and of the project's trusted ones, the user's first. */
  readonly code: readonly CodeSettings[];
  readonly workdir: string;
  readonly project: Project;
  /** The user's own state: `TERNO_HOME`, or `~/.terno`. */
  readonly home: string;
  /** Each setting with its source, safe to print. */
  report(): SettingReport[];
  /** The secret values that the environment, `.env` and the settings hold, for masking. */
  secrets(): string[];
  /** Those that the project's other `.env` files and the like hold by now. */
  fileSecrets(): Promise<readonly string[]>;
  /** Where a relative path inside a setting's text starts: beside the project's settings that gave it, or at `workdir`. */
  folderOf(name: SettingName): string;
  /** Whether a project's file may take effect. It may ask the user, and it warns on a no. */
  trusts(request: TrustRequest): Promise<boolean>;
  /** The environment, with those of `names` that only `.env` has. They need it to be trusted. */
  variables(names?: readonly string[]): Promise<Variables>;
}

/** Reads options, then the environment, the project's `.env` files and its settings, each nearest first, and the user's. */
export async function loadConfig(options: LoadConfigOptions = {}): Promise<Config> {
  const { env = process.env } = options;
  const warn = (message: string): void => options.onNotice?.(message, 'warning');
  const workdir = await existingFolder(options.workdir ?? (options.cwd ? await withoutLinks(options.cwd) : '.'));
  const home = env.TERNO_HOME ? path(env.TERNO_HOME, process.cwd()) : join(homedir(), '.terno');
  const trusts = createTrust(home, options.trust, warn);

  const userHome = env.HOME || homedir();
  const around = options.workdir === undefined ? findProject(workdir, userHome) : projectAt(workdir);
  const project = withStateIn(around, env.TERNO_PROJECT_STATE, home);

  const [envFiles, userFile, ...projectFiles] = await Promise.all([
    dotenvFiles(project.folders, project.root),
    readConfigFile(join(home, 'settings.json')),
    ...project.folders.map((folder) => readConfigFile(join(folder, '.terno', 'settings.json'))),
  ]);
  const dotenvs = await Promise.all(envFiles.map((file) => dotenvLayer(file, warn)));
  const environment = variableLayer(env, workdir, warn);
  for (const { variables, file } of env.HTTPS_PROXY || env.https_proxy ? [] : dotenvs) {
    const unused = ['HTTPS_PROXY', 'https_proxy'].find((name) => variables[name]);
    if (unused)
      warn(`${unused} in ${file?.path} is not used. A proxy is taken only from the environment, so export it there.`);
  }
  const projectLayers: Layer[] = [];
  for (const file of projectFiles) {
    if (file && file.path !== userFile?.path)
      projectLayers.push(await settingsLayer(file, dirname(dirname(file.path)), true, warn));
  }
  const found: Layer[] = [
    { describe: (name: SettingName) => `the ${name} option`, values: options, variables: {}, folder: workdir },
    environment,
    ...dotenvs,
    ...projectLayers,
    userFile && (await settingsLayer(userFile, home, false, warn)),
  ].filter((layer) => layer !== undefined);
  const layers: VettedLayer[] = [];
  for (const [index, layer] of found.entries()) layers.push(await vet(layer, layers, found.slice(index + 1), trusts));

  const reach = { around: options.workdir === undefined, claude: options.coding !== false };
  const ruleSets = [
    ...layers.flatMap(({ rules, file, folder }): RuleSet[] => {
      if (!rules || file) return rules ? [{ ...rules, folder }] : [];
      // The user's rules are written for any project, and are meant wherever in it they start.
      return [...new Set([workdir, project.root])].map((each) => ({ ...rules, folder: each }));
    }),
    ...(await findLimits({ project, workdir, userHome, warn, ...reach })),
  ];

  const { settings, sources } = resolveSettings(layers);
  const withheld = layers.find((layer) => layer.withheldModel)?.withheldModel;
  const usable =
    settings.apiKey ?? settings.baseURL ?? (settings.provider === 'local' && !sources.provider?.startsWith('default'));
  const rules = (kind: keyof PermissionRules): string[] => [...new Set(ruleSets.flatMap((set) => set[kind] ?? []))];

  const config: Config = {
    settings,
    permissions: { allow: rules('allow'), ask: rules('ask'), deny: rules('deny') },
    ruleSets,
    code: layers.flatMap(({ code }) => code ?? []).reverse(),
    workdir,
    project,
    home,
    fileSecrets: projectSecrets(project, warn),
    folderOf: (name) => projectLayers.find((layer) => layer.describe(name) === sources[name])?.folder ?? workdir,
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
      return [
        ...new Set([
          ...[env, Object.fromEntries(own)].flatMap(secretsIn),
          ...dotenvs.flatMap(({ variables }) => secretsInEnvFile(variables)),
          ...modelSecrets(settings),
        ]),
      ];
    },
    async variables(names = []) {
      const all = { ...env };
      for (const { variables, file } of dotenvs) {
        const missing = names.filter((name) => all[name] === undefined && variables[name] !== undefined);
        const effects = missing.map((name) => `${name} = ${maskValue(variables[name], isSecretName(name))}`);
        if (!file || missing.length === 0 || !(await trusts({ ...file, effects }))) continue;
        for (const name of missing) all[name] = variables[name];
      }
      return all;
    },
  };
  if (withheld && !usable) modelProblems.set(config, withheld);
  return config;
}

/** Those inside settings that are not plain text. */
function modelSecrets({ headers = {}, fallback = [] }: Settings): string[] {
  const values = Object.entries(headers).map(([name, value]) => [name, value.replace(/^(Bearer|Basic) /i, '')]);
  return [
    ...secretsInEnvFile(Object.fromEntries(values)),
    ...fallback.flatMap(({ apiKey }) => secretsIn({ API_KEY: apiKey })),
  ];
}

/** The current folder has no links in it, and the search for a project relies on that. */
function withoutLinks(folder: string): Promise<string> {
  return realpath(folder).catch(() => folder);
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
