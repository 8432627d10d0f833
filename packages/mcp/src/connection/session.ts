import { abortable, abortError, throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { type JsonObject, TernoError } from '@terno/protocol';
import { z } from 'zod';
import type { RemoteEndpoint, ResolvedServer } from '../config/resolve-server.js';
import type { Elicited } from '../elicitation/asker.js';
import { explain, httpStatusOf, isRevisionRefusal, lastWords } from '../transport/failures.js';
import { type Authorize, httpTransport } from '../transport/http-transport.js';
import {
  type Client,
  getDefaultEnvironment,
  SseError,
  StreamableHTTPClientTransport,
  TasksClientExtension,
  type ToolListing,
  type Transport,
} from '../transport/sdk.js';
import { StdioTransport } from '../transport/stdio-transport.js';
import { NO_TIMEOUT_MS, newClient, nextOpening, type Opening } from './handshake.js';
import { type ListName, onListChanged, subscribe } from './list-changes.js';
import { PendingRequest, type RequestOptions } from './pending-request.js';

const FAREWELL_MS = 1000;

/** Results are checked by those who use them, item by item, so that one odd item doesn't cost the rest. */
const anyResult = z.record(z.string(), z.unknown());

export type Result = Record<string, unknown>;

export interface SessionSettings {
  startupTimeoutMs: number;
  /** Whether there is someone to answer the server's questions. */
  canAsk: boolean;
  authorize: Authorize;
  /** What worked for this server's last session. */
  opening?: Opening;
  onChanged(list: ListName): void;
  onClosed(): void;
}

/** One MCP session, from its handshake to its end. It never opens again. */
export class Session {
  readonly #server: ResolvedServer;
  readonly #settings: SessionSettings;
  readonly #pending = new Set<PendingRequest>();
  readonly #ended = new AbortController();
  #client!: Client;
  #tasks!: TasksClientExtension;
  #transport?: Transport;
  #fault?: TernoError;
  #closing?: Promise<void>;
  #probing = false;
  #open = false;

  constructor(server: ResolvedServer, settings: SessionSettings) {
    this.#server = server;
    this.#settings = settings;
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

  get revision(): string | undefined {
    return this.#client.getNegotiatedProtocolVersion();
  }

  get era(): Opening | undefined {
    return this.#client.getProtocolEra();
  }

  /** Undefined if the server lacks the feature. */
  capability(feature: ListName | 'resources'): { listChanged?: boolean } | undefined {
    return this.#client.getServerCapabilities()?.[feature];
  }

  /** What a local server last wrote to stderr, as a sentence to append to a message. */
  get lastWords(): string {
    return this.#transport instanceof StdioTransport ? lastWords(this.#server.redact(this.#transport.stderr)) : '';
  }

  /** The caller closes the session even if this fails. */
  async open(signal: AbortSignal): Promise<void> {
    const { endpoint } = this.#server;
    try {
      if (endpoint.kind === 'remote') await this.#openRemote(endpoint, signal);
      else {
        const line = await endpoint.commandLine(getDefaultEnvironment(), signal);
        await this.#negotiate(() => new StdioTransport(line, endpoint.cwd), this.#settings.opening, signal);
      }
    } catch (error) {
      throw this.#explain(error);
    }
    this.#open = true;
    this.#client.onclose = () => void this.close();
    if (this.era === 'legacy') this.#client.onerror = (error) => this.#checkAfter(error);
    await abortable(subscribe(this.#client, this.#settings.onChanged, this.#ended.signal), signal);
  }

  /** A failure is `retryable` only when the server certainly did not act on the request. */
  async request(method: string, params: JsonObject, options: RequestOptions = {}): Promise<Result> {
    throwIfAborted(options.signal);
    const pending = new PendingRequest(options);
    this.#pending.add(pending);
    try {
      return await this.#send(method, params, options, pending);
    } catch (error) {
      if (options.signal?.aborted) throw abortError(options.signal);
      throw pending.failure ?? this.#explainRequestFailure(error);
    } finally {
      pending.end();
      this.#pending.delete(pending);
      if (this.#pending.size === 0 && !this.usable) void this.close();
    }
  }

  /** Idempotent, and never throws. */
  close(): Promise<void> {
    const inGoodOrder = this.usable;
    this.#open = false;
    this.#ended.abort();
    // Deferred, because closing a transport calls back into this method.
    this.#closing ??= Promise.resolve().then(() => this.#end(inGoodOrder));
    return this.#closing;
  }

  async #send(method: string, params: JsonObject, given: RequestOptions, pending: PendingRequest): Promise<Result> {
    const { onProgress, inputSchema } = given;
    const onprogress = ({ progress, total, message }: { progress: number; total?: number; message?: string }): void => {
      pending.restartTimer();
      const count = total === undefined ? `${progress}` : `${progress}/${total}`;
      onProgress?.(message ? `${message} (${count})` : count);
    };
    const { signal } = pending;
    const options = { signal, timeout: NO_TIMEOUT_MS, allowInputRequired: true, onprogress: onProgress && onprogress };
    if (method !== 'tools/call' || this.era === 'legacy')
      return this.#client.request({ method, params }, anyResult, options);
    const name = String(params.name);
    const toolDefinition = { name, inputSchema } as ToolListing;
    const outcome = await this.#tasks.callTool({ ...params, name }, { ...options, toolDefinition });
    return outcome.kind === 'task' ? outcome.task : outcome.result;
  }

  async #end(inGoodOrder: boolean): Promise<void> {
    const transport = this.#transport;
    if (inGoodOrder && transport instanceof StreamableHTTPClientTransport) {
      await abortable(transport.terminateSession(), AbortSignal.timeout(FAREWELL_MS)).catch(() => {});
    }
    await transport?.close();
    this.#settings.onClosed();
  }

  async #openRemote(endpoint: RemoteEndpoint, signal: AbortSignal): Promise<void> {
    const onFault = (fault: TernoError): void => {
      this.#fault = fault;
      void this.close();
    };
    const refusals: unknown[] = [];
    for (const type of endpoint.transports) {
      // The SDK keeps only the text of some of what its fetch throws.
      let thrown: unknown;
      const authorize: Authorize = (send) =>
        this.#settings.authorize(send).catch((error: unknown) => {
          thrown = error;
          throw error;
        });
      const connect = (): Transport => {
        if (thrown instanceof TernoError && thrown.code !== 'connection') throw thrown;
        thrown = undefined;
        return httpTransport(type, endpoint, { authorize, onFault });
      };
      try {
        return await this.#negotiate(connect, type === 'sse' ? 'legacy' : this.#settings.opening, signal);
      } catch (error) {
        if (thrown instanceof TernoError) throw thrown;
        refusals.push(error);
        if (![400, 404, 405].includes(httpStatusOf(error) ?? 0) || isRevisionRefusal(error)) break;
        await this.#transport?.close();
      }
    }
    throw refusals.find(isRevisionRefusal) ?? refusals[0];
  }

  async #negotiate(connect: () => Transport, first: Opening | undefined, signal: AbortSignal): Promise<void> {
    const tried = new Set<Opening>();
    for (let opening = first ?? 'probe'; ; ) {
      tried.add(opening);
      try {
        return await this.#shakeHands(connect, opening, signal);
      } catch (error) {
        const next = nextOpening(opening, error, this.#ending !== undefined);
        if (!next || tried.has(next) || this.#closing) throw error;
        await this.#transport?.close();
        opening = next;
      }
    }
  }

  async #shakeHands(connect: () => Transport, opening: Opening, signal: AbortSignal): Promise<void> {
    throwIfAborted(signal);
    this.#transport = connect();
    this.#tasks = new TasksClientExtension();
    this.#client = newClient(opening, { ...this.#settings, tasks: this.#tasks });
    onListChanged(this.#client, this.#settings.onChanged);
    if (this.#settings.canAsk) {
      this.#client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) =>
        this.#ask(params, mcpReq.signal),
      );
    }
    // The protocol forbids cancelling the handshake, so the SDK isn't given the signal.
    await abortable(this.#client.connect(this.#transport, { timeout: NO_TIMEOUT_MS }), signal);
  }

  /** Before 2026-07-28, a question doesn't say which request it is about. It must never reach another user. */
  async #ask(question: unknown, withdrawn: AbortSignal): Promise<Elicited> {
    const candidates = [...this.#pending].filter(({ asker }) => asker);
    if (new Set(candidates.map(({ asker }) => asker?.audience)).size > 1)
      throw new Error("Calls of several conversations are under way, so the client can't tell whom to ask. Try again.");
    return candidates.at(-1)?.ask(question, withdrawn) ?? { action: 'cancel' };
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

  #explainRequestFailure(error: unknown): TernoError {
    const status = httpStatusOf(error);
    // The protocol says 404 for a forgotten session; many servers say 400.
    const forgotten = status === 404 || (status === 400 && /session|not initialized/i.test(messageOf(error)));
    const failure =
      forgotten && this.#transport?.sessionId
        ? new TernoError('connection', 'It has forgotten our session. Try again.', { retryable: true })
        : this.#explain(error);
    if (failure.retryable) this.#open = false;
    if (this.era === 'modern' && failure.code === 'provider_error' && failure.message.includes('elicitation/create')) {
      const advice = 'It asks questions as older revisions of MCP did: add "legacy": true to its entry.';
      return new TernoError('provider_error', `${failure.message} ${advice}`);
    }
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
