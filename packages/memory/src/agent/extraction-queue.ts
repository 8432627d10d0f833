import { abortable } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import type { AfterRunContext, LLMClient, PluginContext, RunScope } from '@terno/protocol';
import pLimit from 'p-limit';
import type { MemoryStore } from '../memory-store.js';
import { extract } from './extractor.js';
import { secretsToForget } from './secrets.js';
import { teachesNothing } from './small-talk.js';
import { readTurn, type Turn } from './turn.js';

const MAX_AT_ONCE = 10;
const MAX_WAITING_TURNS = 1000;
const TURN_TIMEOUT_MS = 180_000;
const TOO_LONG = 'The model took too long.';

export interface ExtractionSettings {
  storeOf(user: string | undefined): MemoryStore;
  llm?: LLMClient;
  secrets: readonly string[];
}

/**
 * Mines turns in the background, a few at once. A turn waits for those of its user that had ended when it began, so that
 * it sees what they saved.
 */
export class ExtractionQueue {
  readonly #context: PluginContext;
  readonly #settings: ExtractionSettings;
  readonly #pending = new Map<Promise<void>, string | undefined>();
  /** By the signal of each run under way. */
  readonly #earlier = new WeakMap<AbortSignal, Promise<void>[]>();
  readonly #stop = new AbortController();
  readonly #withRoom = pLimit(MAX_AT_ONCE);
  #lost = 0;
  #reported = 0;
  #reason = '';
  #overflowed = false;

  constructor(context: PluginContext, settings: ExtractionSettings) {
    this.#context = context;
    this.#settings = settings;
  }

  begin({ signal, user }: RunScope): void {
    this.#earlier.set(signal, this.#pendingOf(user));
  }

  /** Returns at once, and never throws. */
  add(run: AfterRunContext): void {
    if (this.#pending.size >= MAX_WAITING_TURNS) {
      this.#overflowed = true;
      this.#lose(`${MAX_WAITING_TURNS} turns are already waiting.`);
      return;
    }
    const { user } = run;
    const store = this.#settings.storeOf(user);
    // Begun now, since the next turn may change the files.
    const turn = readTurn(run, store.workdir);
    const mining: Promise<void> = Promise.allSettled([
      turn,
      ...(this.#earlier.get(run.signal) ?? this.#pendingOf(user)),
    ])
      .then(() => this.#withRoom(async () => this.#mine(await turn, store, user)))
      .catch((error: unknown) => this.#lose(messageOf(error)))
      .finally(() => this.#pending.delete(mining));
    this.#pending.set(mining, user);
  }

  /** Waits for the turns that were added, and gives up on them after `timeoutMs`. If any were given up, it counts the losses. */
  async close(timeoutMs: number): Promise<void> {
    const timer = setTimeout(() => this.#stop.abort(), timeoutMs);
    await Promise.all(this.#pending.keys());
    clearTimeout(timer);
    if ((this.#overflowed || this.#stop.signal.aborted) && this.#lost > this.#reported) this.#report();
  }

  #pendingOf(user: string | undefined): Promise<void>[] {
    return [...this.#pending].flatMap(([mining, owner]) => (owner === user ? [mining] : []));
  }

  async #mine(turn: Turn, store: MemoryStore, user: string | undefined): Promise<void> {
    if (teachesNothing(turn.userText)) return;
    if (this.#stop.signal.aborted) return this.#lose(TOO_LONG);
    const { llm, secrets: known } = this.#settings;
    const secrets = secretsToForget(known, `${turn.userText}\n${turn.answer}`);
    const extraction = { store, turn, secrets, changes: 0 };
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), TURN_TIMEOUT_MS);
    const signal = AbortSignal.any([late.signal, this.#stop.signal]);
    try {
      await abortable(extract(this.#context, extraction, { llm, signal, user }), signal);
    } catch (error) {
      if (extraction.changes === 0) this.#lose(signal.aborted ? TOO_LONG : messageOf(error));
    } finally {
      clearTimeout(timer);
      if (extraction.changes > 0) this.#context.notice('memory updated');
    }
  }

  /** Only the first loss is told at once, so that a wrong model name is noticed and an outage isn't a nuisance. */
  #lose(reason: string): void {
    this.#lost++;
    this.#reason = reason;
    if (this.#reported === 0 && !this.#stop.signal.aborted) this.#report();
  }

  #report(): void {
    this.#reported = this.#lost;
    const turns = this.#lost === 1 ? 'A turn' : `In all, ${this.#lost} turns`;
    this.#context.notice(`${turns} could not be added to memory. ${this.#reason}`, 'warning');
  }
}
