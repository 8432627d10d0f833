import { foldText, isStopWord, termsOf } from '@terno/internal/ranking/terms';
import MiniSearch from 'minisearch';
import pluralize from 'pluralize';
import type { ReportData } from './data.js';

export interface Match {
  table: string;
  /** The columns or the value that matched. */
  hint: string;
}

/** Gives the tables that match, best first: by name, then by column or value, then by what is written of them. */
export function createSearch({ tables, glued }: ReportData): (query: string) => Match[] {
  const parts = new Map(glued);
  const singulars = new Map<string, string>();
  const singular = (term: string): string =>
    singulars.get(term) ?? singulars.set(term, pluralize.singular(term)).get(term) ?? term;
  const wordsIn = (text: string): string[] =>
    termsOf(text)
      .flatMap((term) => [term, ...(parts.get(term) ?? [])])
      .map(singular);
  const index = new MiniSearch({ fields: ['name', 'columns', 'text'], tokenize: wordsIn });
  index.addAll(
    tables.map((table, id) => ({
      id,
      name: table.table,
      columns: table.columns.map(({ name }) => name).join(' '),
      text: [
        ...[table, ...table.columns].flatMap(({ description, comment }) => [description?.text, comment]),
        ...table.notes.map(({ text }) => text),
      ].join(' '),
    })),
  );
  const values = tables.map((table) =>
    table.values.flatMap(([column, list]) => list.map((value) => ({ column, value, folded: foldText(value) }))),
  );

  return (query) => {
    const all = termsOf(query).map(singular);
    const terms = all.some((term) => !isStopWord(term)) ? all.filter((term) => !isStopWord(term)) : all;
    const options = {
      boost: { name: 4, columns: 2 },
      prefix: true,
      fuzzy: (term: string) => (term.length > 5 ? 1 : false),
      tokenize: () => terms,
    };
    const whole = index.search(query, { ...options, combineWith: 'AND' });
    const typed = foldText(query).split(/\s+/).filter(Boolean);
    const stored = values.map((list) => {
      const found =
        typed.join('').length > 2 ? list.filter(({ folded }) => typed.every((word) => folded.includes(word))) : [];
      return found.sort((a, b) => a.folded.length - b.folded.length)[0];
    });
    const hits = whole.length > 0 || stored.some(Boolean) ? whole : index.search(query, options);
    const scores = new Map(hits.map(({ id, score }) => [id, score / (hits[0]?.score ?? 1)]));
    const matched = (name: string): number =>
      terms.filter((term) => wordsIn(name).some((word) => word.startsWith(term))).length / terms.length;

    const ranked = tables.flatMap((table, id) => {
      const [score, value] = [scores.get(id), stored[id]];
      if (score === undefined && !value) return [];
      const columns = table.columns
        .map(({ name }) => ({ name, share: matched(name) }))
        .filter(({ share }) => share > 0)
        .sort((a, b) => b.share - a.share);
      // One name that has all the words beats the same words scattered over a table, and a short name a long one.
      const named =
        matched(table.name) === 1
          ? 1 + 2 * Math.min(1, terms.length / wordsIn(table.name).length)
          : columns[0]?.share === 1
            ? 0.5
            : 0;
      const valued = value ? typed.join(' ').length / value.folded.length : 0;
      const hint =
        value && (score === undefined || valued === 1)
          ? `${value.column} = ${value.value}`
          : columns.map(({ name }) => name).join(', ');
      return [
        { table: table.table, hint, score: ((score ?? 0) + named + valued) * (table.kind === 'table' ? 1 : 0.8) },
      ];
    });
    return ranked.sort((a, b) => b.score - a.score);
  };
}
