import type { Context } from '@temporalio/activity';
import { addSpending, emptyUsage } from '@terno/internal/model/usage';
import { headOf } from '@terno/internal/text';
import { type ExecutionScope, TernoError } from '@terno/protocol';
import type { Caller, Live, Outcome } from '../contract.js';
import { bytesOf, MAX_PAYLOAD_BYTES } from '../payload.js';

export const LIVE_INTERVAL_MS = 200;
/** Cancellation reaches an activity in the answer to a heartbeat. */
const QUIET_INTERVAL_MS = 2000;
const MAX_LIVE_CHARACTERS = 64_000;
const MAX_NOTE_CHARACTERS = 2000;
const MAX_NOTES = 20;
const UNLIMITED = { tokens: Number.POSITIVE_INFINITY, iterations: Number.POSITIVE_INFINITY };

/** Runs one effect with heartbeats, and gathers what it tells its scope. `at` is the journal's length, for a model call. */
export async function runInScope<Value>(
  context: Context,
  caller: Caller,
  at: number,
  work: (scope: ExecutionScope) => Promise<Value>,
): Promise<Outcome<Value>> {
  const told: Pick<Outcome<Value>, 'notices' | 'usage' | 'usageByModel'> = {};
  let live: Live | undefined;
  let shown: Live | undefined;
  const scope: ExecutionScope = {
    ...caller,
    context: caller.context,
    signal: context.cancellationSignal,
    notice(message, level) {
      told.notices = [...(told.notices ?? []), { message: headOf(message, MAX_NOTE_CHARACTERS), level }].slice(
        -MAX_NOTES,
      );
    },
    emit(event) {
      if (event.type === 'notice') scope.notice(event.message, event.level);
      else live = withEvent(live, event, at);
    },
    budget: {
      spend(cost) {
        if (cost.usage) addSpending(Object.assign(told, { usage: told.usage ?? emptyUsage() }), cost);
      },
      left: () => UNLIMITED,
    },
  };

  const quietMs = Math.min(QUIET_INTERVAL_MS, (context.info.heartbeatTimeoutMs ?? 0) / 5);
  let lastBeat = Date.now();
  const beat = (): void => {
    if (context.info.isLocal || (live === shown && Date.now() - lastBeat < quietMs)) return;
    context.heartbeat(live);
    shown = live;
    lastBeat = Date.now();
  };
  const timer = setInterval(beat, LIVE_INTERVAL_MS);
  try {
    const value = await work(scope);
    if (bytesOf(value) <= MAX_PAYLOAD_BYTES + MAX_NOTE_CHARACTERS) return { value, ...told };
    throw new TernoError(
      'invalid_output',
      `The result of ${context.info.activityType} is over 1.5 MiB, which Temporal can't record. Make it smaller.`,
    );
  } catch (error) {
    // An abort here is a cancellation or a shutdown, and Temporal must see which.
    if (scope.signal.aborted) throw scope.signal.reason;
    if (!(error instanceof TernoError)) throw error;
    const { code, message, retryable, retryAfterMs, contextWindow } = error;
    return {
      error: { code, message: headOf(message, MAX_LIVE_CHARACTERS), retryable, retryAfterMs, contextWindow },
      ...told,
    };
  } finally {
    clearInterval(timer);
  }
}

/** A heartbeat replaces the one before, so it holds all the text so far. What is past the limit comes with the whole reply. */
function withEvent(live: Live | undefined, event: Parameters<ExecutionScope['emit']>[0], at: number): Live | undefined {
  if (event.type === 'tool_progress') {
    const { count, progress } = live && 'callId' in live ? live : { count: 0, progress: [] };
    return {
      callId: event.callId,
      count: count + 1,
      progress: [...progress, headOf(event.text, MAX_NOTE_CHARACTERS)].slice(-MAX_NOTES),
    };
  }
  if (event.type !== 'text_delta' && event.type !== 'reasoning_delta') return live;
  const reply = live && 'at' in live ? live : { at, attempt: event.attempt, text: '', reasoning: '' };
  const field = event.type === 'text_delta' ? 'text' : 'reasoning';
  return reply[field].length > MAX_LIVE_CHARACTERS
    ? reply
    : { ...reply, [field]: reply[field] + headOf(event.text, MAX_LIVE_CHARACTERS + 2) };
}
