import { stem as stemOf } from 'porter2';
import { isStopWord, termsOf } from '../ranking-terms.js';
import { ABBREVIATIONS, ACTION_IN_NAME, ACTION_OF_REQUEST, type Action, RELATED_STEMS, REWRITES } from './words.js';

/** Something that a model may ask for by what it does, such as a tool or a skill. */
export interface CatalogEntry {
  name: string;
  /** The service or collection that it belongs to. */
  group?: string;
  description: string;
  /** Further text, such as the parameters. */
  details?: string;
}

const SATURATION = 1.2;
const LENGTH_EFFECT = 0.5;
const FIELD_WEIGHTS = { name: 3, summary: 2, description: 1, details: 0.5 };
/** What a word of the query counts for when it is only related, or is a common verb. */
const RELATED_WEIGHT = 0.8;
const VERB_WEIGHT = 0.7;
const TOPIC_WEIGHT = 0.45;
/** For a query that has all the words of the name, that names the group, or that wants the same kind of action. */
const NAME_BONUS = 3;
const GROUP_BONUS = 12;
const ACTION_BONUS = 1.5;
/** For a deletion that was not asked for, a change in answer to a question, or the reverse. */
const UNASKED_PENALTY = 1;
/** Added to the length of a name, so that to match one of a single word says less. */
const NAME_PADDING = 0.5;
const MAX_QUERY_LENGTH = 2000;
const COURTESY = /^\W*((please|(can|could|would|will) you|i( would like| want| need|'d like) to|let's|help me)\W+)*/i;

const FIELDS = ['name', 'summary', 'description', 'details'] as const;
type Fields = Record<(typeof FIELDS)[number], string[]>;

/** By stem, then by the position of a document. */
type Scores = Map<string, Map<number, number>>;

/** Ranks entries by BM25 over weighted fields, knowing the verbs and the other words that people use for things. */
export class CatalogSearch<Entry extends CatalogEntry> {
  readonly #entries: { entry: Entry; name: string[]; group: number; action: Action | undefined }[];
  readonly #groups: string[][];
  readonly #scores: Scores;
  /** Each group as one document: a word that only one service uses speaks for all its entries. */
  readonly #topics: Scores;

  constructor(entries: readonly Entry[]) {
    const groups = [...new Set(entries.map(({ group = '' }) => group))];
    this.#groups = groups.map(stemsOf);
    const documents = entries.map(fieldsOf);
    const topics = groups.map((): Fields => ({ name: [], summary: [], description: [], details: [] }));
    this.#entries = entries.map((entry, at) => {
      const document = documents[at] as Fields;
      const group = groups.indexOf(entry.group ?? '');
      for (const field of FIELDS) topics[group]?.[field].push(...new Set(document[field]));
      // As in `post_search` and `get_post`, a word that reads outweighs the others.
      const actions = document.name.map((stem) => ACTION_IN_NAME.get(stem));
      const action = actions.includes('read') && actions[0] !== 'delete' ? 'read' : actions.find(Boolean);
      return { entry, name: [...new Set(document.name)], group, action };
    });
    this.#scores = bm25(documents);
    this.#topics = bm25(topics);
  }

  /** Best first, without entries that have nothing to do with the query. `bonuses` go by the entries' positions. */
  search(query: string, bonuses: readonly number[] = []): Entry[] {
    const words = this.#wordsOf(query.slice(0, MAX_QUERY_LENGTH).replace(COURTESY, ''));
    const verb = stemOf(words[0] ?? '');
    const action = ACTION_OF_REQUEST.get(verb);
    const readings = [...new Set(words)].map((word) => {
      const stem = stemOf(word);
      const weight = ACTION_IN_NAME.has(stem) || (action && stem === verb) ? VERB_WEIGHT : 1;
      const others = (RELATED_STEMS.get(stem) ?? []).map((other) => [other, weight * RELATED_WEIGHT] as const);
      return new Map([...others, ...(isStopWord(word) ? [] : [[stem, weight] as const])]);
    });
    const share = (stems: readonly string[], pad = 0): number =>
      stems.reduce((sum, stem) => sum + Math.max(0, ...readings.map((each) => each.get(stem) ?? 0)), 0) /
      Math.max(1, stems.length + pad);

    const matches = totalsOf(readings, this.#scores);
    const topics = totalsOf(readings, this.#topics);
    const named = this.#groups.map((stems) => share(stems) * this.#distinctness(stems));
    return this.#entries
      .flatMap(({ entry, name, group, action: own }, at) => {
        const bonus = bonuses[at] ?? 0;
        const onTopic = named[group] || (this.#groups.length > 1 && topics.has(group));
        if (!matches.has(at) && !onTopic && bonus <= 0) return [];
        const context = GROUP_BONUS * (named[group] ?? 0) + TOPIC_WEIGHT * (topics.get(group) ?? 0);
        return [
          {
            entry,
            score:
              (matches.get(at) ?? 0) + NAME_BONUS * share(name, NAME_PADDING) + context + fitOf(own, action) + bonus,
          },
        ];
      })
      .sort((a, b) => b.score - a.score)
      .map(({ entry }) => entry);
  }

  /** `GitHub` stays whole where the catalog has it so, and `roll back` is also `rollback`. */
  #wordsOf(query: string): string[] {
    const known = (word: string): boolean =>
      this.#scores.has(stemOf(word)) || this.#groups.some((stems) => stems.includes(stemOf(word)));
    const plain = REWRITES.reduce((text, [pattern, kind]) => text.replace(pattern, kind), query);
    const words = plain.split(/[^\p{L}\p{N}\p{M}]+/u).flatMap((token) => {
      const lower = token.toLowerCase();
      const long = ABBREVIATIONS.get(lower) ?? ABBREVIATIONS.get(lower.replace(/s$/, ''));
      if (long) return long.split(' ');
      return /^\d+$/.test(token) ? [] : known(lower) ? [lower] : termsOf(token);
    });
    const joined = words.slice(1).map((word, at) => words[at] + word);
    return [...words, ...joined.filter(known)];
  }

  /** To say "GitHub" names a group. To say "files" hardly does, if other groups speak of files too. */
  #distinctness(stems: readonly string[]): number {
    return 1 / (1 + Math.min(...stems.map((stem) => this.#topics.get(stem)?.size ?? 0)) / 3);
  }
}

function fitOf(done: Action | undefined, wanted: Action | undefined): number {
  if (!done) return 0;
  if (done === wanted) return ACTION_BONUS;
  return done === 'delete' || wanted === 'read' || (wanted && done === 'read') ? -UNASKED_PENALTY : 0;
}

function stemsOf(text: string): string[] {
  return termsOf(text).flatMap((term) => (isStopWord(term) ? [] : [stemOf(term)]));
}

/** The group's name is left out, so that it counts once, and the same for each entry. */
function fieldsOf({ name, group = '', description, details = '' }: CatalogEntry): Fields {
  const [summary = ''] = description.trim().split(/\n|(?<=[.!?])\s/, 1);
  const ofGroup = stemsOf(group);
  const isOwn = (word: string): boolean => !ofGroup.includes(stemOf(word.toLowerCase()));
  const own = (text: string): string[] => stemsOf(text.replace(/[\p{L}\p{N}]+/gu, (word) => (isOwn(word) ? word : '')));
  return {
    name: own(name),
    summary: own(summary),
    description: own(description.trim().slice(summary.length)),
    details: [...new Set(own(details))],
  };
}

function bm25(documents: readonly Fields[]): Scores {
  const scores: Scores = new Map();
  for (const field of FIELDS) {
    const average = documents.reduce((sum, document) => sum + document[field].length, 0) / documents.length;
    for (const [at, document] of documents.entries()) {
      const weight = FIELD_WEIGHTS[field] / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * document[field].length) / average);
      for (const stem of document[field]) {
        const counts = scores.get(stem) ?? new Map<number, number>();
        scores.set(stem, counts.set(at, (counts.get(at) ?? 0) + weight));
      }
    }
  }
  for (const counts of scores.values()) {
    const rarity = Math.log(1 + (documents.length - counts.size + 0.5) / (counts.size + 0.5));
    for (const [at, count] of counts) counts.set(at, (rarity * count) / (count + SATURATION));
  }
  return scores;
}

/** Each word counts once for a document, by its best reading. */
function totalsOf(readings: readonly Map<string, number>[], scores: Scores): Map<number, number> {
  const totals = new Map<number, number>();
  for (const reading of readings) {
    const best = new Map<number, number>();
    for (const [stem, weight] of reading)
      for (const [at, score] of scores.get(stem) ?? []) best.set(at, Math.max(best.get(at) ?? 0, weight * score));
    for (const [at, score] of best) totals.set(at, (totals.get(at) ?? 0) + score);
  }
  return totals;
}
