import { abortable } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import type { RunScope, TextPart, ToolCallPart } from '@terno/protocol';
import type { Binding } from '../tools/toolbox.js';
import { definitionsOf, fitting } from './listing.js';
import { Offer, type OfferSettings, type ToolSource } from './offer.js';

const MAX_CONVERSATIONS = 10_000;
const MAX_NAMES = 30;

/** An agent's tools, which may change. A conversation keeps the prefix that it began with, and is told of changes. */
export class Catalog {
  readonly #delegates: boolean;
  readonly #settings: OfferSettings;
  readonly #mayChange: boolean;
  readonly #bindings = new WeakMap<ToolCallPart, Promise<Binding>>();
  /** The most recently used last. One that is forgotten gets a new prefix at worst. */
  readonly #conversations = new Map<string, { first: Offer; known: Offer }>();
  #sources: readonly ToolSource[];
  #latest: Offer;

  constructor(sources: readonly ToolSource[], delegates: boolean, settings: OfferSettings) {
    this.#delegates = delegates;
    this.#settings = settings;
    this.#mayChange = sources.some((source) => source.current);
    this.#sources = sources;
    this.#latest = new Offer(sources, delegates, settings);
  }

  get latest(): Offer {
    return this.#latest;
  }

  /** The offer that this conversation's prefix is made from. */
  async first(scope: RunScope): Promise<Offer> {
    if (!this.#mayChange) return this.#latest;
    await this.#refresh(scope);
    return this.#conversation(scope).first;
  }

  /** Kept, so that the tool and input that were reviewed are those that run. */
  bind(call: ToolCallPart, scope: RunScope): Promise<Binding> {
    const bind = (): Promise<Binding> => this.#latest.bind(call);
    const binding = this.#bindings.get(call) ?? (this.#mayChange ? this.#refresh(scope).then(bind) : bind());
    this.#bindings.set(call, binding);
    return binding;
  }

  /** What to tell the model of the changes since it was last told. */
  async news(scope: RunScope): Promise<TextPart[]> {
    if (!this.#mayChange) return [];
    const conversation = this.#conversation(scope);
    await this.#refresh(scope);
    const { known } = conversation;
    conversation.known = this.#latest;
    const text = known === this.#latest ? '' : changes(known, this.#latest, this.#settings.llm.limits.contextWindow);
    return text ? [{ type: 'text', text, source: 'tools' }] : [];
  }

  #conversation({ conversationId }: RunScope): { first: Offer; known: Offer } {
    const conversations = this.#conversations;
    const conversation = conversations.get(conversationId) ?? { first: this.#latest, known: this.#latest };
    conversations.delete(conversationId);
    conversations.set(conversationId, conversation);
    if (conversations.size > MAX_CONVERSATIONS) conversations.delete(conversations.keys().next().value ?? '');
    return conversation;
  }

  /** Never throws: after a failure or an abort, the tools stay as they were. */
  async #refresh({ signal, notice }: RunScope): Promise<void> {
    try {
      const lists = await abortable(Promise.all(this.#sources.map((source) => source.current?.())), signal);
      const sources = this.#sources.map((source, at) => ({ ...source, tools: lists[at] ?? source.tools }));
      if (sources.every(({ tools }, at) => sameItems(tools, this.#sources[at]?.tools ?? []))) return;
      this.#sources = sources;
      this.#latest = new Offer(sources, this.#delegates, this.#settings);
    } catch (error) {
      if (!signal.aborted) notice(`A changed list of tools was not taken up: ${messageOf(error)}`, 'warning');
    }
  }
}

function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

function changes(before: Offer, after: Offer, contextWindow: number): string {
  const gone = [...before.listed.keys()].filter((name) => !after.listed.has(name));
  const fresh = [...after.listed.values()]
    .map(({ spec }) => spec)
    .filter((spec) => JSON.stringify(spec) !== JSON.stringify(before.listed.get(spec.name)?.spec));
  const shown = fitting(fresh.slice(0, 5), contextWindow);
  const others = fresh.slice(shown.length).map(({ name }) => name);
  const list = (names: string[]): string =>
    names.slice(0, MAX_NAMES).join(', ') + (names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : '');
  const lines = [
    gone.length > 0 && `These tools are gone: ${list(gone)}.`,
    shown.length > 0 && `Some tools are new or have changed. ${definitionsOf(shown, after.callName)}`,
    others.length > 0 && `So are these, which ${after.searchName} loads: ${list(others)}.`,
  ];
  return lines.filter(Boolean).join('\n');
}
