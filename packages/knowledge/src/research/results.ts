import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { headingOf } from '../base/folder.js';
import { describeSize } from '../base/observations.js';
import { saveContext, saveExamples } from '../base/pages.js';
import { saveTablePage, saveWordsOnly } from '../base/table-page.js';
import type { Catalog } from '../engines/dialect.js';
import { tableId } from '../engines/sql-text.js';
import { renderReport } from '../report/html.js';
import { embedTables } from '../search/vectors.js';
import { type Outcome, plural, type Run } from './run.js';

const GUIDE = `Commit this folder, and edit the files in \`tables/\`, \`context.md\` and \`examples.md\`. Your words are read back, and
research never replaces them. This index, and every line that begins with \`> Observed:\`, is written afresh each time.

| To | Write |
|---|---|
| Describe a table or a column | Any text under its heading |
| Reject generated text | Delete it |
| Mask or unmask a column | \`Personal: yes\` or \`Personal: no\` under its heading |
| Add or remove a join | \`Join: a.x = b.y\` or \`Not a join: a.x = b.y\` under Joins |`;

export async function embed(run: Run): Promise<Outcome> {
  const { embedder, signal } = run.options;
  if (!embedder) return { status: 'skipped', detail: 'it needs an embedder; search uses keywords' };
  const index = await embedTables(run.contents().tables.values(), embedder, run.store, signal);
  return { status: 'done', detail: plural(index?.size ?? 0, 'table') };
}

export async function writeFiles(run: Run, catalog: Catalog): Promise<Outcome> {
  const { folder } = run;
  const contents = run.contents();
  for (const problem of contents.problems) run.warnings.add(problem);
  const index = new Map<string, string>();
  await run.each([...contents.tables.values()], async (table) => {
    const file = folder.table(table.table);
    index.set(
      table.table,
      `- [${headingOf(table.table)}](tables/${encodeURIComponent(basename(file.path))}): ${describeSize(table)}`,
    );
    await saveTablePage(file, table);
  });
  const existing = new Set(catalog.tables.map((table) => tableId(table, catalog.defaultSchema)));
  for (const [name, file] of folder.tables()) {
    if (contents.tables.has(name) || file.table === undefined) continue;
    const written = [...file.slots.keys()].filter((slot) => file.text(slot));
    const hasOwnWords = written.some((slot) => file.isUsers(slot));
    if (existing.has(name) && hasOwnWords) await saveWordsOnly(file, name);
    else if (!existing.has(name) && (hasOwnWords || (file.basis && written.length > 0)))
      run.warnings.add(
        `${name} is not in the database. Its descriptions are kept in ${file.path}; delete that file if it is gone for good.`,
      );
    else await rm(file.path, { force: true });
  }
  await saveContext(folder.context());
  await saveExamples(folder.examples());

  const left = run.tasks
    .filter(({ status }) => status === 'skipped' || status === 'failed')
    .map(({ task, status, detail }) => `- ${task}: ${status}, ${detail}`);
  const tables = [...contents.tables.keys()].map((name) => index.get(name)).join('\n');
  const sections = [
    `# ${headingOf(run.dialect.name)}`,
    GUIDE,
    '## Tables',
    tables,
    ...(left.length > 0 ? ['## Not done in the last run', left.join('\n')] : []),
  ];
  await writeAtomic(join(folder.path, 'index.md'), `${sections.join('\n\n')}\n`);
  await writeAtomic(
    folder.reportPath,
    await renderReport({
      name: run.dialect.name,
      contents,
      store: run.store,
      folder,
      tasks: run.tasks,
      warnings: [...run.warnings],
    }),
  );
  return { status: 'done', detail: 'Markdown and report.html' };
}
