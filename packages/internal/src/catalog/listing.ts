import { CHARACTERS_PER_TOKEN } from '../model/tokens.js';

/** More than this, and models choose badly among them. */
export const MANY_ENTRIES = 30;
const WINDOW_SHARE = 0.1;
/** Below this, an index and a search would save next to nothing. */
const MIN_TOKENS = 2000;
const INDEX_SHARE = 0.04;
const MIN_INDEX_CHARACTERS = 500;
const MAX_INDEX_CHARACTERS = 6000;

/** Whether tools or skills should be found by search, rather than all be described in each request. */
export function isTooMuch({ count, tokens }: { count: number; tokens: number }, contextWindow: number): boolean {
  return count > MANY_ENTRIES || (count > 1 && tokens > Math.max(MIN_TOKENS, contextWindow * WINDOW_SHARE));
}

/** How long an index may be. It goes in steps, so that a slightly different window leaves the prompt as it is. */
export function indexCharacters(contextWindow: number): number {
  const steps = Math.floor((contextWindow * INDEX_SHARE * CHARACTERS_PER_TOKEN) / MIN_INDEX_CHARACTERS);
  return Math.min(MAX_INDEX_CHARACTERS, Math.max(1, steps) * MIN_INDEX_CHARACTERS);
}

/** For each group, its names or, if they don't fit its share of `characters`, the words that they use most. */
export function summariesOf(groups: readonly (readonly string[])[], characters: number): string[] {
  const summaries = groups.map((names) => names.join(', '));
  const shortestFirst = [...summaries.entries()].sort(([, a], [, b]) => a.length - b.length);
  let left = characters;
  for (const [rank, [at, whole]] of shortestFirst.entries()) {
    const share = left / (groups.length - rank);
    const summary = whole.length <= share ? whole : keywordsOf(groups[at] ?? [], share);
    summaries[at] = summary;
    left -= summary.length;
  }
  return summaries;
}

function keywordsOf(names: readonly string[], characters: number): string {
  const counts = new Map<string, number>();
  const words = names
    .join(' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s\d_.-]+/);
  for (const word of words) if (word.length > 2) counts.set(word, (counts.get(word) ?? 0) + 1);
  let text = 'names with the words';
  for (const [rank, [word]] of [...counts].sort(([, a], [, b]) => b - a).entries()) {
    if (rank > 0 && text.length + word.length >= characters) break;
    text += ` ${word}`;
  }
  return text;
}
