import { onAbort } from '@terno/internal/abort';
import type { LLMEvent } from '@terno/protocol';

const HEARTBEAT_MS = 500;

/** Yields what `work` emits, and heartbeats while it is silent. A reader that leaves early stops the work. */
export async function* liveEvents(
  work: (emit: (event: LLMEvent) => void, signal: AbortSignal) => Promise<void>,
  signal: AbortSignal | undefined,
): AsyncGenerator<LLMEvent> {
  const stop = new AbortController();
  const release = onAbort(signal, () => stop.abort(signal?.reason));
  const waiting: LLMEvent[] = [];
  let wake: (() => void) | undefined;
  let ended = false;
  const emit = (event: LLMEvent): void => {
    waiting.push(event);
    wake?.();
  };
  const heart = setInterval(() => waiting.length === 0 && emit({ type: 'heartbeat' }), HEARTBEAT_MS);
  const end = (): void => {
    clearInterval(heart);
    ended = true;
    wake?.();
  };
  const outcome = work(emit, stop.signal);
  outcome.then(end, end);
  try {
    while (!ended || waiting.length > 0) {
      if (waiting.length > 0) yield* waiting.splice(0);
      else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
    await outcome;
  } finally {
    release();
    stop.abort();
  }
}
