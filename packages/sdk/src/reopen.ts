import { type ConversationState, TernoError } from '@terno/protocol';
import type { ConversationStore, ConversationSummary } from '@terno/store';

const MIN_PREFIX_LENGTH = 4;

export interface ReopenOptions {
  /** An id, or its first four or more characters. Default: the conversation that changed last. */
  id?: string;
  /** Goes on in a copy, and leaves the original as it is. */
  fork?: boolean;
}

export async function savedState(
  store: ConversationStore | undefined,
  { id, fork }: ReopenOptions,
): Promise<ConversationState> {
  if (!store)
    throw new TernoError('configuration', 'This agent saves no conversations: its `conversations` option is false.');
  const found = id === undefined ? await latestId(store) : await completeId(store, id);
  return fork ? store.fork(found) : store.load(found);
}

export function listAll(store: ConversationStore): Promise<ConversationSummary[]> {
  return store.list({ limit: Number.MAX_SAFE_INTEGER });
}

async function latestId(store: ConversationStore): Promise<string> {
  const [latest] = await store.list({ limit: 1 });
  if (!latest) throw new TernoError('not_found', 'No conversation has been saved here yet. Start a new one.');
  return latest.id;
}

/** The id that `start` begins, or `start` itself if there is none. */
export async function completeId(store: ConversationStore, start: string): Promise<string> {
  if (start.length < MIN_PREFIX_LENGTH) return start;
  const ids = (await listAll(store)).map(({ id }) => id).filter((id) => id.startsWith(start));
  if (ids.length > 1 && !ids.includes(start))
    throw new TernoError('invalid_input', `${ids.length} conversations start with ${start}. Give more of the id.`);
  return (ids.length === 1 && ids[0]) || start;
}
