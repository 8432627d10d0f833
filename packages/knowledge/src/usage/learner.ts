import { TernoError } from '@terno/protocol';
import type { Catalog, Syntax } from '../engines/dialect.js';
import { groupBy } from '../lists.js';
import { wordsOf } from '../names.js';
import type { Token } from '../sql/tokens.js';
import { buildTree, isName, keyword } from '../sql/tree.js';
import { type ColumnUse, type Mention, QueryReader, type Reading } from './read-query.js';
import { statementsIn, VALUE } from './statements.js';
import { TableNames } from './table-names.js';
import type { LoggedQuery } from './usage.js';

/** Some SQL from a log. */
export interface LogEntry {
  sql: string;
  /** How many times it ran. Default: 1. */
  count?: number;
  title?: string;
  /** False where the SQL only stands for a join, and is no example. */
  isExample?: boolean;
  modelNames?: ReadonlyMap<string, string>;
}

export interface Lesson {
  queries: LoggedQuery[];
  /** How many statements there were, and how many of them were queries on this database's tables. */
  statements: number;
  understood: number;
}

const MAX_QUERIES = 5000;
const MAX_EXAMPLE_LENGTH = 3000;
/** Words of SQL that no engine reserves. */
const UNRESERVED =
  'epoch dow doy isodow quarter week decade nulls first last ties zone varying precision within filter ordinality';

/** Turns SQL into what may be stored of it: tables, joins, filters and a text, with no literal or comment. */
export class Learner {
  readonly #tables: TableNames;

  private constructor(
    catalog: Catalog,
    readonly syntax: Syntax,
    readonly keywords: ReadonlySet<string>,
  ) {
    this.#tables = new TableNames(catalog);
  }

  static async create(catalog: Catalog, syntax: Syntax): Promise<Learner> {
    const { sqlite, postgresql, mysql, duckdb } = await import('sql-formatter');
    const phrases = [sqlite, postgresql, mysql, duckdb].flatMap(({ tokenizerOptions: lists }) => [
      ...[lists.reservedKeywords, lists.reservedDataTypes, lists.reservedFunctionNames, lists.reservedClauses].flat(),
      ...[lists.reservedSelect, lists.reservedJoins, lists.reservedSetOperations].flat(),
    ]);
    return new Learner(catalog, syntax, new Set(`${phrases.join(' ')} ${UNRESERVED}`.toLowerCase().split(' ')));
  }

  /** Statements that differ only in their literals count as one query. The 5,000 commonest are kept. */
  async learn(entries: AsyncIterable<LogEntry> | Iterable<LogEntry>): Promise<Lesson> {
    const seen = new Map<string, LoggedQuery | undefined>();
    const lesson: Lesson = { queries: [], statements: 0, understood: 0 };
    for await (const { sql, count = 1, title, isExample = true, modelNames } of entries) {
      for (const statement of statementsIn(sql, this.syntax, modelNames)) {
        const tokens = withoutNumbers(queryIn(statement));
        const shape = tokens.map(({ raw, kind }) => (kind === 'word' ? raw.toLowerCase() : raw)).join(' ');
        if (!seen.has(shape))
          seen.set(shape, this.#read(tokens, title, isExample ? this.#valueWords(statement) : undefined));
        const query = seen.get(shape);
        if (query) query.count += count;
        lesson.statements++;
        lesson.understood += Number(query !== undefined);
      }
    }
    const queries = [...seen.values()].filter((query) => query !== undefined);
    return { ...lesson, queries: queries.sort((a, b) => b.count - a.count).slice(0, MAX_QUERIES) };
  }

  /** The words of a statement's literals that are neither SQL's nor the schema's. */
  #valueWords(statement: readonly Token[]): Set<string> {
    const words = statement.flatMap(({ kind, text }) => (kind === 'string' ? wordsOf(text) : []));
    return new Set(
      words.filter((word) => word.length > 2 && !this.keywords.has(word) && !this.#tables.names.has(word)),
    );
  }

  /** With no `valueWords`, the query is no example. */
  #read(
    tokens: Token[],
    title: string | undefined,
    valueWords: ReadonlySet<string> | undefined,
  ): LoggedQuery | undefined {
    const reader = new QueryReader(this.#tables.resolver(tokens.filter(isName).map(({ text }) => text.toLowerCase())));
    try {
      reader.query(buildTree(tokens));
    } catch (error) {
      // Logs cut long statements short.
      if (error instanceof TernoError) return undefined;
      throw error;
    }
    const { tables, filters, equalities, aliases } = reader.reading;
    if (tables.size === 0) return undefined;
    const sql = valueWords && this.#write(tokens, aliases, valueWords);
    const conditions = filters.flatMap(({ table, tokens: words }) => {
      const condition = this.#write(spacedEvenly(words), new Set());
      return condition ? [{ table: table.id, condition }] : [];
    });
    return {
      sql: sql && sql.length <= MAX_EXAMPLE_LENGTH ? sql : undefined,
      title,
      count: 0,
      tables: [...tables].map(({ id }) => id).sort(),
      joins: joinsIn(equalities),
      filters: [...new Map(conditions.map((filter) => [JSON.stringify(filter), filter])).values()],
    };
  }

  /** A word that is not SQL's, the schema's or an alias may be a value, so a text that has one is not kept. */
  #write(tokens: readonly Token[], aliases: ReadonlySet<string>, valueWords?: ReadonlySet<string>): string | undefined {
    const renamed = new Map<string, string>();
    const words = tokens.map((token, at): string | undefined => {
      const name = token.text.toLowerCase();
      if (!isName(token) || this.#tables.names.has(name)) return token.raw;
      const isAlias = aliases.has(name) || keyword(tokens[at - 1]) === 'as';
      // A column is often named for the value that it counts: `sum(name = 'Ada') AS ada_total`.
      const echoes = isAlias && wordsOf(token.text).some((word) => valueWords?.has(word));
      if (token.kind === 'word' && !echoes)
        return isAlias || this.keywords.has(name) || keyword(tokens[at + 1]) === '(' ? token.raw : undefined;
      // MySQL and SQLite take "text" for a value, and a quoted alias is often the value that its column counts.
      if (!isAlias) return keyword(tokens[at + 1]) === '.' ? token.raw : VALUE;
      if (!echoes && /^[a-z_][a-z\d_]*$/.test(token.text)) return token.raw;
      if (!renamed.has(name)) renamed.set(name, `alias_${renamed.size + 1}`);
      return renamed.get(name);
    });
    if (words.includes(undefined)) return undefined;
    const text = words.map((word, at) => (at > 0 && tokens[at]?.spaced ? ` ${word}` : word)).join('');
    return text.replace(/\( /g, '(').replace(/ \)/g, ')');
  }
}

/** The query in a statement, such as that of `INSERT ... SELECT` or `CREATE VIEW`. Empty if it has none. */
function queryIn(tokens: Token[]): Token[] {
  if (/^(update|delete|merge)$/.test(keyword(tokens[0]))) return [];
  if (/^(from|\()$/.test(keyword(tokens[0]))) return tokens;
  const opens = (at: number): boolean =>
    keyword(tokens[at]) === 'select' ||
    (keyword(tokens[at]) === 'with' &&
      (keyword(tokens[at + 1]) === 'recursive' || /^(as|\()$/.test(keyword(tokens[at + 2]))));
  let start = tokens.findIndex((_, at) => opens(at));
  while (keyword(tokens[start - 1]) === '(') start--;
  return start < 0 ? [] : tokens.slice(start);
}

/** Numbers become `?`, but for positions after GROUP BY and ORDER BY. A list of values after IN becomes one. */
function withoutNumbers(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  let isPosition = false;
  let listAt = -1;
  for (const token of tokens) {
    const previous = keyword(kept.at(-1));
    if (token.kind === 'word' && !/^(asc|desc)$/i.test(token.raw)) isPosition = keyword(token) === 'by';
    if (keyword(token) === '(') [isPosition, listAt] = [false, previous === 'in' ? kept.length + 1 : -1];
    const isValue =
      token.kind === 'string' ||
      (token.kind === 'number' && !(isPosition && /^(by|,)$/.test(previous) && /^\d\d?$/.test(token.raw)));
    if (isValue && previous === ',' && kept.length === listAt + 2 && kept[listAt]?.raw === VALUE) kept.pop();
    else kept.push(isValue ? { ...token, kind: 'string', raw: VALUE, text: VALUE } : token);
  }
  return kept;
}

/** So that `a=1` and `a = 1` are one filter. */
function spacedEvenly(tokens: readonly Token[]): Token[] {
  const compares = (token?: Token): boolean => /^[<>=!]+$/.test(keyword(token));
  return tokens.map((token, at) => ({ ...token, spaced: token.spaced || compares(token) || compares(tokens[at - 1]) }));
}

/** The equalities between the same two mentions of tables are one join. */
function joinsIn(equalities: Reading['equalities']): LoggedQuery['joins'] {
  const order = [...new Set(equalities.flat().map(({ mention }) => mention))];
  const place = ({ mention }: { mention: Mention }): number => order.indexOf(mention);
  const pairs = equalities.map((pair) => pair.toSorted((a, b) => place(a) - place(b)) as [ColumnUse, ColumnUse]);
  return [...groupBy(pairs, (pair) => pair.map(place).join()).values()].flatMap((group) => {
    const distinct = [...new Map(group.map((pair) => [pair.map(({ column }) => column).join('\0'), pair])).values()];
    // A column that equals one column or another, as in `ON a.id = f.source OR a.id = f.target`, makes two joins.
    const repeats = ([0, 1] as const).some(
      (side) => new Set(distinct.map((pair) => pair[side].column)).size < distinct.length,
    );
    return (repeats ? distinct.map((pair) => [pair]) : [distinct]).map((columns) => {
      const end = (side: 0 | 1) => ({
        table: columns[0]?.[side].mention.table.id ?? '',
        columns: columns.map((pair) => pair[side].column),
      });
      return { from: end(0), to: end(1) };
    });
  });
}
