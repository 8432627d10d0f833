import type { Syntax } from '../engines/dialect.js';
import { rulesOf } from '../engines/syntax.js';
import type { Token } from '../sql/tokens.js';

/** Research ends its own queries with this comment, so that a server's log doesn't teach it its own guesses. */
export const OWN_QUERY = '/* terno research */';
/** What stands for a literal or a parameter. */
export const VALUE = '?';

const SET_WORDS = /^(union|all|distinct|except|intersect|minus)$/;
const DBT_NAME = /^\{\{-?\s*(ref|source)\s*\(([^)]*)\)\s*-?\}\}$/;

function lexerFor(syntax: Syntax): RegExp {
  // The engine that takes any type for any column also takes [name].
  const { backslashEscapes, lineComments, dynamicTypes: bracketNames } = rulesOf(syntax);
  const escaped = (mark: string): string =>
    String.raw`${mark}(?:[^${mark}\\]|\\[^]|${mark}${mark})*(?:${mark}|$(?![^]))`;
  const plain = (mark: string): string => `${mark}(?:[^${mark}]|${mark}${mark})*(?:${mark}|$(?![^]))`;
  const quoted = backslashEscapes ? escaped : plain;
  const parts = {
    skipped: String.raw`\s+|(?:${lineComments.join('|')}).*|/\*[^]*?(?:\*/|$(?![^]))|\{#[^]*?#\}|\{%[^]*?%\}|^\\.*`,
    end: String.raw`;|^go[ \t]*$`,
    template: String.raw`\{\{[^]*?\}\}`,
    text: String.raw`e${escaped("'")}|(?:[nxb]|u&|_\w+)?${quoted("'")}|\$(?<tag>[a-z_]*)\$[^]*?(?:\$\k<tag>\$|$(?![^]))`,
    parameter: String.raw`\?\d*|\$\d+|\$\{\w+\}|(?<![:\w])[:@$]\w+|%\(\w+\)s|%s\b`,
    name: `${quoted('"')}|${plain('`')}${bracketNames ? String.raw`|\[[^\]\n]*\]` : ''}`,
    number: String.raw`(?:\d|(?<![\p{L}\d_"\x60\]])\.\d)[\w.]*`,
    word: String.raw`[\p{L}_][\p{L}\p{M}\d_$]*`,
    symbol: String.raw`::|<=>|<>|[<>!=]=|\|\||->>?|!?~~?\*?|[^]`,
  };
  return new RegExp(
    Object.entries(parts)
      .map(([kind, shape]) => `(?<${kind}>${shape})`)
      .join('|'),
    'gimu',
  );
}

/**
 * The statements of a log, with no comment, and a literal only in a token's `text`. The guard's tokenizer can't serve: it reads one statement, and
 * rightly refuses the parameters, templates and client commands that logs are full of.
 * `modelNames` gives the table of each dbt model, where that is not its name.
 */
export function* statementsIn(
  text: string,
  syntax: Syntax,
  modelNames?: ReadonlyMap<string, string>,
): Generator<Token[]> {
  let tokens: Token[] = [];
  let [depth, hasSelect, spaced, isSound] = [0, false, false, true];
  function* finish(): Generator<Token[]> {
    if (tokens.length > 0) yield isSound ? tokens : [];
    [tokens, depth, hasSelect, isSound] = [[], 0, false, true];
  }
  const push = (kind: Token['kind'], raw: string, text = raw): void => {
    tokens.push({ kind, raw, text, spaced });
    spaced = false;
  };
  for (const { 0: raw, groups = {}, index } of text.matchAll(lexerFor(syntax))) {
    const word = groups.word?.toLowerCase();
    // People leave the semicolon out between two queries.
    const begins = word === 'select' || (word === 'with' && text[index - 1] === '\n');
    if (begins && depth === 0 && hasSelect && !SET_WORDS.test(tokens.at(-1)?.raw.toLowerCase() ?? '')) yield* finish();
    hasSelect ||= word === 'select' && depth === 0;
    if (raw === OWN_QUERY) tokens = [];
    if (groups.skipped !== undefined) spaced = true;
    else if (groups.end !== undefined) yield* finish();
    else if (groups.template !== undefined) {
      const [, call, names = ''] = DBT_NAME.exec(raw) ?? [];
      const parts = [...names.matchAll(/['"]([^'"]+)['"]/g)].map(([, name = '']) => name);
      const table = modelNames?.get(parts.join('.')) ?? (call === 'ref' ? parts.at(-1) : parts.join('.'));
      for (const part of table ? table.split(/(\.)/) : []) push(part === '.' ? 'symbol' : 'name', part);
      if (!call && !/^\{\{-?\s*config\b/.test(raw)) push('string', VALUE);
    } else if (groups.text !== undefined || groups.parameter !== undefined) {
      // A letter straight after a quote means that the quotes were misread, and what follows may be a value.
      if (groups.text !== undefined && /[\p{L}\d]/u.test(text[index + raw.length] ?? '')) isSound = false;
      push('string', VALUE, groups.text ?? VALUE);
    } else if (groups.name !== undefined)
      push('name', raw, raw.slice(1, -1).replaceAll(raw.slice(-1).repeat(2), raw.slice(-1)));
    else if (groups.number !== undefined) push('number', raw);
    else push(word === undefined ? 'symbol' : 'word', raw);
    if (groups.symbol === '(') depth++;
    else if (groups.symbol === ')') depth--;
  }
  yield* finish();
}
