import { closest, distance } from 'fastest-levenshtein';

/** The known name that `typed` is likely a slip for, if there is one. A longer name may be further off. */
export function nearestName(typed: string, known: readonly string[]): string | undefined {
  const match = closest(typed, [...known]);
  return match && distance(typed, match) <= Math.max(2, match.length / 6) ? match : undefined;
}
