import { queryTerms, termsOf } from '@terno/internal/ranking/terms';
import pluralize from 'pluralize';
import { similarity } from '../names.js';

/** Words that say what to do with data, and not which. */
const REQUEST_WORDS = new Set(
  `show list find give return tell display get provide include including information count number total average maximum
  minimum distinct different unique corresponding least greatest largest smallest highest lowest ascending descending
  sorted ordered alphabetical`.split(/\s+/),
);
/** UUIDs, hashes and addresses, whose pieces would pass for words. */
const OPAQUE = /\b(?=[\da-f.:-]*\d)[\da-f][\da-f.:-]{7,}\b/gi;

/** The question's words, with the schema's own spelling of them and what its `definitions` say that they mean. */
export function termsFor(question: string, vocabulary: ReadonlySet<string>, definitions: readonly string[]): string[] {
  const all = queryTerms(question.slice(0, 20_000).replace(OPAQUE, ' '));
  const telling = all.filter((term) => !REQUEST_WORDS.has(term));
  const terms = telling.length > 0 ? telling : all;
  const singular = terms.map((term) => pluralize.singular(term));
  const glued = all.slice(1).flatMap((term, at) => [all[at] + term, all[at] + pluralize.singular(term)]);
  const unknown = singular.filter(
    (term) => term.length > 4 && !vocabulary.has(term) && !vocabulary.has(pluralize.plural(term)),
  );
  const near = unknown.flatMap((term) =>
    [...vocabulary].filter(
      (word) => word[0] === term[0] && Math.abs(word.length - term.length) < 3 && similarity(word, term) >= 0.8,
    ),
  );
  const irregular = singular.filter((term, at) => !terms[at]?.startsWith(term.slice(0, -1)));
  const defined = definitions.flatMap((entry) => queryTerms(entry));
  return [
    ...new Set([...terms, ...near, ...[...irregular, ...glued, ...defined].filter((term) => vocabulary.has(term))]),
  ];
}

export const singularTerms = (text: string): string[] => termsOf(text).map((term) => pluralize.singular(term));
