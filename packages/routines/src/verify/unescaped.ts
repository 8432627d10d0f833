import type { JsonValue } from '@terno/protocol';
import { parse } from 'yaml';
import { isValue, type Token } from '../bounds/token.js';
import type { Unescaped } from '../bounds/unescaped.js';
import { problemWithValue } from '../inputs.js';
import { EXPORT_TOOLS } from '../names.js';
import type { Example, Trial } from './example.js';
import type { InputProbes } from './input-checks.js';
import { probe, variantsOf } from './probe.js';
import { leavesOf } from './scramble.js';

/** Closes each value that is tried, to show whether all of it arrives. */
const END = 'zqz';
const WRITERS = /^(echo|printf|cat|tee|sed)$/;

/** A kind of text in which some marks mean something. */
interface Format {
  name: string;
  /** With `^`, one that matters at the start of a value. */
  marks: string[];
  /** What must stay the same, whatever the values. */
  structureOf(text: string): unknown;
}

const PRINTF: Format = {
  name: "printf's format",
  marks: ['%', '\\'],
  structureOf: (text) => text.replace(/%%|\\\\/g, '').match(/[%\\]/g),
};
const ADDRESS: Format = {
  name: 'a URL or a form',
  marks: [' ', '&', '#', '?', '%'],
  structureOf: (text) => text.match(/[?&#\s]|%(?![\da-f]{2})/gi),
};
const YAML: Format = {
  name: 'YAML',
  marks: [
    ': ',
    ' #',
    '"',
    "'",
    '\\',
    '\n',
    ...['[', '{', '*', '&', '@', '#', '!', '%', '`', '"', "'"].map((mark) => `^${mark}`),
  ],
  structureOf(text) {
    try {
      const value = parse(/^---\n(.*?)\n---/s.exec(text)?.[1] ?? text, { logLevel: 'error' });
      const isCut =
        text.includes(END) && !JSON.stringify(value).includes(END) && !text.split(/\n---/)[1]?.includes(END);
      return [isCut, JSON.stringify(value, (_, each) => (typeof each === 'object' && each !== null ? each : 0))];
    } catch {
      return null;
    }
  },
};
const SETTINGS: Format = {
  name: 'a line of settings',
  marks: ['\n'],
  structureOf: (text) => text.split('\n').length,
};
const MARKDOWN_TABLE: Format = {
  name: 'a Markdown table',
  marks: ['|', '\n'],
  structureOf: (text) => text.match(/^\|.*/gm)?.map((row) => row.match(/(?<!\\)\|/g)?.length),
};
/** What `replace` and `replaceAll` expand in the text that they put in. */
const REPLACEMENT_MARKS = ['$$', '$&', '$`', "$'", ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((group) => `$${group}`)];
const quoting = (name: string): Format => ({
  name,
  marks: ['"', '\\', '\n'],
  structureOf: (text) => text.replace(/\\["\\/bfnrtu]/g, '').match(/["\\\n]/g),
});
const markup = (name: string, marks: string[]): Format => ({
  name,
  marks,
  structureOf: (text) => text.match(/<|&(?!#?\w+;)|="[^"]*"[^\s>/?]/g)?.length,
});
const table = (delimiter: string): Format => ({
  name: "a table's row",
  marks: [delimiter, '^"', '\n'],
  structureOf: (text) =>
    [...text.replace(/(?<=^|[,;\t\n])"(?:[^"]|"")*"(?=$|[,;\t\r\n])/g, '')].filter((char) =>
      `${delimiter}"\n`.includes(char),
    ),
});

/**
 * The marks that an input must not hold, because the code writes it as it is into a text where they mean something.
 * The calls that were really made often leave no way to escape it, so such a routine is narrowed, and not refused.
 */
export function findUnescaped(
  trial: Trial,
  example: Example,
  { name, schema, probes, hostile }: InputProbes,
): Unescaped[] {
  const given = trial.input[name] as JsonValue;
  const values = leavesOf(given);
  const tried = new Map<string, ReturnType<typeof probe> | undefined>();
  const withMark = (mark: string): ReturnType<typeof probe> | undefined => {
    const marked = (text: string): string => (mark.startsWith('^') ? mark.slice(1) + text : text + mark) + END;
    const value = JSON.parse(JSON.stringify(given), (_, each) => (typeof each === 'string' ? marked(each) : each));
    if (!tried.has(mark))
      tried.set(
        mark,
        problemWithValue(schema, value) ? undefined : probe(trial, example, { input: { [name]: value } }),
      );
    return tried.get(mark);
  };
  const found = new Map<string, Set<string>>();
  // An export escapes what it is given.
  for (const step of example.steps.filter(({ call }) => !EXPORT_TOOLS.includes(call.name)))
    for (const [place, { text }] of step.tokens.entries()) {
      if (variantsOf([...probes, ...(hostile ? [hostile] : [])], step, place).every((each) => each === text)) continue;
      for (const format of formatsAt(step.tokens, place)) {
        // An input that is the whole address or file is the user's to get right. What a command prints may be a piece.
        const isPiece = format !== ADDRESS && step.call.name === 'bash';
        if (!isPiece && values.some((value) => value.trim() === text.trim())) continue;
        const structure = (each: string): string => JSON.stringify(format.structureOf(each) ?? null);
        // An example that has such a mark was meant as a piece of that format.
        if (values.some((value) => text.includes(value) && structure(text.replace(value, 'x')) !== structure(text)))
          continue;
        for (const mark of format.marks) {
          const run = withMark(mark);
          if (run && variantsOf([run], step, place).some((each) => structure(each) !== structure(text)))
            found.set(format.name, (found.get(format.name) ?? new Set<string>()).add(mark));
        }
      }
    }
  const arrivals = (mark: string): number =>
    (withMark(mark)?.calls ?? []).flatMap(({ tokens }) => tokens).filter(({ text }) => text.includes(mark + END))
      .length;
  // A lone $ is never expanded, so $$ was if it arrives in fewer places.
  if (/\.replace(All)?\(/.test(trial.code) && withMark('$$') && arrivals('$$') < arrivals('$')) {
    const marks = REPLACEMENT_MARKS.filter((mark) => withMark(mark) && arrivals(mark) < arrivals('$'));
    found.set("replace()'s new text", new Set(marks));
  }
  return [...found].map(([format, marks]) => ({ input: name, format, marks: [...marks] }));
}

function formatsAt(tokens: readonly Token[], place: number): Format[] {
  const token = tokens[place] as Token;
  if (!isValue(token)) return [];
  const isForm = /^(-d|--data)$/.test(tokens[place - 1]?.text ?? '') && /^\w+=\S*$/.test(token.text);
  if (isForm || /^https?:\/\/\S+$/.test(token.text)) return [ADDRESS];
  const start = tokens.slice(0, place).findLastIndex(({ kind }) => kind === 'program');
  const program = tokens[start]?.text;
  if (token.kind === 'target' || (program !== undefined && !WRITERS.test(program))) return [];
  if (tokens[place - 1]?.text === 'old_string:' || (program === 'cat' && token.kind !== 'text')) return [];
  const next = tokens.findIndex(({ kind, text }, at) => at > place && kind === 'syntax' && /^(&&|\|\||;)$/.test(text));
  const own = tokens.slice(Math.max(0, start), next < 0 ? undefined : next);
  const written = formatOfFile(own.find(({ kind }) => kind === 'target')?.text ?? '', token.text, own);
  return [...(program === 'printf' && place === start + 1 ? [PRINTF] : []), ...(written ? [written] : [])];
}

function formatOfFile(path: string, text: string, tokens: readonly Token[]): Format | undefined {
  if (/\.tsv$/i.test(path)) return table('\t');
  if (/\.csv$/i.test(path))
    return table(
      /[,;\t]/.exec(
        tokens
          .filter(isValue)
          .map((each) => each.text)
          .join(''),
      )?.[0] ?? ',',
    );
  if (/\.ya?ml$/i.test(path) || (/\.mdx?$/i.test(path) && text.startsWith('---\n'))) return YAML;
  if (/\.mdx?$/i.test(path) && /^\|/m.test(text)) return MARKDOWN_TABLE;
  if (/\.(conf|cfg|cnf|ini|env|properties)$|(^|\/)\.env\.\w+$/i.test(path)) return SETTINGS;
  if (/\.toml$/i.test(path)) return quoting('TOML');
  if (/\.(nd)?jsonl?$/i.test(path)) return quoting('JSON');
  if (/\.html?$/i.test(path)) return markup('HTML', ['<', '"']);
  return /\.(xml|svg)$/i.test(path) ? markup('XML', ['<', '&', '"']) : undefined;
}
