import { MAX_RULE_LENGTH } from './rules/rule.js';
import type { Invocation } from './shell/analyse.js';
import { programOf, spell, UNKNOWN } from './shell/words.js';

/** Programs whose second word says what they do, and those second words that don't. */
const HAS_SUBCOMMANDS = /^(git|npm|pnpm|yarn|bun|cargo|go|make|mvn|gradle|dotnet|uv|poetry|pip3?)$/;
const OPEN_ENDED = /^(run|run-script|exec|dlx|x|config|tool|submodule|bisect|rebase|workspaces?)$/;
/** With any arguments, these neither change a file nor show its content. */
const INNOCUOUS = /^(ls|echo|pwd|which)$/;
/** Test runners, checkers and formatters, which a user means to allow whichever files they are given. */
const CHECKERS =
  /^(pytest|unittest|tox|mypy|ruff|black|flake8|vitest|jest|mocha|tsc|eslint|prettier|biome|rspec|rubocop|phpunit|ctest)$/;
/** These run another command in the project's environment. */
const RUNNERS = /^(npx|uvx|bunx|(uv|poetry|pipenv|pdm|hatch) run|(pnpm|npm|yarn|bundle) exec|python[\d.]* -m)$/;
const INTERPRETERS = /^(python[\d.]*|node|tsx|deno|ruby|perl|php|(ba|da|z)?sh|Rscript)$/;
const SCRIPT = /^[\w./-]+\.(py|[cm]?[jt]s|rb|pl|php|sh|R)$/;

/**
 * The pattern to offer for a command: any arguments where its first words bound what they can do, and otherwise just
 * these. There is none where the words don't say what runs, as when a program reads its code from the input.
 */
export function commandPattern({ words, inner }: Invocation, hasInput: boolean): string | undefined {
  const length = boundingLength(words);
  if (length > 0 && !words.slice(0, length).join().includes(UNKNOWN)) return `${spell(words.slice(0, length))} *`;
  const readsCode = words.some(
    (word, at) => INTERPRETERS.test(programOf(word)) && words.slice(at + 1).every((each) => /^(-|\/dev\/)/.test(each)),
  );
  if (hasInput || (readsCode && words.at(-1) !== '--version') || (inner && words.length === 1)) return undefined;
  const exact = spell(words);
  return words.every((word) => !/\p{Cc}|\w\(/u.test(word)) && exact.length < MAX_RULE_LENGTH - 20 ? exact : undefined;
}

/** How many of the first words say what the command does; 0 if no few do. */
function boundingLength(words: readonly string[]): number {
  const [program = '', second = '', third = ''] = words;
  const name = programOf(program);
  const isName = (word: string): boolean => /^[a-z][\w:-]*$/.test(word);
  if (INNOCUOUS.test(program) || CHECKERS.test(name)) return 1;
  const runner = [1, 2].find((length) => RUNNERS.test([name, second].slice(0, length).join(' ')));
  if (runner) {
    const rest = boundingLength(words.slice(runner));
    return rest && runner + rest;
  }
  if (INTERPRETERS.test(name)) return SCRIPT.test(second) || (name === 'node' && second === '--test') ? 2 : 0;
  if (!HAS_SUBCOMMANDS.test(program) || !isName(second)) return 0;
  if (!OPEN_ENDED.test(second)) return 2;
  return /npm$|^yarn$/.test(program) && second === 'run' && isName(third) ? 3 : 0;
}
