import { abortable } from '@terno/internal/abort';
import { type ExecutionResult, TernoError } from '@terno/protocol';
import pLimit from 'p-limit';

/** Beyond its timeout, a call has this long for the sandbox to start and to stop the code. */
const GRACE_S = 120;

type SandboxCall = (limits: { timeoutMs: number; signal: AbortSignal }) => Promise<ExecutionResult>;

/** Aborts, and stops waiting for, a sandbox that ignores its timeout. */
export function withBackstop(): (call: SandboxCall, seconds: number, signal: AbortSignal) => Promise<ExecutionResult> {
  const clocks = pLimit(1);
  return async (call, seconds, signal) => {
    const overdue = new AbortController();
    const stop = AbortSignal.any([signal, overdue.signal]);
    const running = abortable(Promise.resolve(call({ timeoutMs: seconds * 1000, signal: stop })), stop);
    // A sandbox may run calls in order, so the clock starts once the earlier ones have ended.
    void clocks(async () => {
      const timer = setTimeout(() => overdue.abort(), (seconds + GRACE_S) * 1000);
      await running.catch(() => {});
      clearTimeout(timer);
    });
    return running.catch((error: unknown) => {
      if (!overdue.signal.aborted) throw error;
      throw new TernoError(
        'timeout',
        `The sandbox gave no answer ${GRACE_S} s past the timeout of ${seconds} s, and was told to stop. The code may still be running, or the sandbox still starting. Check before you repeat it.`,
      );
    });
  };
}
