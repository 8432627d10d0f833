import { createStateFolder } from '@terno/internal/state/state-folder';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Catalog, Dialect } from '../engines/dialect.js';
import { tableId } from '../engines/sql-text.js';
import type { Folder } from './folder.js';
import { type KnowledgeStore, openKnowledgeStore } from './store.js';

export async function createFolder(folder: Folder): Promise<void> {
  await createStateFolder(folder.path, ['knowledge.db*', 'report.html', '.*.tmp']).catch((cause) => {
    throw new TernoError('storage', `Can't create ${folder.path}: ${messageOf(cause)}. Choose another dir.`, { cause });
  });
}

export async function createStore(folder: Folder): Promise<KnowledgeStore> {
  await createFolder(folder);
  return openKnowledgeStore(folder.storePath);
}

/** A copy of the same database under another name is fine: it has the same tables. */
export async function requireSameDatabase(
  store: KnowledgeStore,
  folder: Folder,
  dialect: Dialect,
  readCatalog: () => Promise<Catalog>,
): Promise<void> {
  const researched = store.read('database');
  if (researched === undefined || researched === dialect.name) return;
  const { tables, defaultSchema } = await readCatalog();
  const live = new Set(tables.map((table) => tableId(table, defaultSchema)));
  const known = store.tables();
  if (known.filter(({ table }) => live.has(table)).length * 2 >= known.length) return;
  throw new TernoError(
    'configuration',
    `${folder.path} holds research on ${researched}, not on ${dialect.name}. Choose another dir, or move that one away.`,
  );
}
