import { proxiedFetch, proxyFor } from '@terno/internal/proxy';

/** The longest silence that the transport allows. The limit that matters is the agent's `idleTimeoutMs`. */
const maxSilenceMs = 3_600_000;

/** Where each major version of undici, which is Node's `fetch`, keeps the dispatcher that the whole process shares. */
const dispatcherKeys: Record<number, string> = {
  6: 'undici.globalDispatcher.1',
  7: 'undici.globalDispatcher.1',
  8: 'undici.globalDispatcher.2',
};

/** With `redirect: 'error'`, the undici of Node 20 misses an abort that follows a garbage collection. This one doesn't. */
const firstSafeWithoutCopy = { major: 7, minor: 25 };

interface Dispatcher {
  dispatch(options: object, handler: unknown): boolean;
  isMockActive?: boolean;
}

/** Options for a vendor's SDK client. They change nothing outside Node. */
export function transportOptions(): { fetch?: typeof fetch; timeout: number } {
  const undici = globalThis.process?.versions?.undici;
  if (!undici) return { timeout: maxSilenceMs };
  const [major = 0, minor = 0] = undici.split('.').map(Number);
  let skipsCopy = (major - firstSafeWithoutCopy.major || minor - firstSafeWithoutCopy.minor) >= 0;
  return {
    timeout: maxSilenceMs,
    async fetch(url, given) {
      if (proxyFor(new URL(String(url)))) return proxiedFetch(url, given, patient);
      const init = { ...given, dispatcher: sharedDispatcher(major) };
      if (!skipsCopy) return fetch(url, init);
      try {
        // Unless redirects are ruled out, fetch copies every request and its body in case one comes.
        return await fetch(url, { ...init, redirect: 'error', window: null });
      } catch (error) {
        if (!isRedirect(error)) throw error;
        skipsCopy = false;
        return fetch(url, init);
      }
    },
  };
}

/** The process's own, so that what the host set on it still holds. */
function sharedDispatcher(major: number): Dispatcher | undefined {
  const key = dispatcherKeys[major];
  const shared: Dispatcher | undefined = key && Reflect.get(globalThis, Symbol.for(key));
  return shared && patient(shared);
}

/** Lifts fetch's limit of 300 s of silence, which a slow model can pass. */
function patient(inner: Dispatcher): Dispatcher {
  return {
    dispatch: (options, handler) =>
      inner.dispatch({ ...options, headersTimeout: maxSilenceMs, bodyTimeout: maxSilenceMs }, handler),
    isMockActive: inner.isMockActive,
  };
}

function isRedirect(error: unknown): boolean {
  return error instanceof Error && error.cause instanceof Error && error.cause.message === 'unexpected redirect';
}
