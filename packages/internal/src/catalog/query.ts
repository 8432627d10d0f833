import { stem as stemOf } from 'porter2';
import { isStopWord, termsOf } from '../ranking/terms.js';
import type { Reading } from './bm25.js';
import { ABBREVIATIONS, ACTION_IN_NAME, ACTION_OF_REQUEST, type Action, RELATED_STEMS, REWRITES } from './words.js';

/** What a word counts for when it is only related, is a common verb, or is the user's own name for something. */
const RELATED_WEIGHT = 0.8;
const VERB_WEIGHT = 0.7;
const VALUE_WEIGHT = 0.3;
const MAX_QUERY_LENGTH = 2000;
const COURTESY = /^\W*((please|(can|could|would|will) you|i( would like| want| need|'d like) to|let's|help me)\W+)*/i;
const GIVEN_TEXT = /"[^"]*"|(?<=\b(?:called|named|titled|saying) ).*/g;
const PROPER_NOUN = /(?<=[a-z,] )[A-Z][a-z]+\b/g;

/** What the reader of a query must know of the catalog. Each takes a stem. */
export interface Vocabulary {
  has(stem: string): boolean;
  isGroup(stem: string): boolean;
  isProperNoun(stem: string): boolean;
}

export interface Query {
  readings: Reading[];
  /** `change` is an order whose verb we don't know. Reading has few verbs, and we know most. */
  action: Action | 'change' | undefined;
  /** Whether it points at one thing, as "that issue" and "issue 12" do. */
  pointsAtOne: boolean;
}

/** Reads a request as a user puts it, or a few keywords. */
export function parseQuery(given: string, vocabulary: Vocabulary): Query {
  const text = given.slice(0, MAX_QUERY_LENGTH).replace(COURTESY, '');
  const words = wordsOf(text, vocabulary);
  const stems = words.map((word) => stemOf(word));
  const verb = stems.find((stem, at) => !vocabulary.isGroup(stem) && !(words[at] === 'in' && at === 0)) ?? '';
  const action = ACTION_OF_REQUEST.get(verb) ?? impliedAction(text, stems);
  const values = new Set([
    ...termsOf(text.match(GIVEN_TEXT)?.join(' ') ?? '').map((word) => stemOf(word)),
    ...properNounsIn(text).filter((stem) => !vocabulary.isProperNoun(stem)),
  ]);
  const readings = [...new Set(words)].map((word) => {
    const stem = stemOf(word);
    const isVerb = ACTION_IN_NAME.has(stem) || (stem === verb && ACTION_OF_REQUEST.has(stem));
    const weight = values.has(stem) && !vocabulary.isGroup(stem) ? VALUE_WEIGHT : isVerb ? VERB_WEIGHT : 1;
    const others = (RELATED_STEMS.get(stem) ?? []).map((other) => [other, weight * RELATED_WEIGHT] as const);
    return new Map([...others, ...(isStopWord(word) ? [] : [[stem, weight] as const])]);
  });
  const hasPlural = words.some((word) => !isStopWord(word) && /[^su]s$/.test(word));
  return { readings, action, pointsAtOne: !hasPlural && /\d|\b(this|that)\b/.test(text) };
}

/** The stems of the words that have a capital inside a sentence. */
export function properNounsIn(text: string): string[] {
  return (text.match(PROPER_NOUN) ?? []).map((word) => stemOf(word.toLowerCase()));
}

/** For a query that doesn't begin with a known verb. Keywords may have theirs anywhere, or none. */
function impliedAction(text: string, stems: readonly string[]): Query['action'] {
  if (text.includes('?')) return 'read';
  if (/\b(the|an?|my|our|this|that|it)\b/i.test(text)) return 'change';
  return stems.map((stem) => ACTION_IN_NAME.get(stem)).find(Boolean);
}

/** `GitHub` stays whole where the catalog has it so, and `roll back` is also `rollback`. */
function wordsOf(text: string, vocabulary: Vocabulary): string[] {
  const known = (word: string): boolean => vocabulary.has(stemOf(word)) || vocabulary.isGroup(stemOf(word));
  const plain = REWRITES.reduce((rewritten, [pattern, kind]) => rewritten.replace(pattern, kind), text);
  const words = plain.split(/[^\p{L}\p{N}\p{M}]+/u).flatMap((token) => {
    const lower = token.toLowerCase();
    const long = ABBREVIATIONS.get(lower) ?? ABBREVIATIONS.get(lower.replace(/s$/, ''));
    if (long) return long.split(' ');
    return /^\d+$/.test(token) ? [] : known(lower) ? [lower] : termsOf(token);
  });
  const joined = words.slice(1).map((word, at) => words[at] + word);
  return [...words, ...joined.filter(known)];
}
