import type { Catalog } from '../engines/dialect.js';
import type { SyntaxRules } from '../engines/syntax-rules.js';
import type { Token } from './tokens.js';
import { fold, isName, keyword } from './tree.js';

/** A procedure with no arguments needs no brackets. */
const CALL =
  /(?<![\p{L}\p{N}_$])(?:([\p{L}\p{N}_$]+)\s*\(|call\s+(?:[^\s.;]+\.)?`?([\p{L}\p{N}_$]+))|["`]([^"`]+)["`]\s*\(/giu;

/** Every word and quoted name in text that may not be SQL: those in its strings too. */
export function namesInText(text: string): Token[] {
  const words = text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
  const quoted = [...text.matchAll(/["`[]([^"`\]]+)["`\]]/g)].map((match) => match[1] ?? '');
  return [...words, ...quoted].map((name) => ({ kind: 'name', raw: name, text: name, spaced: true }));
}

/** Finds the code that SQL runs and doesn't show. */
export class CalledCode {
  readonly #bodies = new Map<string, string>();
  readonly #unsafe: Set<string>;

  constructor(
    { functions = [], unsafeFunctions }: Catalog,
    private readonly syntax: SyntaxRules,
  ) {
    this.#unsafe = new Set(unsafeFunctions.map(fold));
    for (const { name, body } of functions)
      this.#bodies.set(fold(name), `${this.#bodies.get(fold(name)) ?? ''};\n${body}`);
  }

  /** Whether a function may read more than its arguments. A quoted one may be kept from the catalog. */
  isOpaque({ text, raw }: Token): boolean {
    return this.#unsafe.has(fold(text)) || this.syntax.unsafeFunctions.test(fold(text)) || raw !== text;
  }

  callsIn(tokens: readonly Token[]): Token[] {
    return tokens.filter((token, at) => isName(token) && keyword(tokens[at + 1]) === '(' && this.isOpaque(token));
  }

  /** The bodies of the functions that it calls, at any depth, and the text that it gives one of the engine's to run. */
  behind(tokens: readonly Token[]): string {
    const calls = this.callsIn(tokens).map(({ text }) => fold(text));
    const runsText = calls.some((name) => !this.#bodies.has(name));
    const texts = new Set([
      ...calls.flatMap((name) => this.#bodies.get(name) ?? []),
      ...tokens.flatMap(({ kind, text }) => (runsText && kind === 'string' ? text : [])),
    ]);
    for (const text of texts) {
      for (const [, bare, procedure, quoted] of text.matchAll(CALL)) {
        const body = this.#bodies.get(fold(bare ?? procedure ?? quoted ?? ''));
        if (body) texts.add(body);
      }
    }
    return [...texts].join(';\n');
  }
}
