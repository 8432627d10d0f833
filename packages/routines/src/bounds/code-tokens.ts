import { syntax, type Token } from './token.js';

/** Comments, and a client's own commands such as `.mode csv`. */
const SQL_PREAMBLE = /^(\s*(--\s.*|\/\*[\s\S]*?\*\/|[.\\][a-z].*\n))*/;
const SQL_START =
  /^\s*(select\s[\s\S]*(\sfrom\s|[('])|(begin|start|set|use)\b[^;]*;|(pragma|attach|explain|truncate|grant|revoke|merge\s+into)\s|with\s[\s\S]*\sas\s*\(|(insert|replace)\s[\s\S]*into\s|update\s[\s\S]*\sset\s|delete\s+from\s|(create|alter|drop)\s+\w+\s|\\?copy\s|call\s)/i;
const SQL_TOKEN =
  /--.*|\/\*[\s\S]*?\*\/|'((?:[^'\\]|''|\\[^'])*)'|((?:-(?<=[(,=<>+*/]\s*-|-\s+-))?\d+(?:\.\d+)?)\b|(\$\d+|"[^"]*")|([\p{L}_][\p{L}\d_]*)|\S/gu;
const CODE_TOKEN = /(['"])((?:(?!\1)[^\\\n]|\\.)*)\1|([\p{L}\d_][\p{L}\d_.@+ -]*)|\S|\n/gu;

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

/** For a program given to an interpreter, such as Python or sed: its strings, its runs of plain text, and its marks. */
export function codeTokens(code: string): Token[] {
  return [...code.matchAll(CODE_TOKEN)].flatMap(([all, quote, string, name]): Token[] => {
    if (quote) return [syntax(quote), { kind: 'string', text: string ?? '' }, syntax(quote)];
    return [name === undefined ? syntax(all) : { kind: 'name', text: name }];
  });
}
