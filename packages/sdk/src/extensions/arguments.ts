const WORD = /"([^"]*)"(?!\S)|'([^']*)'(?!\S)|“([^”]*)”(?!\S)|\S+/g;
const PLACEHOLDER = /\\?\$(?:ARGUMENTS\[(\d+)\]|(\d)(?![\d]|[.,]\d)|\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))/g;

/** What the user typed after a command's name, and where it goes in the command's text. */
export class Arguments {
  readonly #words: string[];
  readonly #variables: Map<string, string>;
  /** The number of the first word. Files that have `$1` and no `$0` count from 1. */
  readonly #base: number;
  readonly #names: readonly string[];
  readonly #placed = new Set<number>();

  constructor(
    private readonly typed: string,
    body: string,
    names: readonly string[],
    variables: Record<string, string>,
  ) {
    this.#words = [...typed.matchAll(WORD)].map(
      ([word, ...quoted]) => quoted.slice(0, 3).find((each) => each !== undefined) ?? word,
    );
    this.#names = names;
    this.#variables = new Map(Object.entries(variables));
    this.#base = /(?<!\\)\$(0(?![.,]?\d)|ARGUMENTS\[)/.test(body) ? 0 : 1;
  }

  /** A placeholder with no value stays as it is typed, and so does one after a backslash. */
  fill(text: string, spell = (value: string, _at: number): string => value): string {
    return text.replace(PLACEHOLDER, (match, index, digit, braced, bare, at: number) => {
      const name: string | undefined = braced ?? bare;
      const isOurs = name === undefined || name === 'ARGUMENTS' || this.#names.includes(name);
      if (match.startsWith('\\')) return isOurs ? match.slice(1) : match;
      const value = name === undefined ? this.#word(index ? Number(index) : digit - this.#base) : this.#named(name);
      return value === undefined ? match : spell(value, at);
    });
  }

  /** The same for a shell command. Values go in as variables, so that they stay text. */
  fillCommand(command: string): { script: string; env: Record<string, string> } {
    const env: Record<string, string> = {};
    const singleQuoted = [...command.matchAll(/\\.|"(?:\\.|[^"\\])*"|'[^']*'/gs)].filter(([text]) => text[0] === "'");
    const script = this.fill(command, (value, at) => {
      const name = `TERNO_ARGUMENT_${Object.keys(env).length}`;
      env[name] = value;
      const isQuoted = singleQuoted.some(({ 0: text, index }) => index < at && at < index + text.length);
      return isQuoted ? `'"$${name}"'` : `\${${name}}`;
    });
    return { script, env };
  }

  /** What to add after the text, so that nothing typed is lost. */
  get rest(): string {
    return this.#words.every((_, index) => this.#placed.has(index)) ? '' : `\n\nARGUMENTS: ${this.typed}`;
  }

  #word(index: number): string | undefined {
    this.#placed.add(index);
    return this.#words[index];
  }

  #named(name: string): string | undefined {
    if (this.#names.includes(name)) return this.#word(this.#names.indexOf(name)) ?? '';
    if (name !== 'ARGUMENTS') return this.#variables.get(name);
    for (const index of this.#words.keys()) this.#placed.add(index);
    return this.typed;
  }
}
