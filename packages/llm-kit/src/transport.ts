import { proxiedFetch, proxyFor } from '@terno/internal/network/proxy';
import { type DirectReply, type HttpReply, type HttpRequest, httpFetch, webStream } from './http-fetch.js';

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

/** Both are 0 outside Node. */
const [major = 0, minor = 0] = globalThis.process?.versions?.undici?.split('.').map(Number) ?? [];

const REDIRECTS = [301, 302, 303, 307, 308];
const WITHOUT_BODY = [204, 205, 304];
const PLAIN_FIELDS = ['method', 'headers', 'body', 'signal'];

/** Sends one client's requests the cheapest way that the host's settings allow. Outside Node that is `fetch`. */
export class Transport {
  #redirects = false;

  /** For an adapter that needs no vendor's SDK. Any status resolves. */
  async send(url: string, request: HttpRequest): Promise<HttpReply> {
    return (await this.#direct(new URL(url), request)) ?? this.#byFetch(url, request);
  }

  readonly fetch: typeof fetch = async (target, init = {}) => {
    const { body, headers } = init;
    const isPlain =
      !(target instanceof Request) &&
      typeof (body ?? '') === 'string' &&
      Object.keys(init).every((name) => PLAIN_FIELDS.includes(name));
    const reply =
      isPlain &&
      (await this.#direct(new URL(target), {
        ...init,
        headers: Object.fromEntries(new Headers(headers)),
      } as HttpRequest));
    if (!reply) return this.#byFetch(target, init);
    const { status, rawHeaders } = reply;
    const pairs = rawHeaders.flatMap((name, at): [string, string][] =>
      at % 2 ? [] : [[name, rawHeaders[at + 1] ?? '']],
    );
    return new Response(WITHOUT_BODY.includes(status) ? null : webStream(reply.body.getReader()), {
      status,
      headers: pairs,
    });
  };

  /** Undefined where the request must go by `fetch`, which also knows what headers may follow a redirect. */
  async #direct(url: URL, request: HttpRequest): Promise<DirectReply | undefined> {
    if (this.#redirects || !/^https?:$/.test(url.protocol) || !isFetchUntouched() || proxyFor(url)) return undefined;
    const reply = await httpFetch(url, request, maxSilenceMs);
    if (request.redirect === 'manual' || !REDIRECTS.includes(reply.status)) return reply;
    this.#redirects = true;
    await reply.body.getReader().cancel();
    return undefined;
  }

  async #byFetch(target: string | URL | Request, given: RequestInit): Promise<Response> {
    if (!major) return fetch(target, given);
    if (proxyFor(new URL(target instanceof Request ? target.url : target))) return proxiedFetch(target, given, patient);
    // The first use of any class of `fetch` makes the dispatcher.
    new Headers();
    const shared = sharedDispatcher();
    const init = { ...given, dispatcher: shared && patient(shared) } as RequestInit;
    const isSafe = (major - firstSafeWithoutCopy.major || minor - firstSafeWithoutCopy.minor) >= 0;
    if (!isSafe || this.#redirects || given.redirect) return fetch(target, init);
    try {
      // Unless redirects are ruled out, fetch copies every request and its body in case one comes.
      return await fetch(target, { ...init, redirect: 'error', window: null });
    } catch (error) {
      if (!isRedirect(error)) throw error;
      this.#redirects = true;
      return fetch(target, init);
    }
  }
}

/** Options for a vendor's SDK client. They change nothing outside Node. */
export function transportOptions(): { fetch?: typeof fetch; timeout: number } {
  if (!major) return { timeout: maxSilenceMs };
  return { timeout: maxSilenceMs, fetch: new Transport().fetch };
}

/** A host that has replaced `fetch` or its dispatcher, for a proxy, a mock or certificates, expects to see each request. */
function isFetchUntouched(): boolean {
  const shared = sharedDispatcher();
  return major in dispatcherKeys && (!shared || isStock(shared)) && String(fetch).includes('internal/deps/undici');
}

/** Whether it is an `Agent` with no options, as Node makes it. One of any shape that we don't know counts as the host's. */
function isStock(dispatcher: Dispatcher): boolean {
  const symbols = Object.getOwnPropertySymbols(dispatcher);
  const field = (name: string) =>
    Reflect.get(dispatcher, symbols.find(({ description }) => description === name) ?? '');
  return (
    dispatcher.constructor?.name === 'Agent' &&
    dispatcher.dispatch === Object.getPrototypeOf(dispatcher).dispatch &&
    field('factory')?.name === 'defaultFactory' &&
    Object.values(field('options') ?? [true]).every((value) => value === undefined || value === Infinity)
  );
}

/** The process's own, so that what the host set on it still holds. */
function sharedDispatcher(): Dispatcher | undefined {
  const key = dispatcherKeys[major];
  return key ? Reflect.get(globalThis, Symbol.for(key)) : undefined;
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
