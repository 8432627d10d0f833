import { hashOf } from '../store/format.js';
import { wordsIn } from '../verify/scramble.js';

const MAX_WORDS = 40;
/** A name, say, is often two words. */
const WORDS_IN_A_VALUE = 2;

/** The words of a request, as hashes too short to give them away. */
export function wordingOf(request: string): string[] {
  return [...wordsIn(request)]
    .filter((word) => /^\p{L}{3}/u.test(word))
    .slice(0, MAX_WORDS)
    .map((word) => hashOf(word).slice(0, 3));
}

/** The wording of a request without the values that were given in it. */
export function wordingAround(request: string, values: readonly unknown[]): string[] {
  const given = wordingOf(JSON.stringify(values));
  return wordingOf(request).filter((word) => !given.includes(word));
}

/** Whether a request has most of an earlier wording, and beside it only what could be the values of `inputs` inputs. */
export function isWordedLike(request: string, earlier: readonly string[], inputs: number): boolean {
  const words = wordingOf(request);
  const shared = words.filter((word) => earlier.includes(word)).length;
  return shared > earlier.length / 2 && words.length - shared <= inputs * WORDS_IN_A_VALUE;
}
