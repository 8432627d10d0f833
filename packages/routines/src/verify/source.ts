import { escapeRegExp } from '@terno/internal/text';
import { nodesIn, treeOf } from '../shadow/syntax-tree.js';
import { holds, wordsIn } from './scramble.js';

const STRING_OR_COMMENT =
  /('(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\]|\\[\s\S])*`)|(?<=^|[\s;{}(),])(?:\/\/.*|\/\*[\s\S]*?\*\/)/g;

const WORD_OR_KEY = /(['"`])([\p{L}\d][\p{L}\d_ .-]{0,40})\1|\b(\w+)(?=\s*:)/gu;

const SKIPS_FIRST =
  /(\)|[lL]ines|[rR]ows|records)\s*\.slice\(1\)|\.shift\(\)|\[\s*\w*\s*,\s*\.\.\.\w+\s*\]\s*=|\(let \w+ = 1;/;

/** What a routine's code spells out. What it doesn't spell out can't be frozen in, and isn't fixed. */
export class Source {
  readonly words: Set<string>;
  readonly skipsFirst: boolean;
  readonly #text: string;
  /** The words and numbers in its strings, its constants and its fields. */
  readonly #stated: Set<string>;

  constructor(readonly code: string) {
    const bare = code.replace(STRING_OR_COMMENT, (_, string?: string) => string ?? ' ');
    const cooked = bare.replace(/\\([\s\S])/g, (_, char: string) => ({ n: '\n', t: '\t', r: '\r' })[char] ?? char);
    this.#text = `${bare}\n${cooked}`;
    this.words = wordsIn(this.#text);
    this.skipsFirst = SKIPS_FIRST.test(bare);
    const stated = nodesIn(treeOf(code)).flatMap((node): unknown[] => {
      if (node.type === 'TemplateElement') return [node.value.cooked ?? node.value.raw];
      if (node.type === 'Literal') return typeof node.value === 'string' ? [node.value] : [];
      const isConstant = node.type === 'VariableDeclaration' && node.kind === 'const';
      const values = isConstant
        ? node.declarations.map(({ init }) => init)
        : node.type === 'Property'
          ? [node.value]
          : [];
      return values.map((value) => value?.type === 'Literal' && value.raw);
    });
    this.#stated = wordsIn(stated.filter(Boolean).join(' '));
  }

  holds(value: string): boolean {
    return holds(this.#text, value);
  }

  includes(text: string): boolean {
    return this.#text.includes(text);
  }

  /** Whether the text is a whole string in the code. */
  quotes(text: string): boolean {
    return ["'", '"', '`'].some((mark) => this.#text.includes(mark + text + mark));
  }

  /** Whether each word and number of the text is in the code. */
  spells(text: string): boolean {
    return [...wordsIn(text)].every((word) => this.words.has(word));
  }

  /** Whether the text may be the same in every run. The 0 of `count > 0` doesn't make a count of 0 a constant. */
  fixes(text: string): boolean {
    return /^\d+$/.test(text) ? this.#stated.has(text) : this.spells(text);
  }

  /** Its short strings and its objects' keys, among which are the choices that it lists. */
  choices(): string[] {
    return [...new Set([...this.#text.matchAll(WORD_OR_KEY)].map(([, , word, key]) => word ?? key ?? ''))];
  }

  /** The values at which a comparison of this input turns. */
  comparedWith(name: string): (string | number)[] {
    const comparison = String.raw`\b${escapeRegExp(name)}\s*(?:[=!]==?|[<>]=?|\.(?:startsWith|endsWith|includes)\()\s*`;
    const found = this.#text.matchAll(new RegExp(String.raw`${comparison}(?:(['"])(.*?)\1|(\d+(?:\.\d+)?))`, 'g'));
    const values = [...found].flatMap(([, , text, number]): (string | number)[] =>
      text === undefined ? [-1, 0, 1].map((step) => Number(number) + step) : [text],
    );
    return [...new Set(values)];
  }

  /** Whether the code has this text just before a value is put in. */
  hasBeforeValue(text: string): boolean {
    return ['${', "' +", '" +', "'+", '"+'].some((mark) => this.#text.includes(text + mark));
  }

  hasAfterValue(text: string): boolean {
    return ['}', "+ '", '+ "', "+'", '+"'].some((mark) => this.#text.includes(mark + text));
  }
}
