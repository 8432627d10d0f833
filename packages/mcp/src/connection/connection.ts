import { abortable, onAbort, throwIfAborted } from '@terno/internal/abort';
import { type JsonObject, TernoError } from '@terno/protocol';
import type { ResolvedServer } from '../config/resolve-server.js';
import { authorizerFor } from '../oauth/authorizer.js';
import type { TokenStore } from '../oauth/token-store.js';
import type { Authorize } from '../transport/http-transport.js';
import type { Opening } from './handshake.js';
import { LISTS, type ListName } from './list-changes.js';
import { allPages } from './pages.js';
import type { RequestOptions } from './pending-request.js';
import { type Result, Session } from './session.js';

const RESOURCE_PROBE_MS = 5000;
const RELIST_MS = 15_000;

export interface ConnectionSettings {
  startupTimeoutMs: number;
  callTimeoutMs: number;
  tokens?: TokenStore;
  /** Whether there is someone to answer the server's questions. */
  canAsk?: boolean;
}

/** What a server has to give, as it describes it. */
export interface Offer {
  tools: unknown[];
  /** Whether it says that its tools may change. */
  toolsMayChange: boolean;
  hasResources: boolean;
  instructions?: string;
}

/** A server for the life of an agent: when one session ends, the next request opens another. */
export class Connection {
  readonly #server: ResolvedServer;
  readonly #settings: ConnectionSettings;
  readonly #authorize: Authorize;
  readonly #lifetime = new AbortController();
  readonly #sessions = new Set<Session>();
  /** The lists that may have changed since they were last read. */
  readonly #stale = new Set<ListName>(['prompts']);
  #current?: Session;
  #era?: Opening;
  #opening?: Promise<Session>;
  /** Why the last request failed, if the fault was the connection's and not that request's. */
  problem?: TernoError;

  constructor(server: ResolvedServer, settings: ConnectionSettings, authorize?: Authorize) {
    this.#server = server;
    this.#settings = settings;
    this.#authorize = authorize ?? authorizerFor(server, settings.tokens, this.#lifetime.signal);
  }

  get connected(): boolean {
    return this.#current?.usable ?? false;
  }

  get revision(): string | undefined {
    return this.#current?.revision;
  }

  start(): Promise<Offer> {
    return this.#open(async (session, signal) => {
      const listTools = (params: JsonObject): Promise<Result> => session.request('tools/list', params, { signal });
      const [tools, hasResources] = await Promise.all([
        session.capability('tools') ? allPages('tools', listTools) : [],
        session.capability('resources') ? listsResources(session, signal) : false,
      ]);
      const toolsMayChange = session.capability('tools')?.listChanged ?? false;
      return { tools, toolsMayChange, hasResources, instructions: session.instructions };
    });
  }

  /** The list as it is now, or undefined if it hasn't changed since it was last read. */
  async changed(list: ListName): Promise<unknown[] | undefined> {
    if (!this.#stale.delete(list) || !this.#current?.capability(list)) return undefined;
    const session = await this.#session();
    return allPages(list, (params) => session.request(`${list}/list`, params, { timeoutMs: RELIST_MS }));
  }

  /** A request is sent a second time only if the server certainly did not act on the first. */
  async request(method: string, params: JsonObject, options: Omit<RequestOptions, 'timeoutMs'>): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      const session = await abortable(this.#session(), options.signal);
      return session.request(method, params, { ...options, timeoutMs: this.#settings.callTimeoutMs });
    };
    try {
      const result = await attempt().catch((error: TernoError) =>
        error.retryable ? attempt() : Promise.reject(error),
      );
      this.problem = undefined;
      return result;
    } catch (error) {
      if (error instanceof TernoError && (!this.connected || error.code === 'authentication')) this.problem = error;
      throw error;
    }
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await Promise.all([...this.#sessions].map((session) => session.close()));
  }

  async #session(): Promise<Session> {
    if (this.#lifetime.signal.aborted) throw new TernoError('closed', 'Its agent has been closed. Create a new one.');
    if (this.#current?.usable) return this.#current;
    this.#opening ??= this.#open(async (session) => session).finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  /** Opens a session and runs `prepare` on it, both within the time that a start is allowed. */
  async #open<Value>(prepare: (session: Session, signal: AbortSignal) => Promise<Value>): Promise<Value> {
    throwIfAborted(this.#lifetime.signal);
    const { startupTimeoutMs } = this.#settings;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), startupTimeoutMs);
    const release = onAbort(this.#lifetime.signal, () => deadline.abort());
    const session: Session = new Session(this.#server, {
      startupTimeoutMs,
      canAsk: this.#settings.canAsk ?? false,
      authorize: this.#authorize,
      opening: this.#server.legacy ? 'legacy' : this.#era,
      onChanged: (list) => this.#stale.add(list),
      onClosed: () => this.#sessions.delete(session),
    });
    this.#sessions.add(session);
    try {
      await session.open(deadline.signal);
      const value = await prepare(session, deadline.signal);
      // A server that has started again may be another release.
      if (this.#current) for (const list of LISTS) this.#stale.add(list);
      this.#current = session;
      this.#era = session.era;
      return value;
    } catch (error) {
      const late = deadline.signal.aborted && !this.#lifetime.signal.aborted;
      // Not awaited: a server that is slow to die shouldn't hold up the agent. `close` waits for it.
      void session.close();
      if (!late) throw error;
      throw new TernoError(
        'timeout',
        `It was not ready within ${startupTimeoutMs / 1000} s. If it is just slow to start, raise its "startupTimeoutMs".${session.lastWords}`,
      );
    } finally {
      clearTimeout(timer);
      release();
    }
  }
}

/** Many frameworks declare resources for a server that has none, and two idle tools would cost tokens on every turn. */
async function listsResources(session: Session, signal: AbortSignal): Promise<boolean> {
  const lists = (method: string, key: string): Promise<boolean> =>
    session.request(method, {}, { signal, timeoutMs: RESOURCE_PROBE_MS }).then(
      ({ [key]: items, nextCursor }) => Boolean(nextCursor) || (Array.isArray(items) && items.length > 0),
      (error: TernoError) => error.code === 'timeout',
    );
  const answers = [lists('resources/list', 'resources'), lists('resources/templates/list', 'resourceTemplates')];
  return (await Promise.all(answers)).includes(true);
}
