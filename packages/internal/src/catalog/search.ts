import { stem as stemOf } from 'porter2';
import { isStopWord, termsOf } from '../ranking/terms.js';
import { bm25, FIELDS, type Fields, type Scores, totalsOf } from './bm25.js';
import { parseQuery, properNounsIn, type Query, type Vocabulary } from './query.js';
import { ACTION_IN_NAME, type Action } from './words.js';

/** Something that a model may ask for by what it does, such as a tool or a skill. */
export interface CatalogEntry {
  name: string;
  /** The service or collection that it belongs to. */
  group?: string;
  description: string;
  /** Further text, such as the parameters. */
  details?: string;
}

/** Points beside BM25's, from a logistic regression on the tuning set of `pnpm bench tool-search`. */
const POINTS = {
  groupNamed: 7,
  /** Times the BM25 of the whole group as one document. */
  topic: 0.8,
  /** Times the logarithm of the group's size, since a large group has some word of every query. */
  groupSize: -0.6,
  /** Times the share of the name's nouns, or of the summary, that the query has. */
  nouns: 0.8,
  summary: 1.5,
  /** For each noun of the name that the query lacks: `create_issue_note_reaction` must be asked for. */
  unaskedNoun: -0.5,
  sameAction: 1.6,
  /** A deletion that was not asked for, a change in answer to a question, or the reverse. */
  otherAction: -1.5,
  /** A listing, in answer to a question that doesn't point at one thing. */
  listing: 0.5,
};
/** A sentence that this many descriptions share tells none of them apart. */
const BOILERPLATE = 4;

interface Indexed<Entry> {
  entry: Entry;
  group: number;
  nouns: string[];
  summary: string[];
  action: Action | undefined;
  lists: boolean;
}

/** Ranks entries by BM25 over weighted fields, knowing the verbs and the other words that people use for things. */
export class CatalogSearch<Entry extends CatalogEntry> {
  readonly #entries: Indexed<Entry>[];
  readonly #groups: { stems: string[]; size: number }[];
  readonly #scores: Scores;
  /** Each group as one document: a word that only one service uses speaks for all its entries. */
  readonly #topics: Scores;
  readonly #vocabulary: Vocabulary;

  constructor(entries: readonly Entry[]) {
    const groups = [...new Set(entries.map(({ group = '' }) => group))];
    this.#groups = groups.map((name) => ({
      stems: stemsOf(name),
      size: entries.filter(({ group = '' }) => group === name).length,
    }));
    const documents = documentsOf(entries);
    const topics = groups.map((): Fields => ({ name: [], summary: [], description: [], details: [] }));
    this.#entries = entries.map((entry, at) => {
      const document = documents[at] as Fields;
      const group = groups.indexOf(entry.group ?? '');
      for (const field of FIELDS) topics[group]?.[field].push(...new Set(document[field]));
      const nouns = [...new Set(document.name)].filter((stem) => !ACTION_IN_NAME.has(stem));
      const lists = /list|search|find|query|[^su]s$/i.test(entry.name);
      return { entry, group, nouns, summary: [...new Set(document.summary)], action: actionOf(document), lists };
    });
    this.#scores = bm25(documents);
    this.#topics = bm25(topics);
    const properNouns = new Set(entries.flatMap(({ description }) => properNounsIn(description)));
    this.#vocabulary = {
      has: (stem) => this.#scores.has(stem),
      isGroup: (stem) => this.#groups.some(({ stems }) => stems.includes(stem)),
      isProperNoun: (stem) => properNouns.has(stem),
    };
  }

  /** Best first, without entries that have nothing to do with the query. `bonuses` go by the entries' positions. */
  search(text: string, bonuses: readonly number[] = []): Entry[] {
    const query = parseQuery(text, this.#vocabulary);
    const asked = new Map<string, number>();
    for (const reading of query.readings)
      for (const [stem, weight] of reading) asked.set(stem, Math.max(weight, asked.get(stem) ?? 0));
    const countIn = (stems: readonly string[]): number => stems.reduce((sum, stem) => sum + (asked.get(stem) ?? 0), 0);

    const matches = totalsOf(query.readings, this.#scores);
    const topics = totalsOf(query.readings, this.#topics);
    const contexts = this.#groups.map(({ stems, size }, at) => {
      const named = (countIn(stems) / Math.max(1, stems.length)) * this.#distinctness(stems);
      const score = POINTS.groupNamed * named + POINTS.topic * (topics.get(at) ?? 0);
      const onTopic = named > 0 || (this.#groups.length > 1 && topics.has(at));
      return { onTopic, score: score + POINTS.groupSize * Math.log(size) };
    });
    return this.#entries
      .flatMap((indexed, at) => {
        const { entry, group, nouns, summary } = indexed;
        const [context, bonus = 0] = [contexts[group], bonuses[at]];
        if (!matches.has(at) && !context?.onTopic && bonus <= 0) return [];
        const coverage =
          (POINTS.nouns * countIn(nouns)) / Math.max(1, nouns.length) +
          POINTS.unaskedNoun * (nouns.length - countIn(nouns)) +
          (POINTS.summary * countIn(summary)) / (summary.length + 1);
        const score = (matches.get(at) ?? 0) + coverage + (context?.score ?? 0) + fitOf(indexed, query) + bonus;
        return [{ entry, score }];
      })
      .sort((a, b) => b.score - a.score)
      .map(({ entry }) => entry);
  }

  /** To say "GitHub" names a group. To say "files" hardly does, if other groups speak of files too. */
  #distinctness(stems: readonly string[]): number {
    return 1 / (1 + Math.min(...stems.map((stem) => this.#topics.get(stem)?.size ?? 0)) / 3);
  }
}

function actionOf({ name, summary }: Fields): Action | undefined {
  const actions = name.map((stem) => ACTION_IN_NAME.get(stem));
  // As in `post_search` and `get_post`, a word that reads outweighs the others.
  if (actions.includes('read') && actions[0] !== 'delete') return 'read';
  return actions.find(Boolean) ?? ACTION_IN_NAME.get(summary[0] ?? '');
}

function fitOf({ action: done, lists }: Indexed<unknown>, { action: wanted, pointsAtOne }: Query): number {
  if (!done) return 0;
  if (done === wanted) return POINTS.sameAction + (done === 'read' && lists && !pointsAtOne ? POINTS.listing : 0);
  return done === 'delete' || wanted === 'read' || (wanted && done === 'read') ? POINTS.otherAction : 0;
}

function stemsOf(text: string): string[] {
  return termsOf(text).flatMap((term) => (isStopWord(term) ? [] : [stemOf(term)]));
}

/** Left out are boilerplate, the names of other tools, and the group's name, which counts once and alike for all. */
function documentsOf(entries: readonly CatalogEntry[]): Fields[] {
  const texts = entries.map(({ description }) => description.trim().split(/\n+|(?<=[.!?])\s+/));
  const uses = new Map<string, number>();
  for (const sentences of texts) for (const each of new Set(sentences)) uses.set(each, (uses.get(each) ?? 0) + 1);
  return entries.map(({ name, group = '', details = '' }, at) => {
    const sentences = texts[at] ?? [];
    const telling = sentences.filter((sentence) => (uses.get(sentence) ?? 0) < BOILERPLATE);
    const [summary = '', ...rest] = telling.length > 0 ? telling : sentences;
    const ofGroup = stemsOf(group);
    const own = (text: string): string[] =>
      stemsOf(text.replace(/[\p{L}\p{N}]+/gu, (word) => (ofGroup.includes(stemOf(word.toLowerCase())) ? '' : word)));
    return {
      name: own(name),
      summary: own(summary),
      description: own(rest.join(' ').replace(/`[a-z]+(_[a-z]+)+`/g, '')),
      details: [...new Set(own(details))],
    };
  });
}
