import { TernoError } from '@terno/protocol';

export function abortError(signal: AbortSignal): TernoError {
  return new TernoError('aborted', 'The operation was aborted.', { cause: signal.reason });
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw abortError(signal);
}

/** Calls `listener` when the signal aborts, or now if it has. Returns a function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  if (!signal || signal.aborted) return () => {};
  const group = listeners.get(signal) ?? listen(signal);
  group.add(listener);
  return () => void group.delete(listener);
}

// One real listener a signal, because Node warns past ten and many runs may share one.
const listeners = new WeakMap<AbortSignal, Set<() => void>>();

function listen(signal: AbortSignal): Set<() => void> {
  const group = new Set<() => void>();
  listeners.set(signal, group);
  signal.addEventListener(
    'abort',
    () => {
      for (const listener of group) listener();
    },
    { once: true },
  );
  return group;
}

/** Stops waiting for `work` when the signal aborts. The work itself goes on. */
export function abortable<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const release = onAbort(signal, () => reject(abortError(signal)));
    work.then(resolve, reject).then(release);
  });
}

export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    await abortable(
      new Promise((resolve) => {
        timer = setTimeout(resolve, ms);
      }),
      signal,
    );
  } finally {
    clearTimeout(timer);
  }
}
