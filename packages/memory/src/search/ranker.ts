import { fuseRankings, type Scored } from '@terno/internal/ranking/fusion';
import { clipMiddle } from '@terno/internal/text';
import type { MemoryType } from '../memory-store.js';
import { shareIn, wordsOf } from '../words.js';
import type { Indexed } from './catalog.js';
import type { Entry } from './index-database.js';
import { type KeywordMatch, KeywordSearch } from './keywords.js';
import type { Meaning } from './meaning.js';

const CANDIDATES = 100;
const MEANING_WEIGHT = 0.4;
/** The cosine that common embedding models give to unrelated texts. */
const UNRELATED_COSINE = 0.125;
/** How far a match is lifted towards a better one that was learned one and two places away. */
const CONTEXT = [-2, -1, 1, 2].map((offset) => ({ offset, pull: 0.5 / Math.abs(offset) }));
const CONTEXT_WINDOW_MS = 10 * 60_000;

export interface Ranked {
  entry: Entry;
  score: number;
  relevance: number;
}

interface Timeline {
  revision: number;
  entries: Entry[];
  positions: Map<number, number>;
}

/** Orders a catalog's memories by keywords, by meaning when there is any, and by what was learned beside them. */
export class Ranker {
  readonly #catalog: Indexed;
  readonly #keywords: KeywordSearch;
  #timeline: Timeline | undefined;

  constructor(catalog: Indexed) {
    this.#catalog = catalog;
    this.#keywords = new KeywordSearch(catalog);
  }

  rank(query: string, meaning: Meaning | undefined, { k, type }: { k: number; type?: MemoryType }): Ranked[] {
    const { byId } = this.#catalog;
    const wanted = ({ id }: { id: number }): boolean => byId.has(id) && (!type || byId.get(id)?.type === type);
    const count = Math.max(CANDIDATES, k);
    const keywords = this.#keywords.match(query);
    const nearest = meaning?.vectors.nearest(meaning.query, type ? byId.size : count).filter(wanted) ?? [];
    const leaders = [...best([...keywords.values()].filter(wanted), count), ...nearest.slice(0, count)];
    const candidates = new Set(leaders.flatMap(({ id }) => [id, ...this.#contextOf(id).map((near) => near.id)]));
    const cosines = meaning?.vectors.score(meaning.query, candidates).filter(wanted) ?? [];
    const fused = fuseRankings([
      {
        hits: [...candidates].flatMap((id) => keywords.get(id) ?? []).filter(wanted),
        weight: 1 - MEANING_WEIGHT,
        floor: 0,
      },
      { hits: cosines.filter(({ score }) => score > 0), weight: MEANING_WEIGHT, floor: meaningFloor(nearest, count) },
    ]);
    const cosineOf = new Map(cosines.map(({ id, score }) => [id, score]));
    const queryWords = new Set(wordsOf(clipMiddle(query, 8000)));
    return best(this.#withContext(fused), k).map(({ id, score }) => {
      const entry = byId.get(id) as Entry;
      return { entry, score, relevance: relevanceOf(entry, queryWords, keywords.get(id), cosineOf.get(id)) };
    });
  }

  /** What is learned together tends to belong together. A match never passes the one that lifts it. */
  #withContext(hits: Scored<number>[]): Scored<number>[] {
    const scores = new Map(hits.map(({ id, score }) => [id, score]));
    return hits.map(({ id, score }) => {
      const lifts = this.#contextOf(id).map((near) => near.pull * ((scores.get(near.id) ?? 0) - score));
      return { id, score: score + Math.max(0, ...lifts) };
    });
  }

  #contextOf(id: number): { id: number; pull: number }[] {
    const { entries, positions } = this.#currentTimeline();
    const position = positions.get(id);
    const context: { id: number; pull: number }[] = [];
    if (position === undefined) return context;
    for (const { offset, pull } of CONTEXT) {
      const other = entries[position + offset];
      if (other && learnedTogether(entries[position] as Entry, other)) context.push({ id: other.id, pull });
    }
    return context;
  }

  #currentTimeline(): Timeline {
    const { revision, byId } = this.#catalog;
    if (this.#timeline?.revision === revision) return this.#timeline;
    const entries = [...byId.values()].filter(({ learnedAt }) => learnedAt !== null);
    entries.sort((a, b) => Number(a.learnedAt) - Number(b.learnedAt));
    this.#timeline = { revision, entries, positions: new Map(entries.map(({ id }, position) => [id, position])) };
    return this.#timeline;
  }
}

function learnedTogether(a: Entry, b: Entry): boolean {
  const apartMs = Math.abs(Number(a.learnedAt) - Number(b.learnedAt));
  return a.source === b.source && apartMs <= CONTEXT_WINDOW_MS;
}

/** In a small store even the last candidate may be a good one, so it can't stand for no match. */
function meaningFloor(nearest: Scored<number>[], count: number): number {
  return Math.max(0, nearest[count - 1]?.score ?? 0);
}

function best<Hit extends Scored<number>>(hits: Hit[], count: number): Hit[] {
  const scores = new Float64Array(hits.map(({ score }) => score));
  const bar = scores.sort().at(-count) ?? -Infinity;
  return hits
    .filter(({ score }) => score >= bar)
    .sort((a, b) => b.score - a.score || b.id - a.id)
    .slice(0, count);
}

/** The memory covers the query, or a long query covers the memory's subject, or the two mean the same. */
function relevanceOf(entry: Entry, queryWords: Set<string>, match: KeywordMatch | undefined, cosine = 0): number {
  const subject = match ? shareIn(wordsOf(`${entry.name} ${entry.description}`), queryWords) : 0;
  return Math.min(1, Math.max(match?.coverage ?? 0, subject, (cosine - UNRELATED_COSINE) / (1 - UNRELATED_COSINE)));
}
