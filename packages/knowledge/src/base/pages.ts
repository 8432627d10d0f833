import { SCOPE_SLOT } from './folder.js';
import type { NotesFile } from './notes-file.js';

export const EXAMPLE_SLOT = '? ';

export function saveContext(file: NotesFile): Promise<void> {
  return file.save([
    { heading: '# Organisation', slot: 'description' },
    { heading: '## Answers', slot: 'answers' },
    { heading: '## Glossary', slot: 'glossary' },
    ...(file.text('definitions') ? [{ heading: '## Definitions', slot: 'definitions' }] : []),
    ...(file.text(SCOPE_SLOT) ? [{ heading: '## Tables to research', slot: SCOPE_SLOT }] : []),
  ]);
}

export function saveExamples(file: NotesFile): Promise<void> {
  const slots = [...file.slots.keys()].filter((slot) => slot.startsWith(EXAMPLE_SLOT) && file.text(slot));
  return file.save([
    { heading: '# Verified examples', slot: 'description' },
    ...slots.map((slot) => ({ heading: `## ${slot.slice(EXAMPLE_SLOT.length)}`, slot })),
  ]);
}
