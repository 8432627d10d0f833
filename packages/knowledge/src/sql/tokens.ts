import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { DialectOptions } from 'sql-formatter';
import type { Syntax } from '../engines/dialect.js';
import { rulesOf } from '../engines/syntax.js';
import type { SyntaxRules } from '../engines/syntax-rules.js';

type LibraryToken = Parameters<NonNullable<DialectOptions['tokenizerOptions']['postProcess']>>[0][number];

export interface Token {
  /** A `word` is bare, so it may be a keyword. A `name` is quoted, or stands where no keyword can. */
  kind: 'word' | 'name' | 'string' | 'number' | 'parameter' | 'symbol';
  raw: string;
  /** Without quotes. */
  text: string;
  /** Whether a space goes before it when the statement is written out. */
  spaced: boolean;
  /** A word that begins a query in this syntax alone, such as `PIVOT`. */
  startsQuery?: boolean;
}

export type Tokenize = (sql: string) => Token[];

const MAX_SQL_LENGTH = 200_000;

export function refusal(reason: string): TernoError {
  return new TernoError('sql_refused', `Refused: ${reason}`);
}

/** The engine is sent this, never the original, so it can't find a statement in what was taken for a comment. */
export function writeTokens(tokens: readonly Token[]): string {
  return tokens.map(({ raw, spaced }, at) => (spaced && at > 0 ? ` ${raw}` : raw)).join('');
}

const tokenizers = new Map<Syntax, Promise<Tokenize>>();

/** sql-formatter's tokenizer for the engine. Comments are dropped, and what two readers could read apart is refused. */
export function loadTokenizer(syntax: Syntax): Promise<Tokenize> {
  const loading = tokenizers.get(syntax) ?? createTokenizer(rulesOf(syntax));
  tokenizers.set(syntax, loading);
  return loading;
}

async function createTokenizer(syntax: SyntaxRules): Promise<Tokenize> {
  const library = await import('sql-formatter');
  const base = library[syntax.tokenizer];
  let captured: LibraryToken[] = [];
  const dialect: DialectOptions = {
    ...base,
    tokenizerOptions: {
      ...base.tokenizerOptions,
      // With no keyword lists, every word is a token of its own.
      reservedSelect: [],
      reservedClauses: [],
      reservedSetOperations: [],
      reservedJoins: [],
      reservedKeywordPhrases: [],
      reservedDataTypePhrases: [],
      reservedKeywords: [],
      reservedDataTypes: [],
      reservedFunctionNames: [],
      operatorKeyword: false,
      paramTypes: {
        ...base.tokenizerOptions.paramTypes,
        numbered: [...(base.tokenizerOptions.paramTypes?.numbered ?? []), '$'],
      },
      underscoresInNumbers: false,
      lineCommentTypes: [...syntax.lineComments],
      postProcess(tokens) {
        captured = tokens;
        return [];
      },
    },
  };
  return (sql) => {
    if (sql.length > MAX_SQL_LENGTH) throw refusal(`the statement is longer than ${MAX_SQL_LENGTH} characters.`);
    if (sql.includes('\0') || !sql.isWellFormed()) throw refusal('the statement holds a character that is not text.');
    try {
      library.formatDialect(sql, { dialect });
    } catch (error) {
      const [where] = messageOf(error).split('\nSQL dialect');
      throw new TernoError('invalid_sql', `${where} Look for an unclosed quote or comment.`);
    }
    return convert(captured.splice(0), syntax);
  };
}

function convert(found: LibraryToken[], syntax: SyntaxRules): Token[] {
  const tokens: Token[] = [];
  let afterComment = false;
  for (const token of found) {
    const type: string = token.type;
    const { raw } = token;
    if (type.endsWith('COMMENT')) {
      checkComment(type, raw, syntax);
      afterComment = true;
      continue;
    }
    const previous = tokens.at(-1);
    const apart = afterComment || token.precedingWhitespace !== undefined;
    afterComment = false;
    let kind = kindOf(type, raw);
    if (previous && !apart) {
      const bare = previous.kind === 'word' || (previous.kind === 'name' && previous.raw === previous.text);
      // The library ends a few keywords at any letter outside ASCII.
      if (bare && /^[\p{L}\p{M}\d_$]/u.test(raw) && kind !== 'string') {
        previous.text = previous.raw += raw;
        continue;
      }
      if (/^(--|\/\*)$/.test(previous.raw.slice(-1) + raw[0]) || (previous.kind === 'number' && raw === '.')) {
        throw refusal(`"${previous.raw}${raw}" can be read in two ways. Put a space between its parts.`);
      }
    }
    if (kind === 'word' && /^\d/.test(raw)) throw refusal(`${raw} begins with a digit. If it is a name, quote it.`);
    const text = kind === 'name' || kind === 'string' ? unquote(raw) : raw;
    if (previous?.raw === '.' && (kind === 'word' || kind === 'string')) kind = 'name';
    const touches = previous !== undefined && previous.kind !== 'symbol' && kind !== 'symbol' && !raw.startsWith('-');
    const nationalText = kind === 'string' && /^n$/i.test(previous?.raw ?? '');
    const startsQuery = kind === 'word' && syntax.queryWords.includes(raw.toLowerCase());
    tokens.push({ kind, raw, text, spaced: apart || (touches && !nationalText), ...(startsQuery && { startsQuery }) });
  }
  return tokens;
}

function checkComment(type: string, raw: string, syntax: SyntaxRules): void {
  if (type === 'DISABLE_COMMENT') throw refusal('a formatter directive is not allowed. Remove the comment.');
  const unsafe = syntax.unsafeComments.find(({ shape }) => shape.test(raw));
  if (unsafe) throw refusal(unsafe.reason);
}

function kindOf(type: string, raw: string): Token['kind'] {
  if (type.endsWith('PARAMETER') || /^\$\d+$/.test(raw)) return 'parameter';
  if (type === 'VARIABLE' && !/^@@[\w.]+$/.test(raw)) throw refusal('variables are not allowed. Use a WITH query.');
  if (/^u&['"]|^[bx]'.*[^\da-f].*'$|^\[.*\].*\]$/is.test(raw)) throw refusal(`write ${raw} with plain quotes.`);
  if (type === 'QUOTED_IDENTIFIER') return 'name';
  if (type === 'STRING') return 'string';
  if (type === 'NUMBER' || type === 'VARIABLE') return 'number';
  return /^[\p{L}\p{M}\p{Alphabetic}\d_$]/u.test(raw) ? 'word' : 'symbol';
}

function unquote(raw: string): string {
  const mark = raw.at(-1) ?? '';
  return raw.slice(1, -1).replaceAll(mark + mark, mark);
}
