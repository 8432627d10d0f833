import {
  type AgentDescription,
  type ConversationState,
  type ExecutionScope,
  type Plugin,
  TernoError,
} from '@terno/protocol';
import type { SaveOptions } from './log.js';
import type { ConversationStore } from './store.js';

/** A review that takes longer is most likely waiting for a person. */
const QUICK_REVIEW_MS = 200;

export interface SaveConversationsOptions {
  /** It stays yours to close. */
  store: ConversationStore;
  /**
   * When the store can't be written: `fail` ends the run at once; `no-effects` goes on unsaved, and ends it before a call
   * that could change something; `warn` goes on unsaved, whatever it does. Default: `fail`.
   */
  onStorageError?: 'fail' | 'no-effects' | 'warn';
}

/** Saves each conversation as it goes: before and after every call, and after every reply. */
export function saveConversations({ store, onStorageError = 'fail' }: SaveConversationsOptions): Plugin {
  return {
    name: 'conversations',
    setup() {
      let warned = false;
      let traits: AgentDescription['traits'] = {};
      /** The conversations whose script stands between two calls, with its last result not synced. */
      const unsynced = new Map<string, ConversationState>();
      const save = (state: ConversationState, sync: SaveOptions['sync'], scope: ExecutionScope): Promise<void> =>
        store.save(state, { sync }).catch((error) => {
          if (onStorageError === 'fail' || !(error instanceof TernoError) || error.code !== 'storage') throw error;
          if (onStorageError === 'no-effects' && hasEffectUnderWay(state, traits)) {
            const advice =
              "A call that could change something runs only once it is recorded. Make room, or set TERNO_ON_STORAGE_ERROR=warn (in code, onStorageError: 'warn').";
            throw new TernoError('storage', `${error.message} ${advice}`, { cause: error });
          }
          if (!warned) scope.notice(`${error.message} This conversation is not being saved.`, 'warning');
          warned = true;
        });
      return {
        wrapExecutor: (next) => ({
          ...next,
          async describe(instructions, scope) {
            const description = await next.describe(instructions, scope);
            if (scope.depth === 0) traits = description.traits;
            return description;
          },
          reviewCall(call, approval, scope) {
            const state = unsynced.get(scope.conversationId);
            const review = next.reviewCall(call, approval, scope);
            // So that a script which waits at a prompt can resume after a restart.
            return state ? whenSlow(review, () => save(state, true, scope)) : review;
          },
          async checkpoint(state, scope) {
            // A subagent's state is part of its parent's whenever it can be resumed.
            if (scope.depth > 0) return next.checkpoint(state, scope);
            const sync = syncFor(state);
            if (sync) unsynced.delete(state.id);
            else unsynced.set(state.id, state);
            await Promise.all([save(state, sync, scope), next.checkpoint(state, scope)]);
          },
        }),
      };
    },
  };
}

/** Does `work` beside a review that takes long. If it fails, that is thrown once the review has ended. */
async function whenSlow<Value>(review: Promise<Value>, work: () => Promise<void>): Promise<Value> {
  let working: Promise<void> | undefined;
  const timer = setTimeout(() => {
    working = work();
    working.catch(() => {});
  }, QUICK_REVIEW_MS);
  try {
    return await review;
  } finally {
    clearTimeout(timer);
    await working;
  }
}

/**
 * A script's call runs while its start is synced, and its result is synced with the next entry. A script whose log may
 * have lost either is stopped, so it repeats nothing.
 */
function syncFor({ run }: ConversationState): SaveOptions['sync'] {
  const last = run?.calls?.at(-1);
  if (!last?.step) return true;
  return last.status === 'started' ? 'background' : last.status !== 'finished';
}

/** A subagent counts, since its own calls are recorded only as its start. */
function hasEffectUnderWay({ run, messages }: ConversationState, traits: AgentDescription['traits']): boolean {
  if (!run?.calls) return false;
  const calls = (messages.at(-1)?.content ?? []).filter((part) => part.type === 'tool_call');
  return run.calls.some((progress, index) => {
    const { effect = 'external', delegates = false } = traits[(progress?.step?.call ?? calls[index])?.name ?? ''] ?? {};
    return progress?.status === 'started' && (effect === 'external' || delegates);
  });
}
