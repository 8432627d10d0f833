import type { TableKnowledge } from './contents.js';
import { COLUMN_SLOT, headingOf } from './folder.js';
import type { NotesFile } from './notes-file.js';
import { observeColumn, observeJoin, observeTable } from './observations.js';

/** For a table that is left out of research: a person's words stay, and all that came from its data goes. */
export function saveWordsOnly(file: NotesFile, table: string): Promise<void> {
  for (const slot of [...file.slots.keys()]) file.generate(slot, '');
  const columns = [...file.slots.keys()].filter((slot) => slot.startsWith(COLUMN_SLOT) && file.text(slot));
  file.basis = undefined;
  return file.save([
    { heading: `# ${headingOf(table)}`, slot: 'description', observed: ['left out of research'] },
    { heading: '## Columns', slot: 'columns' },
    ...columns.map((slot) => ({ heading: `### ${headingOf(slot.slice(COLUMN_SLOT.length))}`, slot })),
    ...['Joins', 'Traps', 'Notes'].map((title) => ({ heading: `## ${title}`, slot: title.toLowerCase() })),
  ]);
}

/** Writes a table's Markdown. A person's words about a column that is gone stay in it. */
export function saveTablePage(file: NotesFile, table: TableKnowledge): Promise<void> {
  const present = new Set(table.columns.map(({ name }) => COLUMN_SLOT + name));
  const gone = [...file.slots.keys()].filter((slot) => slot.startsWith(COLUMN_SLOT) && !present.has(slot));
  // An unreadable table may only have lost its columns for now.
  if (!table.error) for (const slot of gone) file.generate(slot, '');
  return file.save([
    { heading: `# ${headingOf(table.table)}`, slot: 'description', observed: observeTable(table) },
    { heading: '## Columns', slot: 'columns' },
    ...table.columns.map((column) => ({
      heading: `### ${headingOf(column.name)}`,
      slot: COLUMN_SLOT + column.name,
      observed: [observeColumn(column, table.sample?.rows)],
    })),
    ...gone
      .filter((slot) => file.text(slot))
      .map((slot) => ({
        heading: `### ${headingOf(slot.slice(COLUMN_SLOT.length))}`,
        slot,
        observed: ['not in the database'],
      })),
    { heading: '## Joins', slot: 'joins', observed: [...table.joins, ...table.guesses].map(observeJoin) },
    { heading: '## Traps', slot: 'traps', observed: table.measuredTraps },
    { heading: '## Notes', slot: 'notes' },
  ]);
}
