/** The options of a program that neither write, nor run anything, nor name another file to read. */
export interface Options {
  /** Letters that stand alone, and may be grouped. */
  flags?: string;
  /** Letters that take a value, attached or as the next word. */
  valued?: string;
  /** Letters whose value, if any, is attached. */
  attached?: string;
  /** Long names, between spaces. One that ends in `=` takes a value, which may be the next word. */
  long?: string;
  /** Whether `-20` is a count. */
  count?: boolean;
}

export interface Arguments {
  operands: string[];
  /** Each option as `-x` or `--name`, with its value. */
  given: [name: string, value?: string][];
}

/** Undefined when a word is not among the options. A long name that is cut short is not, since it may mean another. */
export function parseArguments(words: readonly string[], options: Options): Arguments | undefined {
  const { flags = '', valued = '', attached = '', count } = options;
  const long = options.long?.trim().split(/\s+/) ?? [];
  const parsed: Arguments = { operands: [], given: [] };
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') parsed.operands.push(...rest.splice(0));
    else if (!/^-./s.test(word)) parsed.operands.push(word);
    else if (word.startsWith('--')) {
      const [, name = '', value] = /^--([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
      if (long.includes(`${name}=`)) parsed.given.push([`--${name}`, value ?? rest.shift()]);
      else if (long.includes(name)) parsed.given.push([`--${name}`, value]);
      else return undefined;
    } else if (!(count && /^-\d+$/.test(word))) {
      for (const [at, letter] of word.slice(1).split('').entries()) {
        if (flags.includes(letter)) {
          parsed.given.push([`-${letter}`]);
          continue;
        }
        if (!valued.includes(letter) && !attached.includes(letter)) return undefined;
        parsed.given.push([`-${letter}`, word.slice(at + 2) || (valued.includes(letter) ? rest.shift() : undefined)]);
        break;
      }
    }
  }
  return parsed;
}

export function hasOption({ given }: Arguments, ...names: string[]): boolean {
  return given.some(([name]) => names.includes(name));
}
