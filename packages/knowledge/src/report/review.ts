import { describeJoin, type JoinEnd, type Relationship } from '../joins/relationship.js';
import type { ReportData } from './data.js';
import { badge, type Cell, count, grid, html, linkTo, section } from './dom.js';

/** A join below this is in use, and still worth a look. */
const WEAK = 0.7;

export const joinEnd = ({ table, columns }: JoinEnd): Node => html('span', {}, linkTo(table), `.${columns.join(', ')}`);
export const evidenceOf = ({ confidence, evidence }: Relationship): string =>
  `${confidence < 1 ? `confidence ${confidence}: ` : ''}${evidence.join('; ')}`;

function openQuestions({ tables, relationships, guesses }: ReportData) {
  const byConfidence = (a: Relationship, b: Relationship): number => a.confidence - b.confidence;
  const columns = tables.flatMap((table) => table.columns.map((column) => ({ table, column })));
  return {
    weak: relationships.filter(({ confidence }) => confidence < WEAK).sort(byConfidence),
    guesses: guesses.toSorted(byConfidence).reverse(),
    personal: columns.filter(({ table, column }) => table.undecided.includes(column.name)),
  };
}

export function reviewCount(data: ReportData): number {
  return Object.values(openQuestions(data)).flat().length;
}

export function reviewSummary(data: ReportData): Node[] {
  const { weak, guesses, personal } = openQuestions(data);
  const parts = Object.entries({ 'weak joins': weak, 'guessed joins': guesses, 'personal columns': personal })
    .filter(([, items]) => items.length > 0)
    .map(([label, items]) => `${count(items.length)} ${items.length === 1 ? label.slice(0, -1) : label}`);
  return parts.length > 0
    ? [html('p', { class: 'notice' }, html('a', { href: '#review' }, 'Needs review'), `: ${parts.join(', ')}`)]
    : [];
}

/** What research could not settle, each with the line that settles it. */
export function reviewView(data: ReportData): Node[] {
  const { weak, guesses, personal } = openQuestions(data);
  const files = new Map(data.tables.map(({ table, file }) => [table, file]));
  const advice = (text: string, table: string): Cell =>
    html('div', {}, html('code', {}, text), html('div', { class: 'muted' }, `in ${files.get(table)}`));
  const joinRows = (joins: Relationship[], directive: string): Cell[][] =>
    joins.map((join) => [
      html('div', {}, joinEnd(join.from), html('br'), '→ ', joinEnd(join.to)),
      evidenceOf(join),
      advice(`${directive}: ${describeJoin(join)}`, join.from.table),
    ]);
  const part = (title: string, text: string, table: Node[]): Node[] =>
    section(title, table.length > 0 ? [html('p', { class: 'muted' }, text), ...table] : []);
  return [
    html('h1', {}, 'Needs review'),
    ...(reviewCount(data) === 0
      ? [html('p', {}, 'Nothing: every join is sure, and no column was found to be personal.')]
      : []),
    ...part(
      'Weak joins',
      'These are in use, on little evidence.',
      grid(['Join', 'Evidence', 'To reject it, write under Joins'], joinRows(weak, 'Not a join')),
    ),
    ...part(
      'Guessed joins',
      'These are not in use. The model is told that they are guesses.',
      grid(['Join', 'Evidence', 'To confirm it, write under Joins'], joinRows(guesses, 'Join')),
    ),
    ...part(
      'Personal columns',
      'The model never sees their values. Mark any that was missed with "Personal: yes".',
      grid(
        ['Column', 'Taken for', 'If it is not personal, write under its heading'],
        personal.map(({ table, column }) => [
          joinEnd({ table: table.table, columns: [column.name] }),
          badge(column.personal ?? '', 'skipped'),
          advice('Personal: no', table.table),
        ]),
      ),
    ),
  ];
}
