import { programOf, UNKNOWN } from '../shell/words.js';
import { matchesWildcard } from './wildcard.js';

/** An unquoted `*` in a pattern's word. */
const ANY = '\u0002';
const SEPARATOR = '\0';
/** Spellings of one option, in the programs that people write such rules for. */
const SYNONYMS = [
  ['-r', '-R', '--recursive'],
  ['-f', '--force'],
];

/** The words of a pattern, quoted as in a shell. Undefined for a lone `*`, which is the same as no pattern. */
export function parseCommandPattern(text: string, refuse: (problem: string) => never): string[] | undefined {
  const words: string[] = [];
  let word: string | undefined;
  // `git log:*` is how other agents spell `git log *`.
  const tokens = text.replace(/:\*$/, ' *').matchAll(/'([^']*)'|"([^"]*)"|\\(.)|(.)/gs);
  for (const [, single, double, escaped, plain] of tokens) {
    if (plain === '"' || plain === "'") refuse('a quote is not closed');
    if (plain && /[;&|<>()$`\n]/.test(plain)) {
      refuse(
        `a rule matches one command, so it can't hold ${JSON.stringify(plain)}. Write a rule for each command, or quote it`,
      );
    }
    // A rule that was pasted from a page may have a no-break space.
    if (!/\s/.test(plain ?? '')) word = (word ?? '') + (plain === '*' ? ANY : (single ?? double ?? escaped ?? plain));
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  if (word !== undefined) words.push(word);
  return words.length === 1 && words[0] === ANY ? undefined : words;
}

/** Whether the words are sure to fit, as written. A part that is only known at run time fits only `*`. */
export function fitsCommand(pattern: readonly string[], words: readonly string[]): boolean {
  const fits = (parts: readonly string[]): boolean => fitsWord(parts.join(SEPARATOR), words.join(SEPARATOR));
  return fits(pattern) || (pattern.at(-1) === ANY && fits(pattern.slice(0, -1)));
}

/** Whether a pattern says more than a program's name. */
export function namesArguments(pattern: readonly string[]): boolean {
  return pattern.slice(1).some((word) => !word.includes(ANY));
}

/**
 * Whether the words could be the command that a restricting pattern means: by any path to the program, with options in
 * any order or grouping, with more arguments, and with whatever a part that is only known at run time turns out to be.
 */
export function resemblesCommand(pattern: readonly string[], words: readonly string[]): boolean {
  const [wantedProgram = '', ...wanted] = pattern;
  const [program = '', ...given] = words;
  if (fitsCommand(pattern, words) || program.includes(UNKNOWN)) return true;
  // A pattern's words may lie within one quoted argument, as `*DROP TABLE*` does.
  if (pattern.length > 1 && fitsWord(pattern.join(' '), words.join(' '))) return true;
  if (!fitsWord(programOf(wantedProgram), programOf(program))) return false;
  const operands = wanted.filter((word) => !isOption(word));
  return wanted.filter(isOption).every((option) => hasOption(given, option)) && hasOperands(given, operands);
}

function fitsWord(pattern: string, word: string): boolean {
  return matchesWildcard(pattern.split(ANY), word);
}

function couldBe(pattern: string, word: string): boolean {
  if (!word.includes(UNKNOWN)) return fitsWord(pattern, word);
  const [known = ''] = word.split(UNKNOWN);
  const [literal = ''] = pattern.split(ANY);
  return literal.startsWith(known) || (pattern.includes(ANY) && known.startsWith(literal));
}

function isOption(word: string): boolean {
  return word.startsWith('-');
}

function hasOption(given: readonly string[], option: string): boolean {
  if (given.some((word) => couldBe(option, word) || word.startsWith(`${option}=`))) return true;
  const separate = (word: string): string[] =>
    /^-\w+$/.test(word) ? [...word.slice(1)].map((letter) => `-${letter}`) : [word];
  const present = given.filter(isOption).flatMap(separate);
  // A long option may be cut short.
  const has = (spelling: string): boolean =>
    present.some((word) => word === spelling || (word.length > 2 && spelling.startsWith(word)));
  return separate(option).every((each) => (SYNONYMS.find((group) => group.includes(each)) ?? [each]).some(has));
}

/** Whether the operands lead the arguments. A word after an option may be its value, and so may be passed over. */
function hasOperands(given: readonly string[], operands: readonly string[]): boolean {
  let reached = new Set([0]);
  const settle = (): void => {
    for (const count of reached) if (operands[count] === ANY) reached.add(count + 1);
  };
  settle();
  for (const [index, word] of given.entries()) {
    if (reached.has(operands.length)) return true;
    const skippable = isOption(word) || isOption(given[index - 1] ?? '');
    const next = new Set<number>();
    for (const count of reached) {
      const operand = operands[count] ?? '';
      if (skippable || operand === ANY) next.add(count);
      if (!couldBe(operand, word)) continue;
      // An expansion may yield several words.
      if (word.includes(UNKNOWN)) return true;
      next.add(count + 1);
    }
    reached = next;
    settle();
  }
  return reached.has(operands.length);
}
