import { realpathSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { TernoError } from '@terno/protocol';
import type { Dialect } from '../engines/dialect.js';
import { personalDecisions } from './contents.js';
import type { Folder } from './folder.js';
import type { KnowledgeStore } from './store.js';

/** A file is also known by its path from the folder, so that a project can be moved or copied. */
export function locationsOf({ location, name }: Dialect, folder: Folder): string[] {
  if (location === undefined) return [name];
  return isAbsolute(location) ? [location, relative(realpathSync.native(folder.path), location)] : [location];
}

/** `Personal: no` was said of the researched data. Another database may hold real values in the same columns. */
export function refuseUnmaskingElsewhere(store: KnowledgeStore, folder: Folder, dialect: Dialect): void {
  const recorded = store.read('locations');
  const researched = recorded?.[0] ?? store.read('database');
  const here = recorded ? locationsOf(dialect, folder) : [dialect.name];
  if (researched === undefined || (recorded ?? [researched]).some((location) => here.includes(location))) return;
  const [first, ...more] = [...folder.tables()].flatMap(([table, file]) =>
    [...personalDecisions(file)].flatMap(([column, personal]) => (personal ? [] : `${table}.${column}`)),
  );
  if (first === undefined) return;
  const columns = more.length > 0 ? `${first} and ${more.length} more` : first;
  throw new TernoError(
    'configuration',
    `${folder.path} holds research on ${researched}, and its "Personal: no" would unmask ${columns} in ${here[0]}. Choose another dir. If that data is not personal there either, delete ${folder.storePath} and run research again.`,
  );
}
