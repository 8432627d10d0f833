import { abortable, abortError, onAbort, throwIfAborted } from '@terno/internal/abort';
import { type JsonObject, TernoError } from '@terno/protocol';
import { z } from 'zod';
import type { RemoteEndpoint, ResolvedServer } from '../config/resolve-server.js';
import { explain, httpStatusOf, isRevisionRefusal, isTimeout, lastWords } from './failures.js';
import { type Authorize, httpTransport } from './http-transport.js';
import { Client, getDefaultEnvironment, SseError, StreamableHTTPClientTransport, type Transport } from './sdk.js';
import { StdioTransport } from './stdio-transport.js';

const CLIENT = { name: 'terno', version: '0.1.0' };
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const FAREWELL_MS = 1000;

/** Results are checked by those who use them, item by item, so that one odd item doesn't cost the rest. */
const anyResult = z.record(z.string(), z.unknown());

export type Result = Record<string, unknown>;

export interface RequestOptions {
  signal?: AbortSignal;
  /** The longest silence: progress starts it again. Default: none. */
  timeoutMs?: number;
  onProgress?(text: string): void;
}

/** One MCP session, from its handshake to its end. It never opens again. */
export class Session {
  readonly #server: ResolvedServer;
  readonly #onClosed: () => void;
  #client = newClient();
  #transport?: Transport;
  #fault?: TernoError;
  #closing?: Promise<void>;
  #probing = false;
  #pending = 0;
  #open = false;

  constructor(server: ResolvedServer, onClosed: () => void) {
    this.#server = server;
    this.#onClosed = onClosed;
  }

  /** Whether it takes new requests. */
  get usable(): boolean {
    return this.#open && this.#ending === undefined;
  }

  get #ending(): string | undefined {
    return this.#transport instanceof StdioTransport ? this.#transport.ending : undefined;
  }

  get instructions(): string | undefined {
    return this.#client.getInstructions();
  }

  supports(feature: 'tools' | 'resources'): boolean {
    return this.#client.getServerCapabilities()?.[feature] !== undefined;
  }

  /** What a local server last wrote to stderr, as a sentence to append to a message. */
  get lastWords(): string {
    return this.#transport instanceof StdioTransport ? lastWords(this.#server.redact(this.#transport.stderr)) : '';
  }

  /** The caller closes the session even if this fails. */
  async open(authorize: Authorize, signal: AbortSignal): Promise<void> {
    const { endpoint } = this.#server;
    try {
      if (endpoint.kind === 'remote') await this.#openRemote(endpoint, authorize, signal);
      else {
        const line = await endpoint.commandLine(getDefaultEnvironment(), signal);
        await this.#shakeHands(new StdioTransport(line, endpoint.cwd), signal);
      }
    } catch (error) {
      throw this.#explain(error);
    }
    this.#open = true;
    this.#client.onclose = () => void this.close();
    this.#client.onerror = (error) => this.#checkAfter(error);
  }

  /** A failure is `retryable` only when the server certainly did not act on the request. */
  async request(method: string, params: JsonObject, options: RequestOptions = {}): Promise<Result> {
    const { signal, timeoutMs = NO_TIMEOUT_MS, onProgress } = options;
    throwIfAborted(signal);
    // The SDK never removes its listener, and would cancel finished requests on a later abort.
    const own = new AbortController();
    const release = onAbort(signal, () => own.abort('The client stopped waiting.'));
    this.#pending++;
    try {
      return await this.#client.request({ method, params }, anyResult, {
        signal: own.signal,
        timeout: timeoutMs,
        resetTimeoutOnProgress: true,
        onprogress:
          onProgress &&
          (({ progress, total, message }) => {
            const count = total === undefined ? `${progress}` : `${progress}/${total}`;
            onProgress(message ? `${message} (${count})` : count);
          }),
      });
    } catch (error) {
      if (signal?.aborted) throw abortError(signal);
      throw this.#explainRequestFailure(error, timeoutMs);
    } finally {
      release();
      if (--this.#pending === 0 && !this.usable) void this.close();
    }
  }

  /** Idempotent, and never throws. */
  close(): Promise<void> {
    const inGoodOrder = this.usable;
    this.#open = false;
    // Deferred, because closing a transport calls back into this method.
    this.#closing ??= Promise.resolve().then(() => this.#end(inGoodOrder));
    return this.#closing;
  }

  async #end(inGoodOrder: boolean): Promise<void> {
    const transport = this.#transport;
    if (inGoodOrder && transport instanceof StreamableHTTPClientTransport) {
      await abortable(transport.terminateSession(), AbortSignal.timeout(FAREWELL_MS)).catch(() => {});
    }
    await transport?.close();
    this.#onClosed();
  }

  async #openRemote(endpoint: RemoteEndpoint, authorize: Authorize, signal: AbortSignal): Promise<void> {
    const onFault = (fault: TernoError): void => {
      this.#fault = fault;
      void this.close();
    };
    const refusals: unknown[] = [];
    for (const type of endpoint.transports) {
      // The SSE transport keeps only the text of what its fetch throws.
      let thrown: unknown;
      const remembering: Authorize = (send) =>
        authorize(send).catch((error: unknown) => {
          thrown = error;
          throw error;
        });
      try {
        return await this.#shakeHands(httpTransport(type, endpoint, { authorize: remembering, onFault }), signal);
      } catch (error) {
        if (thrown instanceof TernoError) throw thrown;
        refusals.push(error);
        if (![400, 404, 405].includes(httpStatusOf(error) ?? 0) || isRevisionRefusal(error)) break;
        await this.#transport?.close();
        this.#client = newClient();
      }
    }
    throw refusals.find(isRevisionRefusal) ?? refusals[0];
  }

  async #shakeHands(transport: Transport, signal: AbortSignal): Promise<void> {
    throwIfAborted(signal);
    this.#transport = transport;
    // The protocol forbids cancelling the handshake, so the SDK isn't given the signal.
    await abortable(this.#client.connect(transport, { timeout: NO_TIMEOUT_MS }), signal);
  }

  /** When a stream breaks, the SDK leaves its requests waiting. Find out whether the server is still there. */
  #checkAfter(error: Error): void {
    if (!this.usable || this.#probing || this.#server.endpoint.kind === 'local') return;
    // An SSE session lasts as long as its stream.
    if (error instanceof SseError) return void this.close();
    // A request that failed to be sent has its own caller to tell.
    if (error instanceof TernoError || httpStatusOf(error) !== undefined) return;
    this.#probing = true;
    this.request('ping', {}, { timeoutMs: 10_000 })
      .catch((failure: TernoError) => (failure.code === 'connection' ? this.close() : undefined))
      .finally(() => {
        this.#probing = false;
      });
  }

  #explainRequestFailure(error: unknown, timeoutMs: number): TernoError {
    if (isTimeout(error, timeoutMs)) {
      return new TernoError(
        'timeout',
        `It was silent for ${timeoutMs / 1000} s, so the request was cancelled. If it needs longer, raise its "callTimeoutMs".`,
      );
    }
    const status = httpStatusOf(error);
    // The protocol says 404 for a forgotten session; many servers say 400.
    const forgotten = status === 404 || (status === 400 && /session|not initialized/i.test(String(error)));
    const failure =
      forgotten && this.#transport?.sessionId
        ? new TernoError('connection', 'It has forgotten our session. Try again.', { retryable: true })
        : this.#explain(error);
    if (failure.retryable) this.#open = false;
    return failure;
  }

  #explain(error: unknown): TernoError {
    if (this.#fault) return this.#fault;
    const ending = this.#ending;
    if (ending && !isRevisionRefusal(error)) return new TernoError('connection', `${ending}${this.lastWords}`);
    if (this.#closing && !(error instanceof TernoError))
      return new TernoError('connection', 'The connection was lost.');
    return explain(error, this.#server.redact);
  }
}

/** It declares no capability. With roots, for one, the filesystem server would drop the folders that its user chose. */
function newClient(): Client {
  return new Client(CLIENT);
}
