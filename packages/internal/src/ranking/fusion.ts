/** Higher is better. FTS5's `bm25()` is negative, so negate it. */
export interface Scored<Id> {
  id: Id;
  score: number;
}

export interface WeightedRanking<Id> {
  /** Give several times more hits than are wanted in the end. */
  hits: readonly Scored<Id>[];
  weight: number;
  /** The score that counts as nothing. Default: the lowest among the hits, which suits cosines. Give 0 for BM25. */
  floor?: number;
}

/**
 * Merges rankings whose scores aren't comparable, best first, with scores from 0 to 1. Each is scaled between its floor
 * and its best hit. Unlike fusion by rank, this keeps how far a clear winner is ahead.
 */
export function fuseRankings<Id>(rankings: readonly WeightedRanking<Id>[]): Scored<Id>[] {
  const used = rankings.filter(({ hits, weight }) => hits.length > 0 && weight > 0);
  const totalWeight = used.reduce((sum, { weight }) => sum + weight, 0);
  const fused = new Map<Id, number>();
  for (const { hits, weight, floor } of used) {
    const best = hits.reduce((most, { score }) => Math.max(most, score), -Infinity);
    const worst = floor ?? hits.reduce((least, { score }) => Math.min(least, score), Infinity);
    for (const { id, score } of hits) {
      const scaled = best > worst ? Math.max(0, score - worst) / (best - worst) : 1;
      fused.set(id, (fused.get(id) ?? 0) + (scaled * weight) / totalWeight);
    }
  }
  return [...fused].map(([id, score]) => ({ id, score })).sort((a, b) => b.score - a.score);
}
