import { headOf } from '@terno/internal/text';
import { type ConversationState, type Message, TernoError } from '@terno/protocol';
import { entryFor, freeze, replay } from './entries.js';
import type { ConversationLog, ConversationSummary } from './log.js';

const TITLE_LENGTH = 120;

/** Saves conversations to a log, and rebuilds them from it. */
export class ConversationStore implements AsyncDisposable {
  readonly #log: ConversationLog;
  /** For each live state, what the log holds of it once the writes under way are done. */
  readonly #saved = new WeakMap<ConversationState, Promise<ConversationState | undefined>>();

  constructor(log: ConversationLog) {
    this.#log = log;
  }

  /** Appends what has changed, and updates `state.revision`. Throws `conflict` if the conversation went on elsewhere. */
  async save(state: ConversationState): Promise<void> {
    checkId(state.id);
    const copy = freeze(state);
    const previous = this.#saved.get(state);
    const saving = (async (): Promise<ConversationState> => {
      const saved = (await previous) ?? (await this.#head(copy.id, state.revision));
      const position = saved?.revision ?? 0;
      if (
        !(await this.#log.append(copy.id, position, entryFor(copy, saved), position === 0 ? titleOf(copy) : undefined))
      )
        throw conflict(copy.id);
      state.revision = position + 1;
      return { ...copy, revision: position + 1 };
    })();
    // After a failure, the next save looks at the log again.
    this.#saved.set(
      state,
      saving.catch(() => undefined),
    );
    await saving;
  }

  /** For `agent.conversation({ state })`. Throws `not_found` for an unknown id. */
  load(id: string): Promise<ConversationState> {
    return this.#replay(id);
  }

  /** Every message that the log holds, oldest first: those that compaction replaced too. */
  async history(id: string): Promise<Message[]> {
    const messages: Message[] = [];
    await this.#replay(id, (message) => messages.push(message));
    return messages;
  }

  /** Saves a copy under a new id, to go on in another direction. */
  async fork(id: string): Promise<ConversationState> {
    const { revision: _revision, ...state } = await this.load(id);
    const copy = { ...state, id: crypto.randomUUID() };
    await this.save(copy);
    return copy;
  }

  /** Most recently changed first. */
  list({ limit = 50 }: { limit?: number } = {}): Promise<ConversationSummary[]> {
    return this.#log.list(limit);
  }

  async delete(id: string): Promise<void> {
    checkId(id);
    await this.#log.delete(id);
  }

  async close(): Promise<void> {
    await this.#log.close?.();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #replay(id: string, onMessage?: (message: Message) => void): Promise<ConversationState> {
    checkId(id);
    const state = await replay(id, await this.#log.read(id), onMessage);
    if (!state) throw new TernoError('not_found', `There is no saved conversation ${id}. List them to see their ids.`);
    return state;
  }

  async #head(id: string, revision: number | undefined): Promise<ConversationState | undefined> {
    if (revision === undefined) return undefined;
    const head = await replay(id, await this.#log.read(id));
    if (head && head.revision !== revision) throw conflict(id);
    return head;
  }
}

function checkId(id: string): void {
  if (typeof id === 'string' && /^\w[\w.:/-]{0,199}$/.test(id)) return;
  throw new TernoError(
    'invalid_input',
    `${JSON.stringify(id)} is not a conversation id: use up to 200 letters, digits, _ . : / or -.`,
  );
}

function conflict(id: string): TernoError {
  return new TernoError(
    'conflict',
    `Conversation ${id} has gone on elsewhere since this copy was taken. Load it again, or fork it.`,
  );
}

function titleOf({ messages }: ConversationState): string {
  const parts = messages.flatMap((message) => (message.role === 'user' ? message.content : []));
  const words = parts.flatMap((part) => (part.type === 'text' && !part.source ? [part.text] : []));
  return headOf(
    headOf(words[0] ?? '', 10 * TITLE_LENGTH)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
    TITLE_LENGTH,
  );
}
