import { basename } from 'node:path';
import { SED_IN_PLACE } from '@terno/internal/read-only/programs';
import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { codeTokens, isPlainlySql, looksLikeSql, sedTokens, sqlTokens } from './code-tokens.js';
import { syntax, type Token } from './token.js';

type Language = 'shell' | 'sed' | 'code';

const MAX_DEPTH = 5;
const SHELLS = /^((ba|z|da|k)?sh|su)$/;
const INTERPRETERS = /^(python[\d.]*|node|perl|ruby|php|deno|bun)$/;
/** Their first operand is a program. */
const FILTERS = /^(sed|g?awk|jq|yq)$/;
export const SQL_CLIENTS = /\b(sqlite3?|psql|mysql|mariadb|duckdb|sqlcmd|clickhouse|dbshell)\b/;
export const WRAPPERS = /^(sudo|env|nohup|time|xargs|exec|command)$/;
const WRITE_ALL = /^(rm|rmdir|tee|touch|mkdir|mv|truncate|shred)$/;
const WRITE_LAST = /^(cp|ln|install|rsync)$/;
const POSITIONS = new Set(['type', 'pos', 'end', 'text', 'value', 'operatorEnd', 'keywordEnd']);

/** A command line as the shell reads it, so that quoting and spacing make no difference. */
export function commandTokens(source: string, depth = 0): Token[] {
  const tokens: Token[] = [];
  const hasSql = SQL_CLIENTS.test(source);
  const embed = (inner: Token[]): void => void tokens.push(syntax('«'), ...inner, syntax('»'));

  const addText = (text: string, kind: Token['kind'], language?: Language): void => {
    if (hasSql ? looksLikeSql(text) : kind === 'word' && isPlainlySql(text)) embed(sqlTokens(text));
    else if (language === 'shell') embed(commandTokens(text, depth + 1));
    else if (language) embed(language === 'sed' ? sedTokens(text) : codeTokens(text));
    else tokens.push({ kind: kind === 'word' && looksLikePath(text) ? 'path' : kind, text });
  };

  const addWord = (word: Word, kind: Token['kind'], language?: Language): void => {
    const plain = plainValue(word);
    if (plain === undefined) addExpanded(word, kind, language);
    else addText(plain, kind, language);
  };

  const addExpanded = (word: Word, kind: Token['kind'], language?: Language): void => {
    tokens.push(syntax(word.text.startsWith('~') ? '~‹' : '‹'));
    let text = '';
    const flush = (): void => {
      if (text !== '') addText(text, kind, language);
      text = '';
    };
    const addPart = (part: WordPart, quoted: boolean): void => {
      if (part.type === 'DoubleQuoted') for (const each of part.parts) addPart(each, true);
      else if (isLiteral(part)) text += part.value;
      else {
        flush();
        if (part.type === 'CommandExpansion' && part.script) {
          tokens.push(syntax(quoted ? '"$(' : '$('));
          visit(part.script);
          tokens.push(syntax(')'));
        } else tokens.push(syntax(quoted ? `"${part.text}"` : part.text));
      }
    };
    if (!word.parts) text += word.value;
    for (const part of word.parts ?? []) addPart(part, false);
    flush();
    tokens.push(syntax('›'));
  };

  const addCommand = ({ prefix, name, args, redirects }: Command): void => {
    for (const item of prefix) if (item.type === 'Assignment') visit(item);
    const words = [...(name ? [name] : []), ...args];
    const texts = words.map((word) => (word.type === 'Word' ? (plainValue(word) ?? word.text) : word.text));
    let start = 0;
    while (WRAPPERS.test(texts[start] ?? '') && /^[\w./]/.test(texts[start + 1] ?? '')) start++;
    const program = basename(texts[start] ?? '');
    for (const [at, word] of words.entries()) {
      if (word.type === 'Assignment') visit(word);
      else if (at <= start) addWord(word, 'program');
      else {
        const language = languageOf(program, texts, at, start);
        addWord(word, !language && isWritten(program, texts, at) ? 'target' : 'word', language);
      }
    }
    for (const each of redirects) {
      if (each.type !== 'HereDoc') visit(each);
      else {
        tokens.push(syntax('<<'));
        const language = SHELLS.test(program) ? 'shell' : INTERPRETERS.test(program) ? 'code' : undefined;
        // An unquoted one is expanded, so each mark in it counts.
        const expands = !each.delimiter?.quoted && /[$`\\]/.test(each.body.text);
        if (expands) tokens.push(syntax(each.body.text));
        else addText(each.body.text, 'text', language);
      }
    }
  };

  const joined = (nodes: readonly SyntaxNode[], marks: readonly string[]): void => {
    for (const [at, node] of nodes.entries()) {
      if (at > 0) tokens.push(syntax(marks[at - 1] ?? ';'));
      visit(node);
    }
  };

  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Script') {
      if (node.errors?.length) tokens.push(syntax('unreadable'));
      joined(node.commands, []);
    } else if (node.type === 'Statement') {
      forEachChild(node, visit);
      if (node.background) tokens.push(syntax('&'));
    } else if (node.type === 'AndOr' || (node.type === 'Pipeline' && node.prefixes.length === 0))
      joined(node.commands, node.operators);
    else if (node.type === 'Command') addCommand(node);
    else if (node.type === 'Word') addWord(node, 'word');
    else if (node.type === 'Assignment' && node.value.type === 'Word' && !node.index) {
      tokens.push(syntax(`${node.name}${node.append ? '+=' : '='}`));
      addWord(node.value, 'word');
    } else if (node.type === 'Redirect') {
      const { descriptor, operator, target } = node;
      const mark = `${descriptor ? ('value' in descriptor ? descriptor.value : descriptor.name) : ''}${operator}`;
      const isFile = target && !/^(\d|-|\/dev\/(null|stdout|stderr))$/.test(target.text);
      tokens.push(syntax(isFile ? mark : `${mark}${target?.text ?? ''}`));
      if (isFile) addWord(target, operator.includes('>') ? 'target' : 'path');
    } else {
      const scalars = Object.entries(node).filter(
        ([key, value]) => !POSITIONS.has(key) && ['string', 'boolean'].includes(typeof value),
      );
      const before = tokens.push(syntax([`${node.type}(`, ...scalars.map(([, value]) => value)].join(' ')));
      forEachChild(node, visit);
      tokens.push(syntax(tokens.length === before && 'text' in node ? `${node.text})` : ')'));
    }
  };

  try {
    if (depth > MAX_DEPTH) throw new RangeError('Too deep');
    visit(parse(source));
    return tokens;
  } catch {
    // What can't be read is all syntax, so none of it may change.
    return [syntax(source)];
  }
}

export function looksLikePath(text: string): boolean {
  return /^\S*\//.test(text) || /^[^\s@]+\.[a-z]\w{0,4}$/i.test(text);
}

function isLiteral(part: WordPart): part is Extract<WordPart, { type: 'Literal' | 'SingleQuoted' | 'AnsiCQuoted' }> {
  return part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted';
}

/** Undefined if the shell would expand any of it. */
export function plainValue({ text, value, parts }: Word): string | undefined {
  if (text.startsWith('~')) return undefined;
  const flat = parts?.flatMap((part): readonly WordPart[] => (part.type === 'DoubleQuoted' ? part.parts : [part]));
  if (!flat) return value;
  return flat.every(isLiteral) ? flat.map((part) => part.value).join('') : undefined;
}

function isWritten(program: string, texts: readonly string[], at: number): boolean {
  if (/^-./.test(texts[at] ?? '')) return false;
  // tar's options need no dash, and its -f may stand apart.
  const isArchive =
    program === 'tar' &&
    /^(-?[a-zA-Z]*f)$/.test(texts[at - 1] ?? '') &&
    /^(-?[a-z]*[cru][a-zA-Z]*|--create)$/.test(texts[texts.indexOf('tar') + 1] ?? '');
  const isOutput = isArchive || /^(-o|--out(put)?|-[a-z]*c[a-z]*f)$/.test(texts[at - 1] ?? '');
  const named = isOutput && looksLikePath(texts[at] ?? '');
  const isZip = program === 'zip' && texts.slice(texts.indexOf('zip') + 1, at).every((text) => /^-./.test(text));
  const isEdited = program === 'sed' && texts.some((text) => SED_IN_PLACE.test(text));
  return (
    named || isZip || WRITE_ALL.test(program) || ((isEdited || WRITE_LAST.test(program)) && at === texts.length - 1)
  );
}

function languageOf(program: string, texts: readonly string[], at: number, start: number): Language | undefined {
  const [before = '', first] = [
    texts[at - 1],
    texts.findIndex((text, index) => index > start && !text.startsWith('-')),
  ];
  const earlier = texts.slice(start, at).map((text) => basename(text));
  if (program === 'eval' || (program === 'ssh' && at > first)) return 'shell';
  if (/^-[a-z]*c$/.test(before) && SHELLS.test(earlier.findLast((text) => !text.startsWith('-')) ?? '')) return 'shell';
  if (/^(-[a-z]*[cepr]|--eval|--command)$/.test(before) && earlier.some((text) => INTERPRETERS.test(text))) {
    // A script's own -c is no code, unless it asks for a shell, as Django's does.
    if (earlier.every((text) => INTERPRETERS.test(text) || text.startsWith('-')) || earlier.includes('shell'))
      return 'code';
  }
  if (!FILTERS.test(program)) return undefined;
  const takesValue = (index: number): boolean =>
    /^(-v|-F|--arg(json)?)$/.test(texts[index - 1] ?? '') || /^--arg(json)?$/.test(texts[index - 2] ?? '');
  const operand = texts.findIndex((text, index) => index > start && !text.startsWith('-') && !takesValue(index));
  if (before !== '-e' && at !== operand) return undefined;
  return program === 'sed' ? 'sed' : 'code';
}
