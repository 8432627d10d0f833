import { isStopWord } from '@terno/internal/ranking/terms';
import type { StoredValue } from '../crawl/profile.js';
import { foldText, similarity } from '../names.js';

export interface ValueHit extends StoredValue {
  /** 1 when the text holds the value as it is stored, case and accents aside. */
  similarity: number;
}

const MAX_WORDS = 40;
const MAX_HITS = 20;

/** The stored values that a question names, perhaps misspelt. `like` gives those that share trigrams with a phrase. */
export function findValues(question: string, like: (phrase: string) => StoredValue[]): ValueHit[] {
  const words = foldText(question.slice(0, 2000)).split(' ').slice(0, MAX_WORDS);
  const telling = words.filter((word) => word.length > 1 && !isStopWord(word));
  const phrases = new Set([
    ...telling,
    ...telling.slice(1).map((word, at) => `${telling[at]} ${word}`),
    telling.join(' '),
  ]);
  const hits = new Map<string, ValueHit>();
  for (const stored of [...phrases].flatMap((phrase) => like(phrase.slice(0, 80)))) {
    const value = foldText(stored.value);
    const score = isStopWord(value) ? 0 : bestMatch(value, words);
    if (score >= 0.74) hits.set(JSON.stringify(stored), { ...stored, similarity: Math.round(score * 100) / 100 });
  }
  return [...hits.values()]
    .sort((a, b) => b.similarity - a.similarity || b.value.length - a.value.length)
    .slice(0, MAX_HITS);
}

function bestMatch(value: string, words: readonly string[]): number {
  // Scripts without spaces have no words to line up.
  if (/[^\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d ]/u.test(value) && words.join(' ').includes(value)) return 1;
  const length = value.split(' ').length;
  const letters = (text: string): string => [...text].sort().join('');
  let best = 0;
  for (let size = Math.max(1, length - 1); size <= length + 1; size++) {
    for (let start = 0; start + size <= words.length; start++) {
      const phrase = words.slice(start, start + size).join(' ');
      if (phrase === value) return 1;
      if (value.length < 5) continue;
      const score = similarity(phrase, value);
      // Two swapped letters are one slip, not two.
      const swapped = phrase.length === value.length && letters(phrase) === letters(value);
      best = Math.max(best, swapped ? (1 + score) / 2 - 0.05 : score);
    }
  }
  return best;
}
