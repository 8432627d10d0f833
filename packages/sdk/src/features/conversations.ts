import { join } from 'node:path';
import type { Config } from '../config/load-config.js';
import type { Feature } from './feature.js';

export const conversationsFeature: Feature = async ({ config, options, features }) => {
  if (options.conversations === false) return [];
  const { fileStore, saveConversations } = await import('@terno/store');
  const store = options.conversations ?? fileStore({ dir: join(config.workdir, '.terno', 'conversations') });
  features.conversations = store;
  // A folder that can't be written should not stop someone who never asked for saving.
  return [saveConversations({ store, onStorageError: options.conversations ? 'fail' : 'warn' })];
};

export function undoDirOf({ workdir }: Config): string {
  return join(workdir, '.terno', 'undo');
}
