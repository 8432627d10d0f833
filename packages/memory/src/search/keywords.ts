import { isStopWord, queryTerms } from '@terno/internal/ranking-terms';
import type { Catalog } from './catalog.js';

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
export function matchKeywords(catalog: Catalog, query: string): Map<number, KeywordMatch> {
  const matches = new Map<number, KeywordMatch>();
  const total = catalog.byId.size;
  let queryWeight = 0;
  for (const term of queryTerms(query)) {
    const postings = catalog.database.postings(term);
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
