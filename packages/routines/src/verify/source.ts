import { holds, wordsIn } from './scramble.js';

const STRING_OR_COMMENT =
  /('(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\]|\\[\s\S])*`)|(?<=^|[\s;{}(),])(?:\/\/.*|\/\*[\s\S]*?\*\/)/g;

/** What a routine's code spells out. What it doesn't spell out can't be frozen in, and isn't fixed. */
export class Source {
  readonly words: Set<string>;
  readonly #text: string;

  constructor(code: string) {
    const bare = code.replace(STRING_OR_COMMENT, (_, string?: string) => string ?? ' ');
    const cooked = bare.replace(/\\([\s\S])/g, (_, char: string) => ({ n: '\n', t: '\t', r: '\r' })[char] ?? char);
    this.#text = `${bare}\n${cooked}`;
    this.words = wordsIn(this.#text);
  }

  holds(value: string): boolean {
    return holds(this.#text, value);
  }

  /** Whether the text is a whole string in the code. */
  quotes(text: string): boolean {
    return ["'", '"', '`'].some((mark) => this.#text.includes(mark + text + mark));
  }

  /** Whether each word and number of the text is in the code. */
  spells(text: string): boolean {
    return [...wordsIn(text)].every((word) => this.words.has(word));
  }

  /** Whether the code has this text just before a value is put in. */
  hasBeforeValue(text: string): boolean {
    return ['${', "' +", '" +', "'+", '"+'].some((mark) => this.#text.includes(text + mark));
  }

  hasAfterValue(text: string): boolean {
    return ['}', "+ '", '+ "', "+'", '+"'].some((mark) => this.#text.includes(mark + text));
  }
}
