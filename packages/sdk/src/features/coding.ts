import { codingTools } from '@terno/tools';
import type { Feature } from './feature.js';

export const codingFeature: Feature = async ({ config, options }) => [
  codingTools({
    workdir: config.workdir,
    prompter: options.prompter,
    allowPrivateNetwork: config.settings.allowPrivateNetwork,
    // The permission gate asks first.
    writeOutside: true,
  }),
];
