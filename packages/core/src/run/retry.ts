import { sleep, throwIfAborted } from '@terno/internal/abort';
import { type LLMRequest, type LLMResponse, type ModelCall, TernoError } from '@terno/protocol';
import type { Session } from './session.js';

const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 30_000;
/** A longer Retry-After is better spent by the caller. */
const MAX_RETRY_AFTER_MS = 120_000;
const MAX_STALLS = 3;

/** The one place that retries a request. `attempts` counts on across a compaction, so that deltas stay told apart. */
export async function callWithRetries(
  session: Session,
  purpose: ModelCall['purpose'],
  request: LLMRequest,
  attempts = { made: 0 },
): Promise<LLMResponse> {
  const { executor, scope } = session;
  const { maxRetries, idleTimeoutMs } = session.agent.limits;
  let stalls = 0;
  for (let retries = 0; ; retries++) {
    throwIfAborted(scope.signal);
    const attempt = ++attempts.made;
    try {
      const call = { request, purpose, attempt, idleTimeoutMs: idleTimeoutMs * 2 ** stalls };
      const { response, contextWindow } = await executor.callModel(call, scope);
      session.contextWindow = contextWindow;
      scope.budget.spend({ usage: response.usage });
      return response;
    } catch (error) {
      if (scope.signal.aborted || !(error instanceof TernoError) || !error.retryable) throw error;
      if (error.code === 'stream_stalled') stalls++;
      const delayMs = error.retryAfterMs ?? backoff(retries);
      if (retries >= maxRetries || stalls > MAX_STALLS || delayMs > MAX_RETRY_AFTER_MS)
        throw gaveUp(error, retries + 1);
      scope.emit({ type: 'retry', attempt, delayMs, error: { code: error.code, message: error.message } });
      await sleep(delayMs, scope.signal);
    }
  }
}

function backoff(retries: number): number {
  return Math.round(Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** retries) * (1 - Math.random() / 4));
}

function gaveUp(error: TernoError, attempts: number): TernoError {
  const { code, retryAfterMs } = error;
  const when = retryAfterMs ? `; the provider asks to wait ${Math.ceil(retryAfterMs / 1000)} s` : '';
  const message = `${error.message} Gave up after ${attempts} ${attempts === 1 ? 'attempt' : 'attempts'}${when}.`;
  return new TernoError(code, message, { retryable: true, retryAfterMs, cause: error });
}
