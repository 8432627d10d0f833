import { onAbort, throwIfAborted } from '@terno/internal/abort';
import { type LLMEvent, type LLMRequest, type LLMResponse, TernoError } from '@terno/protocol';
import { createParser } from 'eventsource-parser';
import { type Endpoint, interruptedError, providerError, requestError, wrongServerError } from './errors.js';
import type { BodyReader, HttpReply } from './http-fetch.js';
import { withUsage } from './usage.js';

/** Builds one reply from one wire format's events. */
export interface StreamDecoder<WireEvent> {
  /** Adds to `events` what a user should see. May throw a `TernoError`. */
  read(event: WireEvent, events: LLMEvent[]): void;
  /** Whether the format's last event has come. */
  readonly ended?: boolean;
  /** How many characters of calls' arguments have come. */
  readonly argumentLength?: number;
  /** Undefined when the reply is not complete. `sawDone` tells of a `[DONE]` line. */
  response(sawDone: boolean): LLMResponse | undefined;
}

/** Sees how one attempt ends. `ContextWindow.watch` gives one. */
export interface ReplyWatcher {
  /** May add to `events`, and throws a `TernoError` if the reply must not be used. */
  review(response: LLMResponse, events: LLMEvent[], signal: AbortSignal): Promise<void>;
  noteFailure(error: TernoError): void;
}

export interface Attempt<WireEvent> {
  request: LLMRequest;
  watcher?: ReplyWatcher;
  endpoint: Endpoint;
  decoder: StreamDecoder<WireEvent>;
  send(signal: AbortSignal, notify: (message: string) => void): Promise<Pick<HttpReply, 'body'>>;
}

const maxEventLength = 64 * 1024 * 1024;
const closingGraceMs = 250;

/**
 * One request, as `LLMClient.stream` promises it. The vendors' own iterators end quietly on an abort or a short
 * body, hide keep-alives, and cost several promises an event, so this reads the raw response.
 */
export async function* streamReply<WireEvent>(
  { request, endpoint, decoder, watcher, send }: Attempt<WireEvent>,
  signal: AbortSignal | undefined,
): AsyncGenerator<LLMEvent> {
  throwIfAborted(signal);
  const body = new BodyParser(decoder, endpoint);
  // The SDKs leave a listener on the signal that they are given, so they get one that lives no longer than this.
  const controller = new AbortController();
  const release = onAbort(signal, () => controller.abort());
  let reader: BodyReader | undefined;
  let drained = false;
  try {
    try {
      const response = await send(controller.signal, (message) => body.events.push({ type: 'notice', message }));
      reader = response.body?.getReader();
    } catch (error) {
      throwIfAborted(signal);
      throw requestError(error, endpoint);
    }
    let broken: unknown;
    let argumentLength: number | undefined;
    while (reader && !drained && !body.ended) {
      let bytes: Uint8Array | undefined;
      try {
        bytes = (await reader.read()).value;
      } catch (error) {
        broken = error;
      }
      throwIfAborted(signal);
      drained = bytes === undefined;
      if (!broken) body.feed(bytes);
      if (
        (body.events.length === 0 && !drained && !body.ended) ||
        (decoder.argumentLength || undefined) !== argumentLength
      ) {
        argumentLength = decoder.argumentLength || undefined;
        body.events.push({ type: 'heartbeat', ...(argumentLength && { argumentLength }) });
      }
      for (const event of body.events.splice(0)) {
        yield event;
        throwIfAborted(signal);
      }
    }
    if (body.failure) throw body.failure;
    const decoded = decoder.response(body.sawDone);
    if (!decoded) throw interruptedError(endpoint, broken ?? 'the stream ended early');
    if (reader && !drained) drained = await reachesEnd(reader);
    throwIfAborted(signal);
    yield* finishReply({ request, watcher }, decoded, controller.signal);
  } catch (error) {
    if (error instanceof TernoError) watcher?.noteFailure(error);
    throw error;
  } finally {
    release();
    if (!drained) controller.abort();
  }
}

/** Ends a stream with `decoded`, once it has usage and the watcher has passed it. What a failed one spent still counts. */
export async function* finishReply(
  { request, watcher }: Pick<Attempt<unknown>, 'request' | 'watcher'>,
  decoded: LLMResponse,
  signal: AbortSignal,
): AsyncGenerator<LLMEvent> {
  const response = withUsage(request, decoded);
  const events: LLMEvent[] = [];
  try {
    await watcher?.review(response, events, signal);
    throwIfAborted(signal);
  } catch (error) {
    yield* events;
    yield { type: 'usage', usage: response.usage, costUsd: response.costUsd, final: true };
    throw error;
  }
  for (const event of events) yield event;
  yield { type: 'finish', response };
}

/** A body that is read to its end leaves its connection open for the next request. */
function reachesEnd(reader: BodyReader): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, closingGraceMs, false);
    const settle = (done: boolean): void => {
      clearTimeout(timer);
      resolve(done);
    };
    reader.read().then(
      ({ value }) => settle(value === undefined),
      () => settle(true),
    );
  });
}

/** Turns a body's bytes into events. It keeps a failure and doesn't throw it, so that earlier deltas still go out. */
class BodyParser<WireEvent> {
  readonly events: LLMEvent[] = [];
  failure: TernoError | undefined;
  sawDone = false;
  readonly #decoder: StreamDecoder<WireEvent>;
  readonly #endpoint: Endpoint;
  readonly #utf8 = new TextDecoder();
  /** The body so far, until it proves to be an event stream. */
  #plainBody: string | undefined = '';
  readonly #parser = createParser({
    maxBufferSize: maxEventLength,
    onEvent: ({ event, data }) => this.#read(data, event === 'error'),
    onError: ({ type, field, value }) => {
      // llama.cpp reports a failure in a field of its own.
      if (field === 'error') this.#read(value ?? '', true);
      else if (type === 'max-buffer-size-exceeded') this.failure = this.#oversized();
    },
  });

  constructor(decoder: StreamDecoder<WireEvent>, endpoint: Endpoint) {
    this.#decoder = decoder;
    this.#endpoint = endpoint;
  }

  get ended(): boolean {
    return this.sawDone || this.failure !== undefined || this.#decoder.ended === true;
  }

  /** `undefined` marks the end of the body, which also ends an event that lacks its blank line. */
  feed(bytes: Uint8Array | undefined): void {
    const text = bytes ? this.#utf8.decode(bytes, { stream: true }) : '\n\n';
    try {
      this.#parser.feed(text);
      if (this.#plainBody === undefined) return;
      this.#plainBody += text;
      if (this.#plainBody.length > maxEventLength) throw this.#oversized();
      if (!bytes) this.#readPlainBody(this.#plainBody.trim());
    } catch (error) {
      this.failure = error instanceof TernoError ? error : interruptedError(this.#endpoint, error);
    }
  }

  #read(data: string, isError: boolean): void {
    this.#plainBody = undefined;
    if (this.ended) return;
    const isJson = data[0] === '{' || data.trimStart()[0] === '{';
    const event = isJson ? JSON.parse(data) : undefined;
    if (isError || event?.error || event?.type === 'error' || event?.object === 'error') {
      throw providerError({ body: event ?? data }, this.#endpoint);
    }
    if (event) this.#decoder.read(event, this.events);
    else if (data.trim() === '[DONE]') this.sawDone = true;
  }

  /** Some servers answer 200 with an error, or with the whole reply at once. A wrong address answers with a page. */
  #readPlainBody(body: string): void {
    if (body === '' || /^(:|(event|data|id|retry)\b)/.test(body) || 'event'.startsWith(body) || 'data'.startsWith(body))
      return;
    this.#read(body, false);
    if (!this.#decoder.response(false)) throw wrongServerError(this.#endpoint, body);
  }

  #oversized(): TernoError {
    return new TernoError(
      'provider_error',
      `${this.#endpoint.label} sent an event of more than 64 MB. Check the server.`,
    );
  }
}
