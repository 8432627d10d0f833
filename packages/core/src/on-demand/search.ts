import { CatalogSearch } from '@terno/internal/catalog/search';
import { isObject } from '@terno/internal/is-object';
import { nearestName } from '@terno/internal/messages/nearest-name';
import { headOf } from '@terno/internal/text';
import type { Embedder, RunScope, TextPart, ToolReply } from '@terno/protocol';
import { definitionsOf, fitting, type Listed, prefixOf } from './listing.js';
import { Meanings } from './meaning.js';

const LOADED = 5;
const NAMED = 15;
const MAX_EMBEDDED_DESCRIPTION = 300;
const MAX_SCHEMA_DEPTH = 4;

/** Finds tools by what they do, or by their names. */
export class ToolSearch {
  readonly #tools: ReadonlyMap<string, Listed>;
  readonly #deferred: ReadonlySet<Listed>;
  readonly #index: CatalogSearch<{ tool: Listed; name: string; description: string }>;
  readonly #meanings?: Meanings;

  /** Searches `tools`. The rest of `all` are declared, and are found only by name. */
  constructor(tools: readonly Listed[], all: readonly Listed[], embedder?: Embedder) {
    this.#tools = new Map(all.map((tool) => [tool.spec.name, tool]));
    this.#deferred = new Set(tools);
    const entries = tools.map((tool) => ({
      tool,
      name: tool.spec.name.slice(prefixOf(tool).length),
      group: tool.group?.name,
      description: tool.spec.description,
      details: wordsIn(tool.spec.inputSchema).join(' '),
    }));
    this.#index = new CatalogSearch(entries);
    const texts = entries.map(({ group, name, description }) => {
      const title = [group, name.replace(/[_-]+/g, ' ')].filter(Boolean).join(': ');
      return `${title}. ${headOf(description, MAX_EMBEDDED_DESCRIPTION)}`;
    });
    this.#meanings = embedder && new Meanings(embedder, texts);
  }

  /** What a wrong name may have meant: the one of `names` that is spelt most like it, and the best matches for its words. */
  nearest(wrong: string, names: readonly string[]): string[] {
    const found = this.#find(wrong).slice(0, 3);
    return [...new Set([nearestName(wrong, names) ?? [], found.map(({ spec }) => spec.name)].flat())];
  }

  /** Best first, with those whose whole name is in the query at the front. */
  #find(query: string, bonuses?: number[]): Listed[] {
    return [...new Set([...this.#named(query), ...this.#index.search(query, bonuses).map(({ tool }) => tool)])];
  }

  /** Loads the best matches, and names the next. */
  async reply(query: string, scope: RunScope, callName: string, contextWindow: number): Promise<ToolReply> {
    const named = this.#named(query);
    const onlyNames = named.length > 0 && named.length === new Set(tokensOf(query)).size;
    const matches = onlyNames ? named : this.#find(query, await this.#meanings?.bonuses(query, scope));
    const found = matches.filter((tool) => this.#deferred.has(tool));
    const declared = named.filter((tool) => !this.#deferred.has(tool)).map(({ spec }) => spec.name);
    const already = declared.length > 0 ? `Already among your tools, to call directly: ${declared.join(', ')}` : '';
    const [best] = found;
    if (!best) return { content: already || 'No tool matches. Try other words, such as the service and the action.' };

    const specs = found.map(({ spec }) => spec);
    const tools = fitting(specs.slice(0, Math.max(LOADED, named.length)), contextWindow);
    const next = specs.slice(tools.length, Math.max(NAMED, named.length)).map(({ name }) => name);
    const notes = [
      next.length > 0 ? `Further matches, to load by name: ${next.join(', ')}` : undefined,
      already,
      best.group?.instructions,
    ];
    const content: TextPart[] = [
      { type: 'text', text: definitionsOf(tools, callName), tools },
      ...notes.flatMap((text) => (text ? [{ type: 'text' as const, text }] : [])),
    ];
    return { content, display: { type: 'text', text: `Loaded ${tools.map(({ name }) => name).join(', ')}` } };
  }

  /** A plain word, such as `search`, counts as a name only in a query that has nothing but names. */
  #named(query: string): Listed[] {
    const tokens = [...new Set(tokensOf(query))];
    const names = tokens.every((token) => this.#tools.has(token))
      ? tokens
      : tokens.filter((token) => /[_-]|.[A-Z]/.test(token));
    return names.flatMap((name) => this.#tools.get(name) ?? []);
  }
}

function tokensOf(query: string): string[] {
  return query.match(/[\p{L}\p{N}_-]+/gu) ?? [];
}

/** The names, descriptions and choices of a schema's parameters. */
function wordsIn(schema: unknown, depth = 0): string[] {
  if (depth > MAX_SCHEMA_DEPTH || !isObject(schema)) return [];
  const properties = isObject(schema.properties) ? schema.properties : {};
  const inner = [...Object.values(properties), schema.items, schema.anyOf, schema.oneOf].flat();
  const own = [schema.description, schema.enum, Object.keys(properties)].flat();
  return [...own.filter((word) => typeof word === 'string'), ...inner.flatMap((each) => wordsIn(each, depth + 1))];
}
