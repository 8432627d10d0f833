import { isStopWord, termsOf } from '@terno/internal/ranking/terms';

/** A text's telling words in order, with common English endings removed, for comparing two texts. */
export function wordsOf(text: string): string[] {
  return termsOf(text)
    .filter((term) => !isStopWord(term))
    .map((term) => term.replace(/(?<=[a-z]{3})(?:ing|ed|es|e|s)$/, ''));
}

/** The share of `words` that `other` has: 0 when there are none. */
export function shareIn(words: Iterable<string>, other: ReadonlySet<string>): number {
  const distinct = [...new Set(words)];
  return distinct.filter((word) => other.has(word)).length / (distinct.length || 1);
}
