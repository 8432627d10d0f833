import { headOf } from '@terno/internal/text';
import { checkUser } from '@terno/internal/users/identity';
import { type ConversationState, type Message, TernoError } from '@terno/protocol';
import { entryFor, freeze, replay } from './entries.js';
import { type ConversationLog, type ConversationSummary, ID, type SaveOptions } from './log.js';
import { newWitness, replaceWitness } from './witness.js';

const TITLE_LENGTH = 120;

/** With `user`, a conversation that is not theirs is as if it did not exist. */
export interface AsUser {
  user?: string;
}

interface Saved {
  state: ConversationState;
  /** Its entry's. The log on the disk then says that it may be behind, so an effect need not wait for its own entry. */
  witness?: string;
}

/** Saves conversations to a log, and rebuilds them from it. */
export class ConversationStore implements AsyncDisposable {
  readonly #log: ConversationLog;
  /** For each live state, what the log holds of it once the writes under way are done. */
  readonly #saved = new WeakMap<ConversationState, Promise<Saved | undefined>>();

  constructor(log: ConversationLog) {
    this.#log = log;
  }

  /** Appends what has changed, and updates `state.revision`. Throws `conflict` if the conversation went on elsewhere. */
  async save(state: ConversationState, options?: SaveOptions): Promise<void> {
    checkId(state.id);
    checkUser(state.user);
    const asked = options?.sync ?? true;
    const copy = freeze(state);
    const previous = this.#saved.get(state);
    const saving = (async (): Promise<Saved> => {
      const { state: saved, witness: before } = (await previous) ?? {
        state: await this.#head(copy.id, state.revision),
      };
      const position = saved?.revision ?? 0;
      if (saved && saved.user !== copy.user) {
        const advice = 'To give it to someone, save its state under a new id.';
        throw new TernoError('forbidden', `Conversation ${copy.id} can't change its user once it is saved. ${advice}`);
      }
      const [title, user] = position === 0 ? [titleOf(copy), copy.user] : [];
      const mayLag = asked === 'background' ? this.#log.syncsInBackground : !asked && before;
      const witness = mayLag ? newWitness() : undefined;
      const sync = asked === 'background' && !before ? true : asked;
      if (!(await this.#log.append(copy.id, position, entryFor(copy, saved, witness), title, user, { sync })))
        throw conflict(copy.id);
      state.revision = position + 1;
      copy.revision = state.revision;
      replaceWitness(before, witness);
      return { state: copy, witness };
    })();
    // After a failure, the next save looks at the log again.
    this.#saved.set(
      state,
      saving.catch(() => undefined),
    );
    await saving;
  }

  /** For `agent.conversation({ state })`. Throws `not_found` for an unknown id. */
  load(id: string, options: AsUser = {}): Promise<ConversationState> {
    return this.#replay(id, options);
  }

  /** Every message that the log holds, oldest first: those that compaction replaced too. */
  async history(id: string, options: AsUser = {}): Promise<Message[]> {
    const messages: Message[] = [];
    await this.#replay(id, options, (message) => messages.push(message));
    return messages;
  }

  /** Saves a copy under a new id, to go on in another direction. */
  async fork(id: string, options: AsUser = {}): Promise<ConversationState> {
    const { revision: _revision, ...state } = await this.load(id, options);
    const copy = { ...state, id: crypto.randomUUID() };
    await this.save(copy);
    return copy;
  }

  /** Most recently changed first. With no `user`, everyone's. `damaged` adds the logs of which nothing can be read. */
  async list({
    limit = 50,
    user,
    damaged,
  }: { limit?: number; damaged?: boolean } & AsUser = {}): Promise<ConversationSummary[]> {
    checkUser(user);
    const summaries = await this.#log.list(limit, user, { damaged });
    if (user === undefined || summaries.every((summary) => summary.user === user)) return summaries;
    throw new TernoError(
      'configuration',
      "This ConversationLog can't list by user. Keep the `user` that `append` gets, and filter by it in `list`.",
    );
  }

  async delete(id: string, options: AsUser = {}): Promise<void> {
    checkId(id);
    if (options.user !== undefined) await this.load(id, options);
    await this.#log.delete(id);
  }

  async close(): Promise<void> {
    await this.#log.close?.();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #replay(id: string, { user }: AsUser, onMessage?: (message: Message) => void): Promise<ConversationState> {
    checkUser(user);
    checkId(id);
    const state = await replay(id, await this.#log.read(id), onMessage);
    if (!state || (user !== undefined && state.user !== user))
      throw new TernoError('not_found', `There is no saved conversation ${id}. List them to see their ids.`);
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
  if (typeof id === 'string' && ID.test(id)) return;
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
