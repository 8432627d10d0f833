import { sleep, throwIfAborted } from '@terno/internal/abort';
import { spentBy } from '@terno/internal/model/usage';
import { type LLMRequest, type LLMResponse, type ModelCall, type ModelIdentity, TernoError } from '@terno/protocol';
import type { Session } from './session.js';

const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 30_000;
/** A longer Retry-After is better spent by the caller. */
const MAX_RETRY_AFTER_MS = 120_000;
const MAX_STALLS = 3;
/** A reply can't outgrow the window. That is often a guess, so these bound it. */
const LONGEST_REPLY = { least: 64_000, most: 256_000 };
/** A budget that is nearly used up still leaves room for a short answer. */
const LAST_REPLY_TOKENS = 1000;
/** A wrong key, model or request is not among these: another model would only hide it. */
const OUTAGES = [
  'connection',
  'provider_error',
  'quota_exceeded',
  'rate_limited',
  'stream_interrupted',
  'stream_stalled',
];

export interface Reply {
  response: LLMResponse;
  model: ModelIdentity;
  tools?: readonly string[];
}

/** Counts on across a compaction or a change of model, so that deltas stay told apart. */
export interface Attempts {
  made: number;
}

/** The one place that retries a request. When a model stays down, the next fallback takes the rest of the run. */
export async function callWithRetries(
  session: Session,
  purpose: ModelCall['purpose'],
  request: LLMRequest,
  attempts: Attempts = { made: 0 },
): Promise<Reply> {
  const { agent, scope, state } = session;
  for (let fallback = state.run?.fallback; ; ) {
    try {
      return await callOneModel(session, { request, purpose, ...(fallback !== undefined && { fallback }) }, attempts);
    } catch (error) {
      fallback = (fallback ?? -1) + 1;
      const next = agent.fallback?.[fallback];
      if (!next || !isFailure(error, session) || !OUTAGES.includes(error.code) || isSpent(session)) throw error;
      if (state.run) state.run.fallback = fallback;
      session.contextWindow = next.contextWindow;
      // The warning tells the cause, so a listener that shows both tells it once.
      announceRetry(session, attempts, { code: error.code, message: 'The model is not available.' });
      scope.notice(`Going on with ${next.model}. ${error.message}`, 'warning');
    }
  }
}

/** Tells listeners to discard the last attempt's deltas. */
export function announceRetry(
  { scope }: Session,
  { made }: Attempts,
  { code, message }: Pick<TernoError, 'code' | 'message'>,
  delayMs = 0,
): void {
  scope.emit({ type: 'retry', attempt: made, delayMs, error: { code, message } });
}

async function callOneModel(
  session: Session,
  call: Pick<ModelCall, 'request' | 'purpose' | 'fallback'>,
  attempts: Attempts,
): Promise<Reply> {
  const { executor, scope, agent } = session;
  const { maxRetries, idleTimeoutMs } = agent.limits;
  let stalls = 0;
  for (let retries = 0; ; retries++) {
    throwIfAborted(scope.signal);
    try {
      const attempt = {
        ...call,
        attempt: ++attempts.made,
        idleTimeoutMs: idleTimeoutMs * 2 ** stalls,
        maxReplyTokens: replyLimit(session),
      };
      const {
        response,
        contextWindow,
        model = agent.prefix,
        costUsd,
        tools,
      } = await executor.callModel(attempt, scope);
      session.contextWindow = contextWindow;
      scope.budget.spend(spentBy(model.model, response.usage, costUsd));
      return { response, model, tools };
    } catch (error) {
      if (!isFailure(error, session)) throw error;
      session.contextWindow = Math.min(session.contextWindow, error.contextWindow ?? session.contextWindow);
      if (!error.retryable) throw error;
      if (error.code === 'stream_stalled') stalls++;
      const delayMs = error.retryAfterMs ?? backoff(retries);
      if (retries >= maxRetries || stalls > MAX_STALLS || delayMs > MAX_RETRY_AFTER_MS || isSpent(session))
        throw gaveUp(error, retries + 1, isSpent(session));
      announceRetry(session, attempts, error, delayMs);
      await sleep(delayMs, scope.signal);
    }
  }
}

function isFailure(error: unknown, { scope }: Session): error is TernoError {
  return !scope.signal.aborted && error instanceof TernoError;
}

/** Attempts that break off cost money too. */
function isSpent({ scope }: Session): boolean {
  const { tokens, costUsd = 1 } = scope.budget.left();
  return tokens <= 0 || costUsd <= 0;
}

function replyLimit({ scope, contextWindow }: Session): number {
  const budget = Math.max(scope.budget.left().tokens, LAST_REPLY_TOKENS);
  return Math.min(budget, LONGEST_REPLY.most, Math.max(contextWindow, LONGEST_REPLY.least));
}

function backoff(retries: number): number {
  return Math.round(Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** retries) * (1 - Math.random() / 4));
}

function gaveUp(error: TernoError, attempts: number, spent: boolean): TernoError {
  const { code, retryAfterMs } = error;
  const wait = retryAfterMs ? `; the provider asks to wait ${Math.ceil(retryAfterMs / 1000)} s` : '';
  const why = spent ? ': the run has used up maxCostUsd or maxTokens' : wait;
  const message = `${error.message} Gave up after ${attempts} ${attempts === 1 ? 'attempt' : 'attempts'}${why}.`;
  return new TernoError(code, message, { retryable: true, retryAfterMs, cause: error });
}
