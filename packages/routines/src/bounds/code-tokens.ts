import { syntax, type Token } from './token.js';

/** Comments, and a client's own commands such as `.mode csv`. */
const SQL_PREAMBLE = /^(\s*(--\s.*|\/\*[\s\S]*?\*\/|[.\\][a-z].*\n))*/;
const SQL_START =
  /^\s*(select\s[\s\S]*(\sfrom\s|[('])|(begin|start|set|use)\b[^;]*;|(pragma|attach|explain|truncate|grant|revoke|merge\s+into)\s|with\s[\s\S]*\sas\s*\(|(insert|replace)\s[\s\S]*into\s|update\s[\s\S]*\sset\s|delete\s+from\s|(create|alter|drop)\s+\w+\s|\\?copy\s|call\s)/i;
const SQL_TOKEN =
  /--.*|\/\*[\s\S]*?\*\/|'((?:[^'\\]|''|\\[^'])*)'|((?:-(?<=[(,=<>+*/]\s*-|-\s+-))?\d+(?:\.\d+)?(?:e[-+]?\d+)?)\b|(\$\d+|"[^"]*")|([\p{L}_][\p{L}\d_]*)|\S/gu;
const CODE_TOKEN = /(['"])((?:(?!\1)[^\\\n]|\\.)*)\1|([\p{L}\d_][\p{L}\d_.@+ -]*)|\S|\n/gu;
/** sed's `s` command: its delimiter, its pattern and its new text. */
export const SUBSTITUTION = /(?<![a-z\\])s([^\w\s\\])((?:\\.|(?!\1)[^\\\n])*)\1((?:\\.|(?!\1)[^\\\n])*)\1/g;
/** The first group is a run of plain text, in which marks are escaped. */
const SED_PATTERN = /((?:\\[\\/.*[\]^$#,:@!]|[^\\*[\]^$(){}?|])+)|\\?./g;
/** Quotes and the like are marks too, since they may mean something in the file. */
const SED_TEXT = /((?:\\[/&|#,:@!]|[^\\&'"`$;<>])+)|\\?./g;

export function looksLikeSql(text: string): boolean {
  return SQL_START.test(text) || SQL_START.test(text.replace(SQL_PREAMBLE, ''));
}

/** For a program that may take prose as well: only a statement in capitals, with a string in it, counts. */
export function isPlainlySql(text: string): boolean {
  return /^\s*(SELECT|WITH|INSERT|REPLACE|UPDATE|DELETE|BEGIN)\b[^']*'/.test(text) && looksLikeSql(text);
}

/** Enough of SQL to tell a value from the statement around it. A backslash before a quote ends the string, as engines differ. */
export function sqlTokens(sql: string): Token[] {
  return [...sql.replace(/;\s*$/, '').matchAll(SQL_TOKEN)].flatMap(([all, string, number, fixed, name]): Token[] => {
    if (all.startsWith('--') || all.startsWith('/*')) return [];
    if (string !== undefined) return [{ kind: 'string', text: string.replaceAll("''", "'") }];
    if (number !== undefined) return [{ kind: 'number', text: number }];
    return [name === undefined ? syntax(fixed ?? all) : { kind: 'name', text: name.toLowerCase() }];
  });
}

/** For a program given to an interpreter, such as Python or awk: its strings, its runs of plain text, and its marks. */
export function codeTokens(code: string): Token[] {
  return [...code.matchAll(CODE_TOKEN)].flatMap(([all, quote, string, name]): Token[] => {
    if (quote) return [syntax(quote), { kind: 'string', text: string ?? '' }, syntax(quote)];
    return [name === undefined ? syntax(all) : { kind: 'name', text: name }];
  });
}

/** In an `s` command, a run of text with no mark is one value, such as a URL. */
export function sedTokens(script: string): Token[] {
  const split = (text: string, pieces: RegExp, kind: 'name' | 'string'): Token[] =>
    [...text.matchAll(pieces)].map(([all, plain]) => (plain ? { kind, text: plain } : syntax(all)));
  const tokens: Token[] = [];
  let at = 0;
  for (const { 0: all, 1: mark = '', 2: pattern = '', 3: text = '', index } of script.matchAll(SUBSTITUTION)) {
    // Unlike a string, a name can't be empty, which in a pattern would match every line.
    tokens.push(...codeTokens(script.slice(at, index)), syntax(`s${mark}`), ...split(pattern, SED_PATTERN, 'name'));
    tokens.push(syntax(mark), ...split(text, SED_TEXT, 'string'), syntax(mark));
    at = index + all.length;
  }
  return [...tokens, ...codeTokens(script.slice(at))];
}
