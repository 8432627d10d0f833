import { createContext, Script } from 'node:vm';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';

const MATCH_TIMEOUT_MS = 2000;

/** Compiles a model's regular expression into a function that gives the positions of the texts that match. */
export function patternSearch(source: string): (texts: readonly string[]) => number[] {
  // Only a script's timeout can interrupt a pattern that backtracks without end.
  const search = new Script('texts.flatMap((text, at) => (pattern.test(text) ? [at] : []))');
  const scope = createContext({ pattern: compile(source), texts: [] });
  return (texts) => {
    scope.texts = texts;
    try {
      return search.runInContext(scope, { timeout: MATCH_TIMEOUT_MS });
    } catch (cause) {
      throw new TernoError('timeout', 'The pattern takes too long to match. Use a simpler one.', { cause });
    }
  };
}

function compile(pattern: string): RegExp {
  try {
    // Models often write the flag as other languages do.
    return pattern.startsWith('(?i)') ? new RegExp(pattern.slice(4), 'im') : new RegExp(pattern, 'm');
  } catch (cause) {
    throw new TernoError('invalid_input', `${messageOf(cause)}. Correct the pattern.`, { cause });
  }
}
