import { isStopWord, queryTerms } from '@terno/internal/ranking/terms';
import type { Indexed } from './catalog.js';

const COMMON_TERM_ROWS = 100;
const MAX_CACHED_ROWS = 300_000;

type Postings = [id: number, score: number][];

export interface KeywordMatch {
  id: number;
  /** BM25. */
  score: number;
  /** The share of the query that the memory has, with rare words counting for more. */
  coverage: number;
}

/**
 * FTS5 gives no weight to a word that half the rows have, which in a store of two memories is every word.
 * So each term is looked up alone, and FTS5's weight is exchanged for one that stays positive.
 */
export class KeywordSearch {
  readonly #catalog: Indexed;
  readonly #cache = new Map<string, Postings>();
  #cachedRows = 0;
  #revision = -1;

  constructor(catalog: Indexed) {
    this.#catalog = catalog;
  }

  match(query: string): Map<number, KeywordMatch> {
    const matches = new Map<number, KeywordMatch>();
    const total = this.#catalog.byId.size;
    let queryWeight = 0;
    for (const term of queryTerms(query)) {
      const postings = this.#postings(term);
      const odds = (Math.max(0, total - postings.length) + 0.5) / (postings.length + 0.5);
      const exchange = Math.log(1 + odds) / (odds > 1 ? Math.log(odds) : 1e-6);
      const weight = isStopWord(term) ? 0 : Math.log(1 + (total + 4) / Math.max(1, postings.length));
      queryWeight += weight;
      for (const [id, score] of postings) {
        const match = matches.get(id);
        if (match) {
          match.score += score * exchange;
          match.coverage += weight;
        } else {
          matches.set(id, { id, score: score * exchange, coverage: weight });
        }
      }
    }
    for (const match of matches.values()) match.coverage /= queryWeight || 1;
    return matches;
  }

  /** Common terms are the slow ones to look up, and the ones that come again. */
  #postings(term: string): Postings {
    if (this.#revision !== this.#catalog.revision || this.#cachedRows > MAX_CACHED_ROWS) {
      this.#revision = this.#catalog.revision;
      this.#cachedRows = 0;
      this.#cache.clear();
    }
    const cached = this.#cache.get(term);
    if (cached) return cached;
    const postings = this.#catalog.database.postings(term);
    if (postings.length >= COMMON_TERM_ROWS) {
      this.#cache.set(term, postings);
      this.#cachedRows += postings.length;
    }
    return postings;
  }
}
