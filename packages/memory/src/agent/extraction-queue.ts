import { abortable } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import type { AfterRunContext, LLMClient, PluginContext } from '@terno/protocol';
import type { MemoryStore } from '../memory-store.js';
import { extract } from './extractor.js';
import { secretsToForget } from './secrets.js';
import { readTurn, type Turn } from './turn.js';

const MAX_WAITING_TURNS = 100;
const TURN_TIMEOUT_MS = 180_000;

export interface ExtractionSettings {
  store: MemoryStore;
  llm?: LLMClient;
  secrets: readonly string[];
}

/** Mines turns in the background, one at a time, so that each sees what the one before it saved. */
export class ExtractionQueue {
  readonly #context: PluginContext;
  readonly #settings: ExtractionSettings;
  #last: Promise<void> = Promise.resolve();
  #current: AbortController | undefined;
  #waiting = 0;
  #stopped = false;
  #warned = false;

  constructor(context: PluginContext, settings: ExtractionSettings) {
    this.#context = context;
    this.#settings = settings;
  }

  /** Returns at once, and never throws. */
  add(run: AfterRunContext): void {
    if (this.#waiting >= MAX_WAITING_TURNS) {
      this.#warn(`${MAX_WAITING_TURNS} turns are already waiting.`);
      return;
    }
    this.#waiting++;
    // Begun now, since the next turn may change the files.
    const turn = readTurn(run, this.#settings.store.workdir);
    this.#last = Promise.allSettled([turn, this.#last])
      .then(async () => this.#mine(await turn))
      .catch((error: unknown) => this.#warn(messageOf(error)))
      .finally(() => this.#waiting--);
  }

  /** Waits for the turns that were added, and gives up on them after `timeoutMs`. */
  async close(timeoutMs: number): Promise<void> {
    const timer = setTimeout(() => {
      this.#stopped = true;
      this.#current?.abort();
    }, timeoutMs);
    await this.#last;
    clearTimeout(timer);
  }

  async #mine(turn: Turn): Promise<void> {
    if (this.#stopped || turn.userText.trim() === '') return;
    const { store, llm, secrets: known } = this.#settings;
    const secrets = secretsToForget(known, `${turn.userText}\n${turn.answer}`);
    const extraction = { store, turn, secrets, changes: 0 };
    const current = new AbortController();
    this.#current = current;
    const timer = setTimeout(() => current.abort(), TURN_TIMEOUT_MS);
    try {
      await abortable(extract(this.#context, extraction, { llm, signal: current.signal }), current.signal);
    } catch (error) {
      if (extraction.changes === 0) this.#warn(current.signal.aborted ? 'The model took too long.' : messageOf(error));
    } finally {
      clearTimeout(timer);
      if (extraction.changes > 0) this.#context.notice('memory updated');
    }
  }

  /** Once, so that a wrong model name is noticed and an outage isn't a nuisance. */
  #warn(reason: string): void {
    if (!this.#warned) this.#context.notice(`A turn could not be added to memory. ${reason}`, 'warning');
    this.#warned = true;
  }
}
