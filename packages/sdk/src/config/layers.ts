import { dirname } from 'node:path';
import { parseDotenv } from '@terno/internal/formats/dotenv';
import { TernoError } from '@terno/protocol';
import type { CodeSettings } from './code-settings.js';
import type { TextFile } from './files.js';
import { DEFINITIONS, SETTING_NAMES, type SettingName, VENDOR_VARIABLES } from './settings.js';
import { didYouMean } from './values.js';

export type Variables = Readonly<Record<string, string | undefined>>;

export interface PermissionRules {
  allow: string[];
  ask: string[];
  deny: string[];
}

/** One source of settings, not yet parsed. */
export interface Layer {
  /** Where a setting came from, for people. */
  describe(name: SettingName): string;
  values: Partial<Record<SettingName, unknown>>;
  variables: Variables;
  rules?: Partial<PermissionRules>;
  /** What it would have Terno run. */
  code?: CodeSettings;
  /** Anchors relative paths. */
  folder: string;
  /** Set when the source came with the project, and so needs trust. */
  file?: TextFile;
}

/** Variables of ours that are not settings. */
const OTHER_VARIABLES = ['TERNO_HOME', 'TERNO_PROJECT_STATE'];
/** Those of tests and examples, and those that hooks and commands are given. */
const UNCHECKED = /^TERNO_(TEST_|CONTRACT_|EVAL_|ARGUMENT_|PROJECT_DIR$|BIN$)/;

export function variableLayer(
  variables: Variables,
  folder: string,
  warn: (message: string) => void,
  file?: TextFile,
): Layer {
  const known = [...SETTING_NAMES.map((name) => DEFINITIONS[name].variable), ...OTHER_VARIABLES];
  for (const name of Object.keys(variables)) {
    if (!name.startsWith('TERNO_') || known.includes(name) || UNCHECKED.test(name) || !variables[name]) continue;
    warn(`${name}${file ? ` in ${file.path}` : ''} is not a setting.${didYouMean(name, known) || ' It is ignored.'}`);
  }
  const describe = (name: SettingName): string => `${DEFINITIONS[name].variable} in ${file?.path ?? 'the environment'}`;
  return { describe, values: valuesFrom((name) => variables[DEFINITIONS[name].variable]), variables, folder, file };
}

/** Null, and as a rule empty text, count as unset. */
function valuesFrom(read: (name: SettingName) => unknown): Layer['values'] {
  return Object.fromEntries(
    SETTING_NAMES.map((name) => {
      const raw = read(name) ?? undefined;
      return [name, typeof raw === 'string' && raw.trim() === '' ? DEFINITIONS[name].empty : raw];
    }),
  );
}

export async function dotenvLayer(file: TextFile, warn: (message: string) => void): Promise<Layer> {
  const variables = await parseDotenv(file.content);
  const ours = [
    ...SETTING_NAMES.map((name) => DEFINITIONS[name].variable),
    ...Object.values(VENDOR_VARIABLES).flatMap(Object.values),
  ];
  for (const name of ours.filter((each) => /\$\{\w+/.test(variables[each] ?? '')))
    warn(`${name} in ${file.path} refers to a variable, and is taken as typed. Write the value itself.`);
  return variableLayer(variables, dirname(file.path), warn, file);
}

/** Whether a key has ask or deny rules, as `permission` or a `deny` at the top level does. */
function holdsLimits(key: string, value: unknown): boolean {
  const lists = Object.entries({ ...Object(value), [key]: value });
  return lists.some(([name, list]) => /^(ask|deny)$/i.test(name) && Array.isArray(list) && list.length > 0);
}

export async function settingsLayer(
  file: TextFile,
  folder: string,
  fromProject: boolean,
  warn: (message: string) => void,
): Promise<Layer> {
  const { permissions, hooks, plugins, ...values } = await (await import('./settings-file.js')).parseSettings(file);
  for (const [key, value] of Object.entries(values)) {
    if (!(key in DEFINITIONS) && holdsLimits(key, value))
      throw new TernoError(
        'configuration',
        `${key} in ${file.path} is not a setting, so its rules would not hold. Write "permissions": { "deny": [...], "ask": [...] }.`,
      );
    if (!(key in DEFINITIONS))
      warn(
        `${key} in ${file.path} is not a setting.${didYouMean(key, [...SETTING_NAMES, 'permissions', 'hooks', 'plugins'])}`,
      );
  }
  return {
    describe: (name) => `${name} in ${file.path}`,
    values: valuesFrom((name) => values[name]),
    variables: {},
    rules: permissions,
    ...((hooks || plugins) !== undefined && {
      code: (await import('./code-settings.js')).codeSettings({ hooks, plugins }, file.path, folder),
    }),
    folder,
    file: fromProject ? file : undefined,
  };
}
