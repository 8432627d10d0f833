import { shellQuote } from '@terno/internal/text';

/** Stands, in a word, for a part that is only known when the command runs: a variable, a substitution, a glob. */
export const UNKNOWN = '\u0001';

export function programOf(word: string): string {
  return word.slice(word.lastIndexOf('/') + 1);
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]]/g, '\\$&');
}

export function isAssignment(word: string): boolean {
  return /^[A-Za-z_]\w*(\[.*\])?\+?=/s.test(word);
}

/** Words as a person would type them, and as a rule takes them. */
export function spell(words: readonly string[]): string {
  const quoted = words.map((word) => {
    const shown = word.replaceAll(UNKNOWN, '…');
    return /^[\w@%+=:,./~…-]+$/.test(shown) ? shown : shellQuote(shown);
  });
  return quoted.join(' ');
}
