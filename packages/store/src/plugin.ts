import { type Plugin, TernoError } from '@terno/protocol';
import type { ConversationStore } from './store.js';

export interface SaveConversationsOptions {
  /** It stays yours to close. */
  store: ConversationStore;
  /** When the store can't be written: `fail` ends the run before its next effect; `warn` goes on unsaved. Default: `fail`. */
  onStorageError?: 'fail' | 'warn';
}

/** Saves each conversation as it goes: before and after every call, and after every reply. */
export function saveConversations({ store, onStorageError = 'fail' }: SaveConversationsOptions): Plugin {
  return {
    name: 'conversations',
    setup() {
      let warned = false;
      return {
        wrapExecutor: (next) => ({
          ...next,
          async checkpoint(state, scope) {
            // A subagent's state is part of its parent's whenever it can be resumed.
            const saving =
              scope.depth === 0 &&
              store.save(state).catch((error) => {
                if (onStorageError === 'fail' || !(error instanceof TernoError) || error.code !== 'storage')
                  throw error;
                if (!warned) scope.notice(`${error.message} This conversation is not being saved.`, 'warning');
                warned = true;
              });
            await Promise.all([saving, next.checkpoint(state, scope)]);
          },
        }),
      };
    },
  };
}
