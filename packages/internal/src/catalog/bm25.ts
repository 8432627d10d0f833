const SATURATION = 1.2;
const LENGTH_EFFECT = 0.5;
const FIELD_WEIGHTS = { name: 3, summary: 2, description: 1, details: 0.5 };

export const FIELDS = ['name', 'summary', 'description', 'details'] as const;
/** A document, as the stems of each field. */
export type Fields = Record<(typeof FIELDS)[number], string[]>;

/** By stem, then by the position of a document. */
export type Scores = Map<string, Map<number, number>>;

/** The stems that one word of a query may stand for, with what each counts for. */
export type Reading = ReadonlyMap<string, number>;

/** BM25F: a stem's weighted counts are summed over the fields before they saturate. */
export function bm25(documents: readonly Fields[]): Scores {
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
export function totalsOf(readings: readonly Reading[], scores: Scores): Map<number, number> {
  const totals = new Map<number, number>();
  for (const reading of readings) {
    const best = new Map<number, number>();
    for (const [stem, weight] of reading)
      for (const [at, score] of scores.get(stem) ?? []) best.set(at, Math.max(best.get(at) ?? 0, weight * score));
    for (const [at, score] of best) totals.set(at, (totals.get(at) ?? 0) + score);
  }
  return totals;
}
