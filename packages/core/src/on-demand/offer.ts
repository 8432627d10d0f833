import { isTooMuch, MANY_ENTRIES } from '@terno/internal/catalog/listing';
import { textTokens } from '@terno/internal/model/tokens';
import type { Embedder, LLMClient, Tool, ToolCallPart, ToolChoice, ToolReply, ToolSpec } from '@terno/protocol';
import { spawnAgent } from '../tools/subagents.js';
import { type Binding, Toolbox } from '../tools/toolbox.js';
import { callTool } from './call-tool.js';
import { definitionsOf, indexOf, type Listed } from './listing.js';
import type { ToolSearch } from './search.js';

/** The agent's own tools, or one plugin's. */
export interface ToolSource {
  tools: readonly Tool[];
  /** Whether they are the agent's own. */
  own?: boolean;
  current?(): Promise<readonly Tool[]>;
}

export interface OfferSettings {
  llm: LLMClient;
  toolChoice?: ToolChoice;
  toolsOnDemand?: boolean;
  embedder?: Embedder;
  /** Such a tool is neither declared nor found by search. */
  hides?(name: string): boolean;
}

/** What a request declares, and what the system prompt says of the rest. */
export interface Declaration {
  specs: ToolSpec[];
  instructions: string[];
}

interface Plan {
  window: number;
  deferred: Listed[];
  declaration: Declaration;
  search?: Promise<ToolSearch>;
}

/** The tools at one moment, and which of them a request declares. */
export class Offer {
  readonly sources: readonly ToolSource[];
  readonly toolbox: Toolbox;
  /** All but the two that search and call. */
  readonly listed = new Map<string, Listed>();
  readonly searchName: string;
  readonly callName: string;
  readonly #settings: OfferSettings;
  #plan?: Plan;

  constructor(sources: readonly ToolSource[], delegates: boolean, settings: OfferSettings) {
    this.sources = sources;
    this.#settings = settings;
    const tools = [...sources.flatMap((source) => source.tools), ...(delegates ? [spawnAgent] : [])];
    const free = (name: string): string => (tools.some((tool) => tool?.name === name) ? free(`terno_${name}`) : name);
    this.searchName = free('search_tools');
    this.callName = free('call_tool');
    // These two are there even if not declared, since another worker of a durable run may have declared them.
    this.toolbox = new Toolbox([...tools, this.#searchTool(), callTool(this.callName, this.searchName)]);
    for (const spec of this.toolbox.specs.slice(0, -2).filter(({ name }) => !settings.hides?.(name)))
      this.listed.set(spec.name, { spec, group: this.toolbox.tools.get(spec.name)?.group });
  }

  get declaration(): Declaration {
    return this.#planned().declaration;
  }

  /** A tool runs whether or not it was loaded. Where the model may have guessed, a problem shows it the way. */
  async bind(call: ToolCallPart): Promise<Binding> {
    const binding = await this.toolbox.bind(call);
    if (!binding) return { problem: await this.#unknown(call.name) };
    const deferred = 'problem' in binding && this.#planned().deferred.find(({ spec }) => spec.name === call.name);
    return deferred ? { problem: `${binding.problem}\n${definitionsOf([deferred.spec], this.callName)}` } : binding;
  }

  async #unknown(name: string): Promise<string> {
    const start = `There is no tool named ${name}.`;
    if (this.#planned().deferred.length === 0)
      return `${start} The tools are: ${[...this.listed.keys()].join(', ') || '(none)'}.`;
    const near = (await this.#search()).nearest(name, [...this.listed.keys()]);
    return `${start}${near.length > 0 ? ` The nearest are: ${near.join(', ')}.` : ''} Use ${this.searchName}.`;
  }

  #searchTool(): Tool {
    const query = {
      type: 'string',
      minLength: 1,
      description: 'The service and the action in a few English words, or the whole names of tools',
    };
    return {
      name: this.searchName,
      description: 'Find tools that are not loaded yet, and load the best matches. Search once for each thing to do.',
      input: { type: 'object', properties: { query }, required: ['query'] },
      effect: 'none',
      concurrent: true,
      idempotent: true,
      execute: async (input, context): Promise<ToolReply> =>
        (await this.#search()).reply(
          (input as { query: string }).query,
          context,
          this.callName,
          this.#planned().window,
        ),
    };
  }

  #search(): Promise<ToolSearch> {
    const plan = this.#planned();
    const all = [...this.listed.values()];
    // A conversation that began before a change may lack any tool of a list that is now short enough to declare.
    const tools = plan.deferred.length > 0 ? plan.deferred : all;
    plan.search ??= import('./search.js').then(({ ToolSearch }) => new ToolSearch(tools, all, this.#settings.embedder));
    return plan.search;
  }

  /** Made again when the client learns its real window. */
  #planned(): Plan {
    const window = this.#settings.llm.limits.contextWindow;
    if (this.#plan?.window === window) return this.#plan;
    const deferred = this.#toDefer(window);
    const left = new Set(deferred);
    const declared = [...this.listed.values()].filter((tool) => !left.has(tool));
    const searchable = deferred.length > 0 || this.sources.some((source) => source.current);
    const declaration = {
      specs: [...declared.map(({ spec }) => spec), ...(searchable ? this.toolbox.specs.slice(-2) : [])],
      instructions: [
        ...new Set(declared.flatMap(({ group }) => group?.instructions ?? [])),
        ...(deferred.length > 0 ? [indexOf(deferred, this.searchName, window)] : []),
      ],
    };
    this.#plan = { window, deferred, declaration };
    return this.#plan;
  }

  /** Grouped tools are judged together, and each source's others apart. A plugin's prompt speaks of its few tools. */
  #toDefer(window: number): Listed[] {
    const { toolsOnDemand, toolChoice } = this.#settings;
    if (toolsOnDemand === false) return [];
    const ungrouped = this.sources.flatMap(({ tools, own }) => {
      const list = tools.flatMap(({ name, group }) => (group ? [] : (this.listed.get(name) ?? [])));
      return own || list.length > MANY_ENTRIES ? [list] : [];
    });
    const isLarge = (list: Listed[]): boolean => {
      const tokens = textTokens(JSON.stringify(list.map(({ spec }) => spec)));
      return toolsOnDemand ?? isTooMuch({ count: list.length, tokens }, window);
    };
    const forced = typeof toolChoice === 'object' ? toolChoice.name : undefined;
    return [...ungrouped, [...this.listed.values()].filter(({ group }) => group)]
      .filter(isLarge)
      .flat()
      .filter(({ spec }) => spec.name !== forced);
  }
}
