import { distance } from 'fastest-levenshtein';
import pluralize from 'pluralize';

const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|[\p{Lo}\p{Lm}\p{M}]+/gu;

/** The words of an identifier, in lower case: `reporterUserID` gives `reporter`, `user` and `id`. */
export function wordsOf(name: string): string[] {
  return (name.match(WORD) ?? []).map((word) => word.toLowerCase());
}

export function singularWordsOf(name: string): string[] {
  // Salesforce ends every custom table and column so.
  return wordsOf(name.replace(/__c$/i, '')).map((word) => (word.length > 2 ? pluralize.singular(word) : word));
}

/** Loaders such as dbt and dlt write `source__table`, which keeps sources apart as schemas do. */
export function splitNamespace({ schema, name }: { schema: string; name: string }): {
  namespace: string;
  bare: string;
} {
  const [, prefix = '', bare = name] = /^(.+?)(?:__(?![cC]$)|\.)(.+)$/.exec(name) ?? [];
  return { namespace: `${schema}.${prefix}`, bare };
}

/** From 0 to 1, whatever the case. */
export function similarity(a: string, b: string): number {
  return 1 - distance(a.toLowerCase(), b.toLowerCase()) / Math.max(a.length, b.length, 1);
}

/** A sentence, with a space before it, that names the nearest candidates. Empty when none is near. */
export function didYouMean(wrong: string, candidates: Iterable<string>): string {
  const bare = (name: string): string => wordsOf(name.slice(name.lastIndexOf('.') + 1)).join('');
  const target = bare(wrong.slice(0, 200));
  const nearness = (name: string): number =>
    Math.max(similarity(target, bare(name)), target.length > 2 && bare(name).includes(target) ? 0.6 : 0);
  const scored = [...new Set(candidates)]
    .map((name) => ({ name, score: nearness(name) }))
    .sort((a, b) => b.score - a.score);
  const bar = Math.max(0.5, (scored[0]?.score ?? 0) - 0.05);
  const nearest = scored.filter(({ score }) => score >= bar).slice(0, 3);
  return nearest.length > 0 ? ` Did you mean ${nearest.map(({ name }) => name).join(' or ')}?` : '';
}

/** A value as it is stored for search: without case, accents or punctuation. */
export function foldText(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim();
}
