import { throwIfAborted } from '@terno/internal/abort';
import { estimateTokens, requestTokens } from '@terno/internal/model/tokens';
import { totalTokens } from '@terno/internal/model/usage';
import { type LLMEvent, type LLMRequest, type LLMResponse, type ModelLimits, TernoError } from '@terno/protocol';
import type { Endpoint } from './errors.js';
import type { ReplyWatcher } from './stream.js';
import { SMALLEST_USUAL_WINDOW, TruncationCheck } from './truncation.js';
import { lookUpWindow, type ServedWindow, type Server } from './window-lookup.js';

const MAX_FAILED_LOOKUPS = 3;
/** With a stated window, the server is asked only once an exchange is this large, by its count or by our estimate. */
const WORTH_ASKING = { counted: 256, estimated: 1000 };

export interface ContextWindowOptions {
  endpoint: Endpoint;
  /** The user's figure. Only a server that would lose text in silence overrules it. */
  stated?: number;
  /** Where to ask for the window. */
  server?: Server;
  /** Ask only when a count looks wrong, as for a vendor's own model behind a gateway. */
  askOnlyInDoubt?: boolean;
}

/** Learns a server's real window, from what it lists, refuses and counts, and fails a reply to a prompt that it cut. */
export class ContextWindow {
  readonly #options: ContextWindowOptions;
  readonly #check = new TruncationCheck();
  #served: ServedWindow | undefined;
  /** From a refusal or a count. */
  #proven: number | undefined;
  #lookup: Promise<void> | undefined;
  #failedLookups = 0;
  #miscounts = false;
  readonly #warned = new Set<string>();

  constructor(options: ContextWindowOptions) {
    this.#options = options;
  }

  /** `assumed` stands until the server or the user says otherwise. */
  limits(assumed: number): Pick<ModelLimits, 'contextWindow' | 'windowSource' | 'windowAdvice'> {
    const { stated } = this.#options;
    const served = this.#served && (stated === undefined || this.#served.truncates) ? this.#served.tokens : Infinity;
    const learned = Math.min(served, this.#proven ?? Infinity);
    if (learned < (stated ?? Infinity))
      return { contextWindow: learned, windowSource: 'server', windowAdvice: this.#served?.advice };
    return stated === undefined ? { contextWindow: assumed, windowSource: 'assumed' } : { contextWindow: stated };
  }

  watch(request: LLMRequest): ReplyWatcher {
    return {
      review: (response, events, signal) => this.#review(request, response, events, signal),
      noteFailure: ({ contextWindow }) => {
        if (this.#silentWindow() === undefined) this.#proven = contextWindow ?? this.#proven;
      },
    };
  }

  async #review(request: LLMRequest, { usage }: LLMResponse, events: LLMEvent[], signal: AbortSignal): Promise<void> {
    const { stated, server, askOnlyInDoubt } = this.#options;
    const wanted = (): boolean =>
      !askOnlyInDoubt &&
      (stated === undefined ||
        totalTokens(usage) >= WORTH_ASKING.counted ||
        requestTokens(request) >= WORTH_ASKING.estimated);
    // A local server may have been restarted with another window, and is cheap to ask.
    const asksNow = this.#silentWindow() !== undefined || (!this.#lookup && wanted());
    if (asksNow) this.#ask(signal);
    if (this.#lookup) await this.#lookup;
    this.#warnIfSmall(request, events);

    const read = totalTokens(usage) - usage.outputTokens;
    if (usage.estimated || read === 0) return;
    if (this.#miscounts) return this.#warnOfCounts(request, read, events);
    const windowIsUnknown = server && !askOnlyInDoubt && stated === undefined && !this.#served;
    if (windowIsUnknown && this.#check.showsSmallCut(request, read)) throw this.#overflow(request, read);
    // Past its window, such a server forgets the start of the prompt while it writes.
    const judge = (window = this.#silentWindow()): string =>
      window !== undefined && totalTokens(usage) > window ? 'truncated' : this.#check.judge(request, read, window);
    let verdict = judge();
    if (verdict === 'whole') {
      if (read > (this.#proven ?? read)) this.#proven = undefined;
      return;
    }
    if (!asksNow) {
      await this.#ask(signal);
      verdict = judge();
    }
    throwIfAborted(signal);
    if (verdict === 'truncated') throw this.#overflow(request, read);
    this.#miscounts = verdict === 'miscounted' && this.#silentWindow() === undefined;
    if (this.#miscounts) this.#warnOfCounts(request, read, events);
  }

  #silentWindow(): number | undefined {
    return this.#served?.truncates ? this.#served.tokens : undefined;
  }

  /** Never rejects. */
  #ask(signal: AbortSignal): Promise<void> {
    const { server, endpoint } = this.#options;
    this.#lookup = (async () => {
      if (server) this.#served = (await lookUpWindow(server, endpoint.model, signal)) ?? this.#served;
    })().catch(() => {
      if (signal.aborted || ++this.#failedLookups < MAX_FAILED_LOOKUPS) this.#lookup = undefined;
    });
    return this.#lookup;
  }

  #overflow(request: LLMRequest, read: number): TernoError {
    const { label, model } = this.#options.endpoint;
    const sent = requestTokens(request);
    const known = this.#silentWindow();
    // A server that drops whole messages may count far less than it has room for.
    if (known === undefined) this.#proven = Math.max(read, Math.min(SMALLEST_USUAL_WINDOW, Math.floor(sent / 2)));
    const what =
      known === undefined
        ? `counted ${read} tokens of a request of about ${sent}, so it dropped part of it`
        : `gives ${model} a window of ${known} tokens, and drops what does not fit. The request and its reply need more`;
    const advice = this.#served?.advice ?? 'Give the model a larger context window on the server.';
    return new TernoError('context_overflow', `${label} ${what}. ${advice}`, { contextWindow: known ?? this.#proven });
  }

  #warnIfSmall(request: LLMRequest, events: LLMEvent[]): void {
    const served = this.#served;
    if (!served?.advice || this.#warned.has('window')) return;
    const { stated = 0, endpoint } = this.#options;
    const fixed = requestTokens({ ...request, messages: [] });
    const overstated = served.truncates && stated > served.tokens;
    if (!overstated && fixed < served.tokens / 2) return;
    const reason = overstated ? `not the ${stated} of contextWindow` : `and instructions and tools take about ${fixed}`;
    this.#warn(
      'window',
      `${endpoint.model} has a window of only ${served.tokens} tokens, ${reason}. ${served.advice}`,
      events,
    );
  }

  #warnOfCounts({ messages }: LLMRequest, read: number, events: LLMEvent[]): void {
    if (this.#warned.has('counts')) return;
    const sent = estimateTokens(messages);
    if (sent < SMALLEST_USUAL_WINDOW) return;
    const message = `${this.#options.endpoint.label} counted ${read} tokens of a request of over ${sent}. Its counts can't be right, so neither is the usage, and text that it drops would go unnoticed. Set contextWindow to the model's real window.`;
    this.#warn('counts', message, events);
  }

  #warn(subject: string, message: string, events: LLMEvent[]): void {
    this.#warned.add(subject);
    events.push({ type: 'notice', message, level: 'warning' });
  }
}
