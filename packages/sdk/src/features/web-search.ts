import { webSearch } from '@terno/tools';
import type { Feature } from './feature.js';

export const webSearchFeature: Feature = async ({ config: { settings } }) => {
  if (settings.searxngUrl) return [webSearch({ backend: 'searxng', baseURL: settings.searxngUrl })];
  return settings.braveApiKey ? [webSearch({ backend: 'brave', apiKey: settings.braveApiKey })] : [];
};
