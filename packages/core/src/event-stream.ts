import { onAbort } from '@terno/internal/abort';
import type { AgentEvent } from '@terno/protocol';

/** Turns a run into its events. It starts with the first read, and leaving early aborts it and waits for it. */
export async function* eventStream<Output>(
  start: (signal: AbortSignal, listener: (event: AgentEvent) => void) => Promise<unknown>,
  signal: AbortSignal | undefined,
): AsyncGenerator<AgentEvent<Output>, void, undefined> {
  const controller = new AbortController();
  const release = onAbort(signal, () => controller.abort(signal?.reason));
  const queue: AgentEvent[] = [];
  let wake: (() => void) | undefined;
  let ended = false;
  const end = (): void => {
    ended = true;
    wake?.();
  };
  const running = start(controller.signal, (event) => {
    queue.push(event);
    wake?.();
  });
  const settled = running.then(end, end);

  try {
    while (!ended || queue.length > 0) {
      if (queue.length === 0)
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      wake = undefined;
      for (const event of queue.splice(0)) yield event as AgentEvent<Output>;
    }
    await running;
  } finally {
    release();
    if (!ended) controller.abort();
    await settled;
  }
}
