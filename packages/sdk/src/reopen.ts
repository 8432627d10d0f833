import { type ConversationState, TernoError } from '@terno/protocol';
import type { AsUser, ConversationStore, ConversationSummary } from '@terno/store';

const MIN_PREFIX_LENGTH = 4;

export interface ReopenOptions {
  /** An id, or its first four or more characters. Default: the conversation that changed last, routines' runs aside. */
  id?: string;
  /** Goes on in a copy, and leaves the original as it is. */
  fork?: boolean;
  /** Looks among this user's conversations alone. */
  user?: string;
}

export async function savedState(
  store: ConversationStore | undefined,
  { id, fork, user }: ReopenOptions,
): Promise<ConversationState> {
  if (!store)
    throw new TernoError('configuration', 'This agent saves no conversations: its `conversations` option is false.');
  const open = (whole: string): Promise<ConversationState> =>
    fork ? store.fork(whole, { user }) : store.load(whole, { user });
  if (id === undefined) {
    const latest = await latestState(store, user);
    return fork ? open(latest.id) : latest;
  }
  // A whole id needs no list, which may be long.
  return open(id).catch(async (error: unknown) => {
    if (!(error instanceof TernoError) || error.code !== 'not_found') throw error;
    const found = await findConversation(store, id, { user });
    if (!found.damaged) return open(found.id);
    throw new TernoError(
      'storage',
      `Conversation ${found.id} is damaged: nothing in its log can be read. Restore it from a backup, or delete it.`,
    );
  });
}

export function listAll(store: ConversationStore, user?: string): Promise<ConversationSummary[]> {
  return store.list({ limit: Number.MAX_SAFE_INTEGER, user, damaged: true });
}

/** With no user, the latest of those that have none. */
async function latestState(store: ConversationStore, user: string | undefined): Promise<ConversationState> {
  for (const limit of [1, Number.MAX_SAFE_INTEGER]) {
    for (const { id, user: owner } of await store.list({ limit, user })) {
      const state = owner === user && (await store.load(id, { user }));
      if (state && !hasOnlyCalls(state)) return state;
    }
  }
  throw new TernoError('not_found', 'No conversation has been saved here yet. Start a new one.');
}

/** Whether it is what `conversation.call()` leaves, with no reply of a model's. */
function hasOnlyCalls({ messages }: ConversationState): boolean {
  const replies = messages.filter((message) => message.role === 'assistant');
  return replies.length > 0 && replies.every(({ origin }) => !origin);
}

/** The conversation with this id, or whose id starts with these four or more characters. Throws `not_found` otherwise. */
export async function findConversation(
  store: ConversationStore,
  start: string,
  { user }: AsUser = {},
): Promise<ConversationSummary> {
  const all = await listAll(store, user);
  const exact = all.find(({ id }) => id === start);
  const [found, ...others] = exact
    ? [exact]
    : all.filter(({ id }) => start.length >= MIN_PREFIX_LENGTH && id.startsWith(start));
  if (!found)
    throw new TernoError(
      'not_found',
      `There is no saved conversation ${start}. See their ids with: terno conversations list`,
    );
  if (others.length === 0) return found;
  throw new TernoError('invalid_input', `${others.length + 1} conversations start with ${start}. Give more of the id.`);
}
