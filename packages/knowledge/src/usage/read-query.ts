import type { Token } from '../sql/tokens.js';
import { dottedName, isName, isParenthesised, keyword, type Node, split, splitAtCommas } from '../sql/tree.js';
import type { KnownTable } from './table-names.js';

/** One mention of a table. A query that joins a table to itself has two. */
export interface Mention {
  table: KnownTable;
}

export interface ColumnUse {
  mention: Mention;
  column: string;
}

/** What a query does with the database's tables. */
export interface Reading {
  tables: Set<KnownTable>;
  equalities: [ColumnUse, ColumnUse][];
  /** Conditions on one table, with its columns unqualified. */
  filters: { table: KnownTable; tokens: Token[] }[];
  /** The names that the query itself defines, in lower case. */
  aliases: Set<string>;
}

/** A table or a subquery. It has a column if it gives a result, which is null where the column is computed. */
interface Source {
  find(column: string): ColumnUse | null | undefined;
  first?: ColumnUse;
}

interface Scope {
  sources: { alias?: string; source: Source }[];
  named: Map<string, Source>;
  outer?: Scope;
}

const CLAUSES = /^(select|from|where|group|having|order|limit|offset|fetch|window|qualify|for|into|returning)$/;
const JOIN_WORDS =
  /^(join|straight_join|inner|left|right|full|outer|cross|natural|asof|lateral|only|on|using|use|force|ignore|tablesample)$/;
const UNKNOWN: Source = { find: () => undefined };
const MAX_FILTER_TOKENS = 24;

const lower = (token: Token): string => token.text.toLowerCase();

function isQuery([first, second]: readonly Node[]): boolean {
  if (!isParenthesised(first)) return ['select', 'with', 'from'].includes(keyword(first));
  return (!second || /^(union|except|intersect|order|limit)$/.test(keyword(second))) && isQuery(first.nodes);
}

/** Follows columns through aliases, subqueries and WITH. It passes over what it doesn't understand. */
export class QueryReader {
  readonly reading: Reading = { tables: new Set(), equalities: [], filters: [], aliases: new Set() };

  constructor(readonly resolve: (parts: readonly string[]) => KnownTable | undefined) {}

  query(nodes: readonly Node[], outer?: Scope): Source {
    const named = new Map(outer?.named);
    let at = 0;
    if (keyword(nodes[0]) === 'with') {
      for (at = keyword(nodes[1]) === 'recursive' ? 1 : 0; at === 0 || /^(,|recursive)$/.test(keyword(nodes[at])); ) {
        const [name, columns] = [nodes[at + 1], nodes[at + 2]];
        const end = nodes.findIndex((node, index) => index > at + 2 && isParenthesised(node));
        const body = nodes[end];
        if (!isName(name) || !isParenthesised(body)) return UNKNOWN;
        const source = this.query(body.nodes, { sources: [], named: new Map(named), outer });
        named.set(this.#define(name), isParenthesised(columns) ? this.#renamed(columns.nodes) : source);
        at = end + 1;
      }
    }
    const arms = split(nodes.slice(at), (word) => /^(union|except|intersect)$/.test(word)).map((arm) => {
      const [first] = arm.filter((node) => !/^(all|distinct)$/.test(keyword(node)));
      const scope: Scope = { sources: [], named, outer };
      return isParenthesised(first) ? this.query(first.nodes, scope) : this.#select(arm, scope);
    });
    return arms.length === 1 ? (arms[0] ?? UNKNOWN) : UNKNOWN;
  }

  #define(name: Token): string {
    this.reading.aliases.add(lower(name));
    return lower(name);
  }

  #renamed(names: readonly Node[]): Source {
    for (const name of names) if (isName(name)) this.#define(name);
    return UNKNOWN;
  }

  #select(nodes: readonly Node[], scope: Scope): Source {
    const clauses = new Map<string, Node[]>();
    let clause: Node[] = [];
    for (const [at, node] of nodes.entries()) {
      const word = keyword(node);
      if (CLAUSES.test(word) && !clauses.has(word) && !(word === 'from' && /^(is|not)$/.test(keyword(nodes[at - 2])))) {
        clause = [];
        clauses.set(word, clause);
      } else clause.push(node);
    }
    this.#from(clauses.get('from') ?? [], scope);
    this.#conditions(clauses.get('where') ?? [], scope);
    for (const name of ['select', 'having']) this.#subqueries(clauses.get(name) ?? [], scope);
    return this.#outputs(clauses.get('select') ?? [], scope);
  }

  #outputs(list: readonly Node[], scope: Scope): Source {
    const columns = new Map<string, ColumnUse | null>();
    const starred: Source[] = [];
    for (const item of splitAtCommas(list.slice(Number(keyword(list[0]) === 'distinct')))) {
      const [before, last] = [item.at(-2), item.at(-1)];
      if (keyword(last) === '*') {
        const qualifier = item.at(-3);
        starred.push(
          ...scope.sources
            .filter(({ alias }) => !isName(qualifier) || alias === lower(qualifier))
            .map(({ source }) => source),
        );
      } else if (isName(last)) {
        const isAlias = before !== undefined && before.kind !== 'symbol';
        const expression = isAlias ? item.slice(0, keyword(before) === 'as' ? -2 : -1) : item;
        columns.set(isAlias ? this.#define(last) : lower(last), this.#column(expression, scope) ?? null);
      }
    }
    return {
      find: (column) =>
        columns.has(column)
          ? columns.get(column)
          : starred.map((source) => source.find(column)).find((use) => use !== undefined),
      first: [...columns.values()][0] ?? undefined,
    };
  }

  #from(nodes: readonly Node[], scope: Scope): void {
    for (const part of split(nodes, (word) => word === ',' || word === 'join' || word === 'straight_join')) {
      const start = part.findIndex((node) => !/^(lateral|only)$/.test(keyword(node)));
      const first = part[start];
      const { parts, end } = dottedName(part, start);
      const before = scope.sources.slice();
      let [source, at] = [UNKNOWN, isParenthesised(first) || isParenthesised(part[end]) ? end + 1 : end];
      if (isParenthesised(first) && isQuery(first.nodes)) source = this.query(first.nodes, scope);
      else if (isParenthesised(first)) this.#from(first.nodes, scope);
      else if (at === end) source = this.#table(parts, scope);
      if (keyword(part[at]) === 'as') at++;
      const [written, name] = [part[at], parts.at(-1)];
      const alias = isName(written) && !JOIN_WORDS.test(keyword(written)) ? this.#define(written) : name && lower(name);
      scope.sources.push({ alias, source });

      const condition = part.findIndex((node) => /^(on|using)$/.test(keyword(node)));
      const rest = condition < 0 ? [] : part.slice(condition + 1);
      while (JOIN_WORDS.test(keyword(rest.at(-1)))) rest.pop();
      if (keyword(part[condition]) === 'on') this.#conditions(rest, scope);
      else if (isParenthesised(rest[0])) {
        for (const column of rest[0].nodes.filter(isName).map(lower))
          this.#equate(before.map((earlier) => earlier.source.find(column)).find(Boolean), source.find(column));
      }
    }
  }

  #table(parts: readonly Token[], scope: Scope): Source {
    const own = parts.length === 1 && parts[0] ? scope.named.get(lower(parts[0])) : undefined;
    const table = own ? undefined : this.resolve(parts.map(({ text }) => text));
    if (!table) return own ?? UNKNOWN;
    this.reading.tables.add(table);
    const mention = { table };
    return {
      find(name) {
        const column = table.columns.get(name);
        return column === undefined ? undefined : { mention, column };
      },
    };
  }

  #equate(left?: ColumnUse | null, right?: ColumnUse | null): void {
    if (left && right && left.mention !== right.mention) this.reading.equalities.push([left, right]);
  }

  #conditions(nodes: readonly Node[], scope: Scope): void {
    const isEither = nodes.some((node) => keyword(node) === 'or');
    let isRange = false;
    const isAnd = (word: string): boolean => {
      const separates = word === 'and' && !isRange && !isEither;
      isRange = word === 'between' || (isRange && word !== 'and');
      return separates;
    };
    for (const condition of split(nodes, isAnd)) {
      const [first] = condition;
      const last = condition.at(-1);
      if (condition.length === 1 && isParenthesised(first) && !isQuery(first.nodes)) {
        this.#conditions(first.nodes, scope);
      } else if (keyword(condition.at(-2)) === 'in' && isParenthesised(last) && isQuery(last.nodes)) {
        const tested = condition.slice(0, keyword(condition.at(-3)) === 'not' ? -3 : -2);
        this.#equate(this.#column(tested, scope), this.query(last.nodes, scope).first);
      } else {
        for (const either of split(condition, (word) => word === 'or')) {
          const sides = split(either, (word) => word === '=' || word === '==' || word === '<=>');
          if (sides.length === 2) this.#equate(...sides.map((side) => this.#column(side, scope)));
        }
        if (this.#subqueries(condition, scope) === 0) this.#filter(condition, scope, isEither);
      }
    }
  }

  #subqueries(nodes: readonly Node[], scope: Scope): number {
    let count = 0;
    for (const node of nodes) {
      if (node.kind !== 'group') continue;
      if (isQuery(node.nodes)) this.query(node.nodes, scope);
      count += isQuery(node.nodes) ? 1 : this.#subqueries(node.nodes, scope);
    }
    return count;
  }

  /** The stored column that an expression is, brackets and `::` casts aside. */
  #column(nodes: readonly Node[], scope: Scope): ColumnUse | undefined {
    const [first] = nodes;
    const { parts, end } = isParenthesised(first) ? { parts: [], end: 1 } : dottedName(nodes, 0);
    const isCast = keyword(nodes[end]) === '::' && nodes.slice(end + 1).every((node) => node.kind !== 'symbol');
    if (end < nodes.length && !isCast) return undefined;
    return isParenthesised(first) ? this.#column(first.nodes, scope) : (lookUp(parts.map(lower), scope) ?? undefined);
  }

  #filter(condition: readonly Node[], scope: Scope, isEither: boolean): void {
    const mentions = new Set<Mention | undefined>();
    const symbol = (raw: string): Token => ({ kind: 'symbol', raw, text: raw, spaced: false });
    const flatten = (nodes: readonly Node[]): Token[] => {
      const tokens: Token[] = [];
      for (let at = 0; at < nodes.length; at++) {
        const node = nodes[at] as Node;
        const { parts, end } = dottedName(nodes, at);
        const use = isParenthesised(nodes[end]) || parts.length === 0 ? undefined : lookUp(parts.map(lower), scope);
        if (node.kind === 'group')
          tokens.push(
            { ...symbol('('), spaced: /^(in|and|or|not)$/.test(keyword(nodes[at - 1])) },
            ...flatten(node.nodes),
            symbol(')'),
          );
        else if (use === undefined && parts.length < 2)
          tokens.push(node.kind === 'word' ? { ...node, raw: node.raw.toUpperCase() } : node);
        else {
          mentions.add(use?.mention);
          const raw = use && /^\w+$/.test(use.column) ? use.column : (parts.at(-1)?.raw ?? '');
          tokens.push({ kind: 'name', raw, text: use?.column ?? '', spaced: node.spaced });
          at = end - 1;
        }
      }
      return tokens;
    };
    const tokens = flatten(condition);
    const [mention] = mentions;
    if (mention && mentions.size === 1 && tokens.length <= MAX_FILTER_TOKENS)
      this.reading.filters.push({
        table: mention.table,
        tokens: isEither ? [symbol('('), ...tokens, symbol(')')] : tokens,
      });
  }
}

function lookUp(parts: readonly string[], scope: Scope | undefined): ColumnUse | null | undefined {
  const [column = '', qualifier] = parts.toReversed();
  if (!scope) return undefined;
  const sources = scope.sources.filter(({ alias }) => qualifier === undefined || alias === qualifier);
  const found = sources.map(({ source }) => source.find(column)).find((use) => use !== undefined);
  return found !== undefined || (qualifier !== undefined && sources.length > 0) ? found : lookUp(parts, scope.outer);
}
