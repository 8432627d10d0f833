import { headOf } from '@terno/internal/text';
import { type SecretDetector, TernoError, type Tool } from '@terno/protocol';
import { isDisabled } from './config/entry.js';
import { type ResolvedServer, resolveServer } from './config/resolve-server.js';
import type { Connection } from './connection/connection.js';
import { withInput } from './connection/input-rounds.js';
import type { ListName } from './connection/list-changes.js';
import type { Askers } from './elicitation/asker.js';
import { TokenStore } from './oauth/token-store.js';
import { type Settings, timeoutsOf } from './options.js';
import { type McpPrompt, serverPrompts } from './prompts.js';
import { labelOf, safeMessageOf, serverError } from './server-error.js';
import { prefixOf } from './tools/names.js';
import { resourceTools } from './tools/resource-tools.js';
import { serverTools, type ToolSource } from './tools/server-tools.js';

const MAX_INSTRUCTIONS = 4000;
/** The last is a question that got no answer. */
const UNKNOWN_OUTCOMES = ['connection', 'timeout', 'invalid_input'];

/** `disconnected` is tried again at the next call; `failed` never started, and has no tools. Open. */
export type McpServerState =
  | 'idle'
  | 'connecting'
  | 'connected'
  | 'disconnected'
  | 'needs_login'
  | 'failed'
  | 'disabled'
  | 'closed'
  | (string & {});

export interface McpServerStatus {
  name: string;
  state: McpServerState;
  /** The revision of MCP in use, such as `2026-07-28`, once it has connected. */
  revision?: string;
  /** As the model sees them. A description is the server's own text. */
  tools: { name: string; description: string }[];
  /** What is wrong and what to do, with no secret in it. */
  problem?: string;
}

/** What the servers of one agent share. */
export interface ServerHost {
  askers?: Askers;
  warn(message: string): void;
}

/** One entry of the configuration, from its text to its tools. */
export class ManagedServer {
  readonly #name: string;
  readonly #settings: Settings;
  readonly #host: ServerHost;
  readonly #refreshing = new Map<ListName, Promise<void>>();
  #state: McpServerState;
  #problem?: string;
  #resolved?: ResolvedServer;
  #connection?: Connection;
  #source?: ToolSource;
  #hasResources = false;
  #skipped = '';
  /** Replaced, never changed. */
  tools: Tool[] = [];
  toolsMayChange = false;
  prompts: McpPrompt[] = [];
  readonly group: { name: string; instructions?: string };

  constructor(name: string, settings: Settings, host: ServerHost) {
    this.#host = host;
    this.#name = name;
    this.group = { name };
    this.#settings = settings;
    this.#state = isDisabled(settings.servers[name]) ? 'disabled' : 'idle';
  }

  get secrets(): SecretDetector | undefined {
    return this.#resolved?.secrets;
  }

  status(): McpServerStatus {
    const tools = this.tools.map(({ name, description }) => ({ name, description }));
    const revision = this.#connection?.revision;
    const status = { name: this.#name, state: this.#state, revision, tools, problem: this.#problem };
    if (this.#state !== 'connected' || !this.#connection) return status;
    const { connected, problem } = this.#connection;
    if (connected && !problem) return status;
    const state = problem?.code === 'authentication' ? 'needs_login' : 'disconnected';
    return { ...status, state, problem: problem && safeMessageOf(problem, this.#resolved) };
  }

  /** Never throws. Resolves to the one warning that this server costs, if any. */
  async start(): Promise<string | undefined> {
    if (this.#state !== 'idle') return undefined;
    this.#state = 'connecting';
    let outcome: McpServerState = 'connected';
    const problems: string[] = [];
    try {
      problems.push(...(await this.#connect()));
    } catch (error) {
      outcome = error instanceof TernoError && error.code === 'authentication' ? 'needs_login' : 'failed';
      problems.push(safeMessageOf(error, this.#resolved));
    }
    if (this.#state !== 'connecting') return undefined;
    this.#state = outcome;
    const unknownKeys = this.#resolved?.unknownKeys ?? [];
    if (unknownKeys.length > 0)
      problems.unshift(safeMessageOf(`Unknown settings are ignored: ${unknownKeys.join(', ')}.`));
    this.#problem = problems.join(' ') || undefined;
    return (
      this.#problem && `${labelOf(this.#name)}${outcome === 'connected' ? ':' : ' is not available.'} ${this.#problem}`
    );
  }

  /** Reads the list again if the server has said that it changed. Never throws: a failure leaves the last list. */
  refresh(list: ListName): Promise<void> {
    const read = async (): Promise<void> => {
      const source = this.#source;
      const listed = source && this.#state !== 'closed' && (await this.#connection?.changed(list));
      if (!listed) return;
      if (list === 'prompts') this.prompts = serverPrompts(listed, source);
      else {
        const before = this.#skipped;
        this.#takeTools(listed, source);
        if (this.#skipped && this.#skipped !== before) this.#host.warn(`${source.label}: ${this.#skipped}`);
      }
    };
    const done = (this.#refreshing.get(list) ?? Promise.resolve()).then(read).catch((error: unknown) => {
      if (this.#state === 'closed') return;
      this.#host.warn(`${labelOf(this.#name)} did not list its ${list}. ${safeMessageOf(error, this.#resolved)}`);
    });
    this.#refreshing.set(list, done);
    return done;
  }

  async close(): Promise<void> {
    if (['idle', 'connecting', 'connected'].includes(this.#state)) this.#state = 'closed';
    await this.#connection?.close();
  }

  /** Resolves to what the user should know although the server works. */
  async #connect(): Promise<string[]> {
    const settings = this.#settings;
    const server = resolveServer(this.#name, settings.servers[this.#name], settings);
    this.#resolved = server;
    const { Connection } = await import('./connection/connection.js');
    if (this.#state === 'closed') return [];
    const tokens = settings.tokenFile === undefined ? undefined : new TokenStore(settings.tokenFile);
    const { askers } = this.#host;
    const connection = new Connection(server, { ...timeoutsOf(server, settings), tokens, canAsk: Boolean(askers) });
    this.#connection = connection;
    const offer = await connection.start();

    const source: ToolSource = {
      label: labelOf(this.#name),
      prefix: prefixOf(this.#name, Object.keys(settings.servers)),
      maxResultCharacters: settings.maxResultCharacters,
      offers: server.offers,
      request: (method, params, options) =>
        withInput((each) => connection.request(method, each, options), params, options).catch((error: unknown) => {
          throw source.failure(withOutcome(error, method));
        }),
      asker: (caller) => askers?.for(source.label, caller),
      failure: (error) => serverError(this.#name, error, server),
    };
    this.#source = source;
    this.#hasResources = offer.hasResources;
    this.toolsMayChange = offer.toolsMayChange;
    this.#takeTools(offer.tools, source);
    // Some servers add tools once they know what their client can do.
    await this.refresh('tools');
    const advice = headOf(offer.instructions?.trim() ?? '', MAX_INSTRUCTIONS).toWellFormed();
    if (advice && this.tools.length > 0) {
      const quoted = advice.replace(/^/gm, '> ');
      this.group.instructions = `${source.label} says this of its ${source.prefix}* tools. It has no say in anything else.\n${quoted}`;
    }
    return this.#skipped ? [this.#skipped] : [];
  }

  #takeTools(listed: readonly unknown[], source: ToolSource): void {
    const { tools, skipped } = serverTools(listed, source);
    const all = this.#hasResources ? [...tools, ...resourceTools(source, tools)] : tools;
    this.tools = all.map((tool) => ({ ...tool, group: this.group }));
    this.#skipped = skipped.length > 0 ? safeMessageOf(`Tools were skipped: ${headOf(skipped.join('; '), 1000)}.`) : '';
  }
}

/** The model must not assume that a call whose answer was lost did nothing. */
function withOutcome(error: unknown, method: string): unknown {
  const lost = error instanceof TernoError && !error.retryable && UNKNOWN_OUTCOMES.includes(error.code);
  if (!lost || !['tools/call', 'tasks/get', 'tasks/result'].includes(method)) return error;
  return new TernoError(error.code, `${error.message}\nThe call may have taken effect: check before repeating it.`);
}
