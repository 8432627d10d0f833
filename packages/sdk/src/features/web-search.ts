import type { Plugin } from '@terno/protocol';
import { webSearch } from '@terno/tools';
import type { Assembly, Feature } from './feature.js';

export const webSearchFeature: Feature = { name: 'web-search', setup };

async function setup({ config: { settings } }: Assembly): Promise<Plugin[]> {
  if (settings.searxngUrl) return [webSearch({ backend: 'searxng', baseURL: settings.searxngUrl })];
  return settings.braveApiKey ? [webSearch({ backend: 'brave', apiKey: settings.braveApiKey })] : [];
}
