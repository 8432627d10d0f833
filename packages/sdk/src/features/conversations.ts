import type { Plugin } from '@terno/protocol';
import type { ConversationStore } from '@terno/store';
import { CONVERSATION_COMMANDS } from '../commands/conversations.js';
import type { Config } from '../config/load-config.js';
import { privateFolder } from '../config/project.js';
import type { Assembly, Feature } from './feature.js';

export const conversationsFeature: Feature = { name: 'conversations', setup, commands: CONVERSATION_COMMANDS };

async function setup({ config, options, features }: Assembly): Promise<Plugin[]> {
  if (options.conversations === false) return [];
  const store = options.conversations ?? (await openProjectConversations(config));
  features.conversations = store;
  // A folder that can't be written should not keep an answer from someone who never asked for saving.
  const onStorageError = config.settings.onStorageError ?? (options.conversations ? 'fail' : 'no-effects');
  return [(await import('@terno/store')).saveConversations({ store, onStorageError })];
}

/** The store in which an agent with this configuration saves by default. */
export async function openProjectConversations(config: Config): Promise<ConversationStore> {
  return (await import('@terno/store')).fileStore({ dir: privateFolder(config, 'conversations') });
}

/** With saving off, there is no undo journal either. */
export function undoDirOf({ config, options }: Pick<Assembly, 'config' | 'options'>): string | undefined {
  return options.conversations === false ? undefined : privateFolder(config, 'undo');
}
