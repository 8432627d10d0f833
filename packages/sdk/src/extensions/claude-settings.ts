import { join } from 'node:path';
import { isObject } from '@terno/internal/is-object';
import { messageOf } from '@terno/internal/text';
import type { CodeSettings } from '../config/code-settings.js';
import { parseJsonFile, readConfigFile, type TextFile } from '../config/files.js';
import type { Config } from '../config/load-config.js';
import { homeDirOf } from './folders.js';

/** The hooks of Claude Code's settings: the user's, and the project's that are trusted. */
export async function claudeSettings(config: Config, warn: (message: string) => void): Promise<CodeSettings[]> {
  const users = join(await homeDirOf(config), '.claude', 'settings.json');
  const projects = config.project.folders
    .toReversed()
    .flatMap((folder) => ['settings.json', 'settings.local.json'].map((name) => join(folder, '.claude', name)));
  let found: CodeSettings[] = [];
  let disabled = false;
  for (const path of new Set([users, ...projects])) {
    const file = await readConfigFile(path);
    if (!file) continue;
    const own = path === users;
    const { settings, disables } = await parse(file).catch(async (error: unknown) => {
      const guards = /PreTool/i.test(file.content);
      if (guards && (own || (await config.trusts({ ...file, effects: ['hooks, which cannot be read'] })))) throw error;
      warn(`${messageOf(error)} It is ignored.`);
      return { settings: undefined, disables: undefined };
    });
    if (!settings) continue;
    const effects = [...settings.effects, ...(disables ? ["switch off Claude Code's other hooks"] : [])];
    if (!own && effects.length > 0 && !(await config.trusts({ ...file, effects }))) settings.hooks = [];
    else if (own || effects.length > 0) disabled = disables ?? disabled;
    found.push(settings);
  }
  if (disabled) found = found.map((each) => ({ ...each, hooks: [] }));
  return found;
}

async function parse(file: TextFile): Promise<{ settings: CodeSettings; disables?: boolean }> {
  const { hooks, enabledPlugins, disableAllHooks } = await parseJsonFile(file);
  const { codeSettings } = await import('../config/code-settings.js');
  const settings = codeSettings({ hooks }, file.path, '');
  if (isObject(enabledPlugins) && Object.values(enabledPlugins).includes(true))
    settings.unsupported.push('its plugins');
  return { settings, disables: typeof disableAllHooks === 'boolean' ? disableAllHooks : undefined };
}
