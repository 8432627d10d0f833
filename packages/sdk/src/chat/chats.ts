import type { Agent, Conversation } from '@terno/core';
import { createState } from '@terno/core/loop';
import { userKey } from '@terno/internal/state/user-folder';
import { type AgentEvent, type ConversationState, TernoError } from '@terno/protocol';
import type { ConversationStore } from '@terno/store';
import { EventChunks } from './event-chunks.js';
import { type ChatRequest, Refusal } from './request.js';
import { Turn } from './turn.js';
import { chunksOf, hasFile, ownText, type Part, type UiMessage, uiMessagesOf } from './ui-messages.js';

const MAX_TURNS_OF_A_USER = 8;
/** How long a page may take between asking for the messages and asking for the stream. */
const RECONNECT_MS = 30_000;

export interface Identity<Context = unknown> {
  user: string;
  context?: Context;
}

export interface ChatSettings {
  store: ConversationStore;
  /** The conversations whose approvals someone will answer. */
  attended?: Set<string>;
  abandonAfterMs: number;
  /** Reports a failure, and may give what the user is shown. It never throws. */
  errorText(error: unknown, identity: Identity): string | undefined;
}

/** Each user's chats, and the turns that are under way in this process. */
export class Chats<Context> {
  readonly #turns = new Map<string, Turn>();

  constructor(
    private readonly agent: Agent<Context>,
    private readonly settings: ChatSettings,
  ) {}

  async messages({ user }: Identity<Context>, chatId: string): Promise<UiMessage[]> {
    const id = conversationIdOf(user, chatId);
    const state = await this.#load(id, user);
    const turn = this.#turns.get(id);
    if (turn) turn.isAwaited = !turn.isOver && turn.history.length > 0;
    if (turn?.isAwaited) return turn.history;
    return uiMessagesOf(state, this.agent.conversation({ state }).approvals);
  }

  reconnect({ user }: Identity<Context>, chatId: string, signal: AbortSignal): Response | undefined {
    const turn = this.#turns.get(conversationIdOf(user, chatId));
    if (!turn || (turn.isOver && !turn.isAwaited)) return undefined;
    turn.isAwaited = false;
    return turn.respond([{ type: 'start', messageId: crypto.randomUUID() }, ...turn.earlier], signal);
  }

  async stop({ user }: Identity<Context>, chatId: string): Promise<void> {
    await this.#turns.get(conversationIdOf(user, chatId))?.stop();
  }

  async post(identity: Identity<Context>, request: ChatRequest, signal: AbortSignal): Promise<Response> {
    const { user, context } = identity;
    const id = conversationIdOf(user, request.chatId);
    const turn = await this.#claim(id, user, 'text' in request);
    try {
      const saved = await this.#load(id, user);
      const state = 'text' in request && request.regenerate ? beforeLastTurn(saved, request) : saved;
      const conversation = this.agent.conversation({ state, user, context });
      const { events, chunks } = this.#begin(conversation, request, turn);
      const hasFiles = 'text' in request && request.attachments.length > 0;
      void this.#run(conversation, { events, chunks, hasFiles }, turn, identity);
    } catch (error) {
      this.#end(id, turn);
      throw error;
    }
    return turn.respond([{ type: 'start', ...('text' in request && { messageId: crypto.randomUUID() }) }], signal);
  }

  /** A new message takes the place of an answer that nobody reads, as after useChat's `stop`. */
  async #claim(id: string, user: string, isMessage: boolean): Promise<Turn> {
    const earlier = this.#turns.get(id);
    if (earlier && isMessage && earlier.history.length > 0 && !earlier.isRead) await earlier.stop();
    if (this.#turns.get(id)?.isOver === false)
      throw new Refusal(409, 'This chat is being answered. Wait for the answer, or stop it.');
    const running = [...this.#turns.values()].filter((turn) => turn.user === user && !turn.isOver);
    if (running.length >= MAX_TURNS_OF_A_USER)
      throw new Refusal(429, `${MAX_TURNS_OF_A_USER} of your chats are being answered. Wait for one.`);
    const turn = new Turn(user, this.settings.abandonAfterMs);
    this.#turns.set(id, turn);
    return turn;
  }

  #begin(
    conversation: Conversation<Context>,
    request: ChatRequest,
    turn: Turn,
  ): { events: AsyncIterable<AgentEvent>; chunks: EventChunks } {
    const { signal } = turn;
    const history = uiMessagesOf(conversation.state, conversation.approvals);
    if ('text' in request) {
      const { text, attachments } = request;
      turn.history = [...history, { id: crypto.randomUUID(), role: 'user', parts: [{ type: 'text', text }] }];
      return { events: conversation.stream(text, { signal, attachments }), chunks: new EventChunks([], {}) };
    }
    const waiting = new Set(conversation.approvals.map(({ id }) => id));
    const approvals = Object.fromEntries(Object.entries(request.approvals).filter(([id]) => waiting.has(id)));
    if (Object.keys(approvals).length === 0)
      throw new Refusal(409, 'No call waits for this decision. Load the chat again.');
    const earlier = history.pop()?.parts ?? [];
    const isDecided = (part: Part): boolean => 'approval' in part && Object.hasOwn(approvals, part.approval.id);
    turn.history = history;
    turn.earlier = chunksOf(earlier.map((part) => (isDecided(part) ? { ...part, state: 'input-available' } : part)));
    return { events: conversation.resumeStream({ signal, approvals }), chunks: new EventChunks(earlier, approvals) };
  }

  /** The last chunks wait until the chat is saved and free, since a client may answer them at once. */
  async #run(
    conversation: Conversation<Context>,
    { events, chunks, hasFiles }: { events: AsyncIterable<AgentEvent>; chunks: EventChunks; hasFiles: boolean },
    turn: Turn,
    identity: Identity<Context>,
  ): Promise<void> {
    const { store, attended, errorText } = this.settings;
    const { id, revision } = conversation.state;
    let last: AgentEvent | undefined;
    let began = false;
    attended?.add(id);
    try {
      try {
        for await (const event of events) {
          began ||= event.type === 'iteration_start';
          if (event.type === 'run_end' && event.depth === 0) last = event;
          else turn.add(chunks.of(event));
        }
      } finally {
        // Unless the agent's own plugin has saved it.
        const { state } = conversation;
        if (state.revision === revision && state.messages.length > 0) await store.save(state);
      }
      turn.add(last ? chunks.of(last) : []);
    } catch (error) {
      turn.add(chunks.failed(errorText(error, identity) ?? failureText(error, hasFiles && !began)));
    } finally {
      attended?.delete(id);
      this.#end(id, turn);
    }
  }

  #end(id: string, turn: Turn): void {
    turn.end();
    const forget = (): void => void (this.#turns.get(id) === turn && this.#turns.delete(id));
    if (turn.isAwaited) setTimeout(forget, RECONNECT_MS).unref();
    else forget();
  }

  #load(id: string, user: string): Promise<ConversationState> {
    return this.settings.store.load(id, { user }).catch((error: unknown) => {
      if (error instanceof TernoError && error.code === 'not_found') return { ...createState(id), user };
      throw error;
    });
  }
}

/** Clients choose their chats' ids, so each user has a space of their own for them. */
function conversationIdOf(user: string, chatId: string): string {
  return `${userKey(user)}.${chatId}`;
}

/** A message may tell of the server, so only what is wrong with the user's own files is spelled out. */
function failureText(error: unknown, whileTakingFiles: boolean): string {
  if (!(error instanceof TernoError)) return 'The answer failed (error). Try again.';
  return whileTakingFiles && error.code === 'invalid_input'
    ? error.message
    : `The answer failed (${error.code}). Try again.`;
}

/** A turn that called a tool stays, so that the model knows what has been done. So does one whose files a refreshed page has lost. */
function beforeLastTurn(
  state: ConversationState,
  { text, attachments }: Extract<ChatRequest, { text: string }>,
): ConversationState {
  const start = state.messages.findLastIndex((message) => ownText(message) !== '');
  const [first, ...rest] = state.messages.slice(start);
  const used = rest.some((message) => message.content.some((part) => part.type === 'tool_call'));
  if (start < 0 || !first || ownText(first) !== text || used) return state;
  if (hasFile(first) && attachments.length === 0) return state;
  const { context: _context, run: _run, ...kept } = state;
  return { ...kept, epoch: state.epoch + 1, messages: state.messages.slice(0, start) };
}
