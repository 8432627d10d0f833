import type { Plugin } from '@terno/protocol';
import type { BrowserPluginOptions } from '@terno/terx/agent';
import { checkBrowser } from '../browser-check.js';
import type { Assembly, Feature } from './feature.js';

export type BrowserFeatureOptions = Omit<BrowserPluginOptions, 'workdir'>;

export const browserFeature: Feature = { name: 'browser', setup, check: checkBrowser };

async function setup({ config, options, features }: Assembly): Promise<Plugin[]> {
  const { settings, workdir } = config;
  if (!(options.browser ?? settings.browserEnabled)) return [];
  const given = typeof options.browser === 'object' ? options.browser : {};
  const { browser, browserSecretsIn } = await import('@terno/terx/agent');
  const env = await config.variables();
  const launch = {
    cdpUrl: env.TERX_CDP_URL || undefined,
    executablePath: env.TERX_BROWSER || undefined,
    headless: !settings.browserHeaded,
    profileDir: settings.browserProfile,
  };
  return [
    browser({
      approval(request) {
        if (features.permissions?.mode === 'allow') return 'allow';
        if (options.approve ?? options.permissions?.interactive) return 'ask';
        // A rule that names the tool allows a saving, but is too wide to stand for a destructive run.
        return request === 'save' ? 'allow' : 'deny';
      },
      ...given,
      workdir,
      launch: { ...launch, ...given.launch },
      secrets: { ...browserSecretsIn(env), ...given.secrets },
    }),
  ];
}
