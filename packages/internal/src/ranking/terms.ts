/**
 * Words are found and folded here, since FTS5's own tokenizers can't split Chinese or identifiers.
 * FTS5 only splits at our spaces and stems English: `CREATE VIRTUAL TABLE t USING fts5(a, tokenize = '${FTS_TOKENIZER}')`.
 */
export const FTS_TOKENIZER = 'porter ascii';

const MAX_QUERY_LENGTH = 8000;
const MAX_QUERY_TERMS = 64;
const MAX_WORD_LENGTH = 64;

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+|\p{Extended_Pictographic}`,
  'gu',
);
const IDENTIFIER_PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|[\p{Lo}\p{Lm}\p{M}]+/gu;
const SYLLABLE_WITH_MEANING = /[\p{sc=Han}\p{sc=Hangul}]/u;
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g;
const CYRILLIC_ENDING = /(?<=\p{sc=Cyrillic}{3})(?:[ая]ми|[ое]го|[ое]му|[аеиоыя][вмх]|[аеиоуыьэюя]{1,2})$/u;

const STOP_WORDS = new Set(
  `a about above after again all also am an and any are aren as at be because been before being below between both but
  by can could couldn d did didn do does doesn doing don down during each few for from further had hadn has hasn have
  haven having he her here hers herself him himself his how i if in into is isn it its itself just ll m many me more
  most much my myself no nor not of off on once only or other our ours out over own please re s same she should shouldn
  so some such t than that the their theirs them themselves then there these they this those through to too under until
  up ve very was wasn we were weren what when where which while who whom whose why will with would wouldn you your yours
  yourself 的 了 是 在 我 你 他 她 它 们 这 那 吗 呢 吧 什 么 和 与 有 个 一 不 哪 怎 什么 怎么 我们 我的`.split(/\s+/),
);

/**
 * The searchable terms of a text, in order, without case or accents. `orderItems` gives `order`, `items` and
 * `orderitems`. Scripts written without spaces give overlapping pairs of characters.
 */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const [token, unspaced] of text.normalize('NFKC').matchAll(TOKEN)) {
    if (unspaced) addPairs(terms, [...unspaced]);
    else addWord(terms, token.slice(0, MAX_WORD_LENGTH));
  }
  return terms;
}

/** Text without case or accents, for finding a term, folded the same way, as a substring. */
export function foldText(text: string): string {
  return text.normalize('NFKD').toLowerCase().replace(ACCENTS, '').replaceAll('ß', 'ss').normalize('NFC');
}

/** What to store in an FTS5 column. */
export function indexText(text: string): string {
  return termsOf(text).join(' ');
}

export function isStopWord(term: string): boolean {
  return STOP_WORDS.has(term);
}

/** A query's distinct terms, without stop words unless it has nothing else. A very long query keeps both its ends. */
export function queryTerms(query: string): string[] {
  const half = MAX_QUERY_LENGTH / 2;
  const bounded = query.length > MAX_QUERY_LENGTH ? `${query.slice(0, half)} ${query.slice(-half)}` : query;
  const all = [...new Set(termsOf(bounded))];
  const telling = all.filter((term) => !isStopWord(term));
  const terms = telling.length > 0 ? telling : all;
  if (terms.length <= MAX_QUERY_TERMS) return terms;
  return [...terms.slice(0, MAX_QUERY_TERMS / 2), ...terms.slice(-MAX_QUERY_TERMS / 2)];
}

/** An FTS5 MATCH expression for any of the terms, in which nothing is syntax. Undefined when there are none. */
export function matchAny(terms: readonly string[]): string | undefined {
  return terms.map((term) => `"${term.replaceAll('"', '""')}"`).join(' OR ') || undefined;
}

function addPairs(terms: string[], characters: readonly string[]): void {
  characters.forEach((character, index) => {
    if (characters.length === 1 || SYLLABLE_WITH_MEANING.test(character)) terms.push(character);
    const next = characters[index + 1];
    if (next) terms.push(character + next);
  });
}

function addWord(terms: string[], word: string): void {
  if (/^[A-Za-z][a-z]*$/.test(word)) {
    terms.push(word.toLowerCase());
    return;
  }
  const parts = word.match(IDENTIFIER_PART) ?? [];
  for (const part of parts.length > 1 ? [...parts, word] : [word]) {
    const folded = part.toLowerCase().normalize('NFD').replace(ACCENTS, '').replaceAll('ß', 'ss');
    if (folded) terms.push(folded.replace(CYRILLIC_ENDING, ''));
  }
}
