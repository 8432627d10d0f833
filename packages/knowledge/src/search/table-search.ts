import { fuseRankings, type Scored } from '@terno/internal/ranking/fusion';
import { queryTerms, termsOf } from '@terno/internal/ranking/terms';
import type Driver from 'better-sqlite3';
import type { Contents, Example, TableKnowledge } from '../base/contents.js';
import { groupBy, increment } from '../lists.js';
import { splitNamespace } from '../names.js';
import type { LoggedQuery } from '../usage/usage.js';
import { WordSplitter } from '../word-splitter.js';
import { groupTables } from './groups.js';
import { KeywordIndex } from './keywords.js';
import { singularTerms, termsFor } from './terms.js';
import type { ValueHit } from './values.js';

export interface SearchHit {
  table: string;
  /** Higher is better. Comparable only within one search. */
  score: number;
  description?: string;
  /** Those that the question's words point at. */
  columns: string[];
  /** Stored values that the question names, perhaps misspelt. */
  values: ValueHit[];
}

type Scores = Map<string, number>;

/** Of a table's name, its columns' names, and what is written about it. */
const FIELD_WEIGHTS = [3, 1, 0.7];
/** Each signal is from 0 to 1. The match of a table's own words has the weight 1. */
const WEIGHTS = { value: 0.5, name: 0.75, neighbour: 0.3, parent: 0.3, group: 0.8, log: 1, popularity: 0.3 };
/** How many of the best tables, or logged queries, pass their score on. */
const VOTERS = 10;
/** A table that this many logged queries read is as popular as any. */
const POPULAR = 3;

/**
 * Ranks tables for a question. Questions span joined tables, so a table also gains from those that it joins.
 * @internal
 */
export class TableSearch {
  readonly #database: Driver.Database;
  readonly #tables: KeywordIndex<string>;
  readonly #names: KeywordIndex<string>;
  readonly #groups: KeywordIndex<string>;
  readonly #logged: KeywordIndex<LoggedQuery>;
  readonly #examples: KeywordIndex<Example>;
  readonly #glossary: KeywordIndex<string>;
  readonly #groupOf: Map<string, string>;
  readonly #vocabulary: Set<string>;
  readonly #splitter: WordSplitter;
  readonly #nameWords = new Map<string, string[]>();

  constructor(
    Database: typeof Driver,
    readonly contents: Contents,
  ) {
    const { tables, examples, glossary, loggedQueries } = contents;
    const database = new Database(':memory:');
    this.#database = database;
    this.#splitter = new WordSplitter(tables.values());
    this.#groupOf = groupTables(contents);
    const documents = new Map([...tables].map(([name, table]) => [name, this.#fieldsOf(table)]));
    const groups = [...groupBy(documents, ([name]) => this.#groupOf.get(name) ?? name)].map(
      ([group, members]): [string, string[]] => [
        group,
        FIELD_WEIGHTS.map((_, at) => members.map(([, fields]) => fields[at]).join(' ')),
      ],
    );
    for (const [name, table] of tables)
      this.#nameWords.set(name, this.#splitter.singularWords(splitNamespace(table).bare));
    const bare = (name: string): string => this.#nameWords.get(name)?.join(' ') ?? '';
    this.#vocabulary = new Set([...documents.values()].flatMap(([name, columns]) => termsOf(`${name} ${columns}`)));
    this.#tables = new KeywordIndex(database, 'tables', FIELD_WEIGHTS, documents);
    this.#names = new KeywordIndex(
      database,
      'names',
      [1],
      [...tables].map(([name, table]) => [name, [this.#spelt(splitNamespace(table).bare)]]),
    );
    this.#groups = new KeywordIndex(database, 'clusters', FIELD_WEIGHTS, groups);
    const loggedFields = ({ title = '', tables: names, sql = '', filters }: LoggedQuery): string[] => {
      const words = new Set(termsOf([sql, ...filters.map(({ condition }) => condition)].join(' ')));
      return [[this.#spelt(title), ...names.map(bare)].join(' '), this.#spelt([...words].join(' '))];
    };
    this.#logged = new KeywordIndex(
      database,
      'logged',
      [2, 1],
      loggedQueries.map((query) => [query, loggedFields(query)]),
    );
    this.#examples = new KeywordIndex(
      database,
      'examples',
      [2, 1],
      examples.map((example) => [example, [example.question, example.sql]]),
    );
    this.#glossary = new KeywordIndex(
      database,
      'glossary',
      [1],
      glossary.map((entry) => [entry, [entry.split(':', 1)[0] ?? '']]),
    );
  }

  /** The verified examples that bear on a question, then the logged queries. */
  examples(question: string): Example[] {
    const verified = this.#examples.search(queryTerms(question)).map(({ id }) => id);
    const logged = this.#logged
      .search(this.#termsFor(question))
      .flatMap(({ id: { sql, title, tables, count } }): Example[] => {
        const about =
          title ??
          `A query on ${tables.join(', ')}, seen ${count === 1 ? 'once' : `${count.toLocaleString('en-US')} times`}`;
        return sql ? [{ question: about, sql, status: 'logged' }] : [];
      });
    return [...verified.slice(0, 3), ...logged.slice(0, 2)];
  }

  glossary(question: string): string[] {
    return this.#glossary.search(queryTerms(question)).map(({ id }) => id);
  }

  rank(question: string, k: number, evidence: { values: ValueHit[]; nearest: Scored<string>[] }): SearchHit[] {
    const terms = this.#termsFor(question);
    const asked = new Set(terms.flatMap(singularTerms));
    const own = scaled(
      fuseRankings([
        { hits: this.#tables.search(terms), weight: 1, floor: 0 },
        { hits: evidence.nearest, weight: 1 },
      ]),
    );
    for (const [table, [best]] of groupBy(evidence.values, ({ table }) => table))
      increment(own, table, WEIGHTS.value * (best?.similarity ?? 0) ** 2);
    for (const [table, score] of this.#named(terms, asked)) increment(own, table, WEIGHTS.name * score);

    const scores = new Map(own);
    const signals: [Scores, number][] = [
      [this.#byNeighbours(own), WEIGHTS.neighbour],
      [this.#byChildren(own), WEIGHTS.parent],
      [this.#byGroup(terms, evidence.nearest), WEIGHTS.group],
      [this.#byLog(terms), WEIGHTS.log],
    ];
    for (const [signal, weight] of signals)
      for (const [table, score] of signal) increment(scores, table, weight * score);
    for (const [table, score] of scores) {
      const queries = this.contents.tables.get(table)?.usage?.queries ?? 0;
      if (score > 0)
        increment(scores, table, WEIGHTS.popularity * Math.min(1, Math.log1p(queries) / Math.log1p(POPULAR)));
    }

    const isAsked = (text: string): boolean => singularTerms(text).some((term) => asked.has(term));
    return [...this.contents.tables.values()]
      .map((table) => ({ table, score: scores.get(table.table) ?? 0 }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, k)
      .map(({ table, score }) => ({
        table: table.table,
        score,
        description: table.description?.text ?? table.comment,
        columns: table.columns
          .filter(({ name, description }) => isAsked(`${this.#spelt(name)} ${description?.text ?? ''}`))
          .map(({ name }) => name),
        values: evidence.values.filter((value) => value.table === table.table),
      }));
  }

  close(): void {
    this.#database.close();
  }

  /** A question about ports names all of `ports`, and little of `cisco_port_mappings`. */
  #named(terms: readonly string[], asked: ReadonlySet<string>): Scores {
    const hits = this.#names.search(terms).map(({ id, score }) => {
      const words = this.#nameWords.get(id) ?? [];
      const share = asked.has(words.join(''))
        ? 1
        : Math.max(1, words.filter((word) => asked.has(word)).length) / (words.length || 1);
      return { id, score: score * share };
    });
    return scaled(hits);
  }

  #byNeighbours(own: Scores): Scores {
    const scores: Scores = new Map();
    for (const { from, to } of this.contents.relationships) {
      if (from.table === to.table) continue;
      scores.set(from.table, Math.max(scores.get(from.table) ?? 0, own.get(to.table) ?? 0));
      scores.set(to.table, Math.max(scores.get(to.table) ?? 0, own.get(from.table) ?? 0));
    }
    return scores;
  }

  /** The table that several of the matching ones refer to is what the question is about, named or not. */
  #byChildren(own: Scores): Scores {
    const scores: Scores = new Map();
    const best = [...own].sort((a, b) => b[1] - a[1]).slice(0, VOTERS);
    for (const [table, score] of best) {
      const parents = new Set(this.contents.tables.get(table)?.joins.map(({ to }) => to.table));
      parents.delete(table);
      for (const parent of parents) increment(scores, parent, score / Math.sqrt(parents.size));
    }
    return scaled([...scores].map(([id, score]) => ({ id, score })));
  }

  #byGroup(terms: readonly string[], nearest: Scored<string>[]): Scores {
    const groups = scaled(this.#groups.search(terms));
    // With no word in common, a group is as near as its nearest table.
    const near = new Map<string | undefined, number>();
    for (const { id, score } of fuseRankings([{ hits: nearest, weight: 1 }]).reverse())
      near.set(this.#groupOf.get(id), score);
    return new Map(
      [...this.#groupOf].map(([table, group]) => [
        table,
        ((groups.get(group) ?? 0) + (near.get(group) ?? 0)) / (near.size > 0 ? 2 : 1),
      ]),
    );
  }

  /** The logged queries that are most like the question vote for all their tables. */
  #byLog(terms: readonly string[]): Scores {
    const votes: Scores = new Map();
    for (const { id, score } of this.#logged.search(terms).slice(0, VOTERS))
      for (const table of id.tables) increment(votes, table, score ** 2 * (1 + Math.log(Math.max(1, id.count))));
    return scaled([...votes].map(([id, score]) => ({ id, score: Math.sqrt(score) })));
  }

  #termsFor(question: string): string[] {
    return termsFor(question, this.#vocabulary, this.glossary(question).slice(0, 2));
  }

  /** The name, and the words that are glued together in it. */
  #spelt(name: string): string {
    const written = new Set(termsOf(name));
    return [name, ...this.#splitter.words(name).filter((word) => !written.has(word))].join(' ');
  }

  #fieldsOf(table: TableKnowledge): string[] {
    const words = [table, ...table.columns].flatMap(({ description, comment }) => [description?.text, comment]);
    const notes = [...table.notes, ...table.traps.filter(({ byUser }) => byUser)].map(({ text }) => text);
    const columns = table.columns.map(({ name }) => this.#spelt(name));
    return [this.#spelt(table.table), columns.join(' '), [...words, ...notes].filter(Boolean).join(' ')];
  }
}

function scaled(hits: readonly Scored<string>[]): Scores {
  const best = hits.reduce((most, { score }) => Math.max(most, score), 0) || 1;
  return new Map(hits.map(({ id, score }) => [id, score / best]));
}
