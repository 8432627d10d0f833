import type { Plugin } from '@terno/protocol';
import { claudeSettings } from '../extensions/claude-settings.js';
import { definitionFiles } from '../extensions/folders.js';
import type { Assembly, Feature } from './feature.js';

/** Command files, subagents from Markdown, and the hooks and plugins of settings. */
export const extensionsFeature: Feature = {
  name: 'extensions',
  setup,
  findCommands: async ({ agent }) => (await import('../extensions/find-commands.js')).fileCommands(agent.config),
};

async function setup(assembly: Assembly): Promise<Plugin[]> {
  const { config, options, features, notice } = assembly;
  const warn = (message: string): void => notice(message, 'warning');
  // These files are written for a coding agent, not for a service that happens to run beside them.
  const isCoding = options.coding !== false;
  const settings = [...(isCoding ? await claudeSettings(config, warn) : []), ...config.code];
  const files = isCoding ? await definitionFiles(config, 'agents', warn) : [];
  const plugins: Plugin[] = [];
  const hooks = settings.flatMap((each) => each.hooks);

  for (const each of settings) {
    if (each.unsupported.length > 0) warn(`In ${each.path}, Terno can't honour: ${each.unsupported.join('; ')}.`);
    if (each.plugins.length > 0)
      plugins.push(...(await (await import('../extensions/plugin-modules.js')).loadPlugins(each)));
  }
  if (files.length > 0) {
    const read = await (await import('./subagent-files.js')).readSubagents(files, assembly);
    plugins.push({ name: 'subagent-files', setup: () => ({ subagents: read.subagents }) });
    hooks.push(...read.hooks);
  }
  if (hooks.length === 0) return plugins;
  const { commandHooks } = await import('../extensions/hooks/plugin.js');
  return [
    ...plugins,
    commandHooks(hooks, {
      workdir: config.workdir,
      project: config.project,
      env: await config.variables(),
      interactive: options.permissions?.interactive ?? options.approve !== undefined,
      mode: () => features.permissions?.mode ?? 'ask',
      vouch: (call) => features.permissions?.vouch(call),
    }),
  ];
}
