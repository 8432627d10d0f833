import type { Note, TableKnowledge } from './contents.js';
import { oneLine } from './notes-file.js';
import { observeColumn, observeJoin, observeTable } from './observations.js';

export const GUESSES = 'Guessed joins, which may be wrong (check one before you rely on it, and say so)';

export function noteText(note: Note | undefined): string {
  return note ? `${oneLine(note.text)}${note.byUser ? ' [from the user]' : ''}` : '';
}

/** A table as a model reads it. */
export function describeTable(table: TableKnowledge): string {
  const list = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${title}:`, ...lines.map((line) => `- ${line}`)] : [];
  const columns = table.columns.map((column) =>
    [`${column.name}: ${observeColumn(column, table.sample?.rows)}`, noteText(column.description)]
      .filter(Boolean)
      .join('. '),
  );
  return [
    `## ${table.table}`,
    ...observeTable(table),
    noteText(table.description),
    ...list('Columns', columns),
    ...list('Joins', table.joins.slice(0, 40).map(observeJoin)),
    ...list(GUESSES, table.guesses.slice(0, 10).map(observeJoin)),
    ...list('Traps', table.traps.map(noteText)),
    ...list('Notes', table.notes.map(noteText)),
  ]
    .filter(Boolean)
    .join('\n');
}
