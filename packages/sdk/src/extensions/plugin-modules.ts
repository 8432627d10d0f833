import { messageOf } from '@terno/internal/text';
import { type Plugin, TernoError } from '@terno/protocol';
import type { CodeSettings } from '../config/code-settings.js';
import { locateModule } from '../modules.js';

/** Each module's default export is a plugin, or a function that makes one from its options. A plugin may be a gate, so a failure stops the start. */
export async function loadPlugins({ path, folder, plugins }: CodeSettings): Promise<Plugin[]> {
  const loaded: Plugin[] = [];
  for (const { module, options } of plugins) {
    try {
      const url = await locateModule(module, folder);
      if (!url) throw new Error(`there is no such file or package, looking from ${folder}`);
      const { default: exported } = await import(url);
      // CommonJS, which TypeScript often compiles to, has its exports under `default`.
      const made = exported?.default ?? exported;
      const plugin: Plugin | undefined = typeof made === 'function' ? await made(options ?? {}) : made;
      if (typeof plugin?.setup !== 'function')
        throw new Error('its default export must be { name, setup }, or a function that returns one');
      loaded.push(plugin);
    } catch (cause) {
      throw new TernoError('configuration', `Can't load the plugin ${module}, from ${path}: ${messageOf(cause)}.`, {
        cause,
      });
    }
  }
  return loaded;
}
