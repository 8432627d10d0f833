import { saveExamples } from '../base/pages.js';
import { saveTablePage } from '../base/table-page.js';
import { withoutValues } from '../crawl/vet.js';
import type { Run } from './run.js';

/** Takes values that are no longer kept, by table, out of what the model wrote when it could see them. */
export async function forgetValues(run: Run, dropped: ReadonlyMap<string, readonly string[]>): Promise<void> {
  if (dropped.size === 0) return;
  const { tables } = run.contents();
  const warn = (path: string): unknown =>
    run.warnings.add(`Your words in ${path} quote a value that may be personal. Read them before you commit the file.`);
  for (const [name, values] of dropped) {
    const [file, table] = [run.folder.table(name), tables.get(name)];
    for (const [slot, text] of file.slots) {
      const masked = withoutValues(text, values);
      if (masked === text) continue;
      if (file.isUsers(slot)) warn(file.path);
      else file.basis = undefined;
      file.generate(slot, masked);
    }
    if (table) await saveTablePage(file, table);
  }
  const claims = run.store.read('claims') ?? [];
  run.store.write(
    'claims',
    claims.filter(({ table }) => !dropped.has(table)),
  );

  const all = [...dropped.values()].flat();
  const examples = run.folder.examples();
  const quoting = [...examples.slots].filter((entry) => withoutValues(entry.join('\n'), all) !== entry.join('\n'));
  for (const [slot] of quoting) {
    if (examples.isUsers(slot)) warn(examples.path);
    else examples.basis = undefined;
    examples.generate(slot, '');
  }
  if (quoting.length > 0) await saveExamples(examples);
}
