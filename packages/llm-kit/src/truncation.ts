import type { LLMRequest, Message } from '@terno/protocol';
import {
  fewestTokens,
  MESSAGE_OVERHEAD,
  type Measure,
  measureMessages,
  mediaTokens,
  mostTokensIn,
  reasoningTokens,
  roughTokens,
} from './token-bounds.js';

/** A count is too low when it is below this share of the least that we expect, less the slack. */
const SHARE = 0.7;
const SLACK = 100;
/** The share where nothing but counts can show a cut. On prose and code, o200k and cl100k stay above 0.99. */
const CLOSE_SHARE = 0.9;
/** What is left of a count when a gateway's next route counts the same text a little lower. */
const SAME_TEXT = 0.97;
/** No server has a smaller window, so a lower count can't be a full one. */
const SMALLEST_WINDOW = 256;
/** Nor does any start with a smaller one than this. */
export const SMALLEST_USUAL_WINDOW = 2000;

interface Counted {
  request: LLMRequest;
  tokens: number;
}

/** `miscounted` is a count that truncation can't explain: it is too low for even the last message. */
export type Verdict = 'whole' | 'truncated' | 'miscounted';

/** Tells from a server's own token counts whether it read all of a request. */
export class TruncationCheck {
  /** Each conversation's last count that looked whole, under the last message of its request. */
  readonly #counted = new WeakMap<Message, Counted>();

  /** `silentWindow` is the window of a server that is known to drop what doesn't fit. */
  judge(request: LLMRequest, tokens: number, silentWindow?: number): Verdict {
    const earlier = this.#earlier(request);
    const added = request.messages.slice(earlier?.request.messages.length);
    const holds = (test: (measure: Measure) => boolean): boolean => test(roughTokens) && test(fewestTokens);
    const isTooLowFor = (messages: readonly Message[], slack: number): boolean =>
      holds((measure) => tokens < SHARE * (measure(request.system) + measureMessages(messages, measure)) - slack);

    if (silentWindow !== undefined) {
      const hadRoom = earlier && earlier.tokens + mostTokensIn(added) <= silentWindow;
      if (!hadRoom && mayBeCut(request, tokens, silentWindow)) return 'truncated';
    }
    if (tokens < SMALLEST_WINDOW && isTooLowFor(request.messages.slice(-1), MESSAGE_OVERHEAD)) return 'miscounted';
    if (!earlier && isTooLowFor(request.messages, SLACK)) return 'truncated';
    if (earlier) {
      const growth = tokens - earlier.tokens;
      if (holds((measure) => growth < SHARE * measureMessages(added, measure))) {
        // The earlier count stays the mark, so that small shortfalls add up.
        const stalled = tokens >= SMALLEST_USUAL_WINDOW && hasStalled(request, tokens, earlier, added);
        return stalled || isTooLowFor(request.messages, SLACK) ? 'truncated' : 'whole';
      }
      this.#counted.delete(earlier.request.messages.at(-1) as Message);
    }
    const last = request.messages.at(-1);
    if (last) this.#counted.set(last, { request: { ...request, messages: request.messages.slice() }, tokens });
    return 'whole';
  }

  /** Closer tests than `judge`'s, for a server whose window nothing tells. Call it first: `judge` moves the mark. */
  showsSmallCut(request: LLMRequest, tokens: number): boolean {
    if (tokens < SMALLEST_USUAL_WINDOW) return false;
    if (Number.isInteger(Math.log2(tokens)) && tokens < sizeOf(request, roughTokens)) return true;
    // Windows are round numbers. By chance a count seldom is, and low as well.
    const isRound = tokens % 1000 === 0 || tokens % 1024 === 0;
    const earlier = this.#earlier(request);
    if (!earlier) {
      const shown = fewestTokens(request.system) + measureMessages(request.messages, fewestTokens);
      return tokens < CLOSE_SHARE * (isRound ? sizeOf(request, fewestTokens) : shown - SLACK);
    }
    const added = request.messages.slice(earlier.request.messages.length);
    if (added.length === 0) return false;
    // A count far above all that was sent is a gateway's placeholder, and no sign of a cut.
    if (tokens > 3 * sizeOf(request, roughTokens)) return false;
    if (tokens === earlier.tokens) return true;
    // This server's own rate for this conversation, against our rough one.
    const rate = earlier.tokens / sizeOf(earlier.request, roughTokens);
    const least = Math.min(1, rate) * CLOSE_SHARE * measureMessages(added, fewestTokens);
    const growth = isRound ? Math.max(least, CLOSE_SHARE * rate * measureMessages(added, roughTokens)) : least;
    // A refused request goes again without its media.
    const mayBeGone = reasoningTokens(earlier.request.messages) + mediaTokens(earlier.request.messages);
    return tokens < SAME_TEXT * earlier.tokens - mayBeGone + growth;
  }

  /** The counted request that this one extends. */
  #earlier({ system, tools, toolChoice, messages }: LLMRequest): Counted | undefined {
    const end = messages.findLast((message) => this.#counted.has(message));
    const found = end && this.#counted.get(end);
    if (found?.request.system !== system || found.request.toolChoice !== toolChoice) return undefined;
    const extended = found.request.messages.every((message, index) => message === messages[index]);
    return extended && found.request.tools.length === tools.length ? found : undefined;
  }
}

/** The request grew and its count did not. A gateway's routes count differently, so the count must be low as well. */
function hasStalled(request: LLMRequest, tokens: number, earlier: Counted, added: readonly Message[]): boolean {
  const least =
    SAME_TEXT * earlier.tokens -
    reasoningTokens(earlier.request.messages) +
    SHARE * measureMessages(added, fewestTokens);
  return tokens < least - SLACK && tokens < 0.9 * sizeOf(request, roughTokens);
}

/**
 * Such a server drops the oldest messages until the rest fit, or else cuts the prompt to its window. So nothing was
 * dropped if any one message would still have fitted, or if the whole is plainly small. Anything else counts as cut.
 */
function mayBeCut(request: LLMRequest, tokens: number, window: number): boolean {
  if (tokens >= window - 1) return true;
  // Neighbours of one role are joined on the way, and dropped as one.
  const turns: Message[][] = [];
  for (const message of request.messages) {
    if (turns.at(-1)?.[0]?.role === message.role) turns.at(-1)?.push(message);
    else turns.push([message]);
  }
  // Other formats keep the last turn's messages apart, so its earlier ones can go too.
  const droppable = [...turns.slice(0, -1), turns.at(-1)?.slice(0, -1) ?? []];
  const crowded = droppable.some((turn) => tokens + mostTokensIn(turn) > window);
  return crowded && (tokens > 0.85 * window || prefixSize(request) + mostTokensIn(request.messages) > window);
}

function prefixSize({ system, tools }: LLMRequest, measure = roughTokens): number {
  return measure(system) + measure(JSON.stringify(tools));
}

function sizeOf(request: LLMRequest, measure: Measure): number {
  return prefixSize(request, measure) + measureMessages(request.messages, measure);
}
