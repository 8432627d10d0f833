import { join } from 'node:path';
import { attachments } from '@terno/tools';
import type { Feature } from './feature.js';

export const attachmentsFeature: Feature = async ({ config: { workdir }, features }) => {
  const plugin = attachments({ dir: join(workdir, '.terno', 'attachments'), workdir, sandbox: features.sandbox });
  features.sandbox = plugin.sandbox;
  return [plugin];
};
