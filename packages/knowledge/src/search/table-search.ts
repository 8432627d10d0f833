import { fuseRankings, type Scored } from '@terno/internal/ranking-fusion';
import { queryTerms, termsOf } from '@terno/internal/ranking-terms';
import type Driver from 'better-sqlite3';
import pluralize from 'pluralize';
import type { Contents, Example, TableKnowledge } from '../base/contents.js';
import { similarity, splitNamespace } from '../names.js';
import { KeywordIndex } from './keywords.js';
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

/** Of a table's name, its columns' names, and what is written about it. */
const FIELD_WEIGHTS = [3, 1, 0.7];
/** What a table gains from its best neighbour, and from its whole group of joined tables. */
const NEIGHBOUR_WEIGHT = 0.3;
const GROUP_WEIGHT = 0.8;
/** A table that the question names counts for more than its length in BM25 would allow. */
const NAME_WEIGHT = 0.25;
const VALUE_WEIGHT = 0.5;
const VECTOR_WEIGHT = 1;
const MAX_NAMESPACE_SIZE = 30;
/** Words that say what to do with data, and not which. */
const REQUEST_WORDS = new Set(
  `show list find give return tell display get count number total average maximum minimum distinct different unique
  corresponding least greatest largest smallest highest lowest ascending descending sorted ordered alphabetical`.split(
    /\s+/,
  ),
);

/**
 * Ranks tables for a question. Questions span joined tables, so a table also gains from those that it joins.
 * @internal
 */
export class TableSearch {
  readonly #database: Driver.Database;
  readonly #tables: KeywordIndex<string>;
  readonly #names: KeywordIndex<string>;
  readonly #groups: KeywordIndex<string>;
  readonly #examples: KeywordIndex<Example>;
  readonly #glossary: KeywordIndex<string>;
  readonly #groupOf: Map<string, string>;
  readonly #vocabulary: Set<string>;

  constructor(
    Database: typeof Driver,
    readonly contents: Contents,
  ) {
    this.#database = new Database(':memory:');
    this.#groupOf = groupTables(contents);
    const documents = new Map([...contents.tables].map(([name, table]) => [name, fieldsOf(table)]));
    const groups = new Map<string, string[]>();
    for (const [name, fields] of documents) {
      const group = this.#groupOf.get(name) ?? name;
      groups.set(
        group,
        fields.map((field, at) => `${groups.get(group)?.[at] ?? ''} ${field}`),
      );
    }
    this.#vocabulary = new Set([...documents.values()].flatMap(([name, columns]) => termsOf(`${name} ${columns}`)));
    this.#tables = new KeywordIndex(this.#database, 'tables', FIELD_WEIGHTS, documents);
    this.#names = new KeywordIndex(
      this.#database,
      'names',
      [1],
      [...contents.tables].map(([name, table]) => [name, [splitNamespace(table).bare]]),
    );
    this.#groups = new KeywordIndex(this.#database, 'clusters', FIELD_WEIGHTS, groups);
    this.#examples = new KeywordIndex(
      this.#database,
      'examples',
      [2, 1],
      contents.examples.map((example) => [example, [example.question, example.sql]]),
    );
    this.#glossary = new KeywordIndex(
      this.#database,
      'glossary',
      [1],
      contents.glossary.map((entry) => [entry, [entry.split(':', 1)[0] ?? '']]),
    );
  }

  examples(question: string): Example[] {
    return this.#examples
      .search(queryTerms(question))
      .slice(0, 3)
      .map(({ id }) => id);
  }

  glossary(question: string): string[] {
    return this.#glossary.search(queryTerms(question)).map(({ id }) => id);
  }

  rank(question: string, k: number, evidence: { values: ValueHit[]; nearest: Scored<string>[] }): SearchHit[] {
    const terms = this.#termsFor(question);
    const scaled = (hits: Scored<string>[]): Map<string, number> =>
      new Map(hits.map(({ id, score }) => [id, score / (hits[0]?.score || 1)]));
    const own = scaled(
      fuseRankings([
        { hits: this.#tables.search(terms), weight: 1, floor: 0 },
        { hits: evidence.nearest, weight: VECTOR_WEIGHT },
      ]),
    );
    for (const table of new Set(evidence.values.map((value) => value.table))) {
      const best = evidence.values.find((value) => value.table === table)?.similarity ?? 0;
      own.set(table, (own.get(table) ?? 0) + VALUE_WEIGHT * best ** 2);
    }
    const named = scaled(this.#names.search(terms));
    const groups = scaled(this.#groups.search(terms));
    // With no word in common, a group is as near as its nearest table.
    const nearGroups = new Map<string | undefined, number>();
    for (const { id, score } of fuseRankings([{ hits: evidence.nearest, weight: 1 }]).reverse())
      nearGroups.set(this.#groupOf.get(id), score);

    const scored = [...this.contents.tables.values()].map((table) => {
      const neighbours = table.joins.map(({ from, to }) => (from.table === table.table ? to.table : from.table));
      const neighbour = neighbours.reduce(
        (best, name) => (name === table.table ? best : Math.max(best, own.get(name) ?? 0)),
        0,
      );
      const group = this.#groupOf.get(table.table) ?? '';
      const together =
        nearGroups.size > 0 ? ((groups.get(group) ?? 0) + (nearGroups.get(group) ?? 0)) / 2 : (groups.get(group) ?? 0);
      return {
        table,
        score:
          (own.get(table.table) ?? 0) +
          NAME_WEIGHT * (named.get(table.table) ?? 0) +
          NEIGHBOUR_WEIGHT * neighbour +
          GROUP_WEIGHT * together,
      };
    });
    const asked = new Set(terms.map((term) => pluralize.singular(term)));
    const isAsked = (text: string): boolean => termsOf(text).some((term) => asked.has(pluralize.singular(term)));
    return scored
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, k)
      .map(({ table, score }) => ({
        table: table.table,
        score,
        description: table.description?.text ?? table.comment,
        columns: table.columns
          .filter(({ name, description }) => isAsked(`${name} ${description?.text ?? ''}`))
          .map(({ name }) => name),
        values: evidence.values.filter((value) => value.table === table.table),
      }));
  }

  close(): void {
    this.#database.close();
  }

  /** The question's words, with the schema's own spelling of them and what the glossary says that they mean. */
  #termsFor(question: string): string[] {
    const all = queryTerms(question);
    const telling = all.filter((term) => !REQUEST_WORDS.has(term));
    const terms = telling.length > 0 ? telling : all;
    const singular = terms.map((term) => pluralize.singular(term));
    const glued = all.slice(1).flatMap((term, at) => [all[at] + term, all[at] + pluralize.singular(term)]);
    const unknown = singular.filter(
      (term) => term.length > 4 && !this.#vocabulary.has(term) && !this.#vocabulary.has(pluralize.plural(term)),
    );
    const near = unknown.flatMap((term) =>
      [...this.#vocabulary].filter(
        (word) => word[0] === term[0] && Math.abs(word.length - term.length) < 3 && similarity(word, term) >= 0.8,
      ),
    );
    const irregular = singular.filter((term, at) => !terms[at]?.startsWith(term.slice(0, -1)));
    const defined = this.glossary(question)
      .slice(0, 2)
      .flatMap((entry) => queryTerms(entry));
    return [
      ...new Set([
        ...terms,
        ...near,
        ...[...irregular, ...glued, ...defined].filter((term) => this.#vocabulary.has(term)),
      ]),
    ];
  }
}

function fieldsOf(table: TableKnowledge): string[] {
  const words = [table, ...table.columns].flatMap(({ description, comment }) => [description?.text, comment]);
  const notes = [...table.notes, ...table.traps.filter(({ byUser }) => byUser)].map(({ text }) => text);
  return [table.table, table.columns.map(({ name }) => name).join(' '), [...words, ...notes].filter(Boolean).join(' ')];
}

/** Names each table's group: its namespace if that is small, or else the tables that sure joins connect it with. */
function groupTables({ tables, relationships }: Contents): Map<string, string> {
  const parents = new Map([...tables.keys()].map((name) => [name, name]));
  const rootOf = (name: string): string => {
    let root = name;
    while (parents.get(root) !== root) root = parents.get(root) as string;
    parents.set(name, root);
    return root;
  };
  const namespaces = new Map([...tables].map(([name, table]) => [name, splitNamespace(table).namespace]));
  const members = new Map<string, string[]>();
  for (const [name, namespace] of namespaces) members.get(namespace)?.push(name) ?? members.set(namespace, [name]);
  for (const names of members.size > 2 ? members.values() : []) {
    if (names.length <= MAX_NAMESPACE_SIZE) for (const name of names) parents.set(name, names[0] ?? name);
  }
  for (const { from, to, confidence } of relationships) {
    const bar = namespaces.get(from.table) === namespaces.get(to.table) ? 0.7 : 1;
    if (confidence >= bar) parents.set(rootOf(from.table), rootOf(to.table));
  }
  return new Map([...tables.keys()].map((name) => [name, rootOf(name)]));
}
