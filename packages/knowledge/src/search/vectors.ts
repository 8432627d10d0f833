import { VectorIndex } from '@terno/internal/ranking/vectors';
import { type Embedder, TernoError } from '@terno/protocol';
import type { TableKnowledge } from '../base/contents.js';
import type { KnowledgeStore } from '../base/store.js';
import { fingerprintOf } from '../crawl/profile.js';
import { wordsOf } from '../names.js';

const BATCH = 64;

function textOf({ table, columns, description, comment }: TableKnowledge): string {
  const spaced = (name: string): string => wordsOf(name).join(' ');
  return `${spaced(table)}: ${description?.text ?? comment ?? ''} ${columns.map(({ name }) => spaced(name)).join(', ')}`.slice(
    0,
    2000,
  );
}

/** Embeds the tables whose text or embedder has changed, and saves each batch as it comes. */
export async function embedTables(
  tables: Iterable<TableKnowledge>,
  embedder: Embedder,
  store: KnowledgeStore,
  signal?: AbortSignal,
): Promise<VectorIndex<string> | undefined> {
  const entries = [...tables].map((table) => ({
    id: table.table,
    text: textOf(table),
    key: fingerprintOf([embedder.id, textOf(table)]),
  }));
  const vectors = store.vectors();
  const missing = entries.filter(({ key }) => !vectors.has(key));
  for (let start = 0; start < missing.length; start += BATCH) {
    const batch = missing.slice(start, start + BATCH);
    const made = await embedder.embed(
      batch.map(({ text }) => text),
      { signal },
    );
    if (made.length !== batch.length)
      throw new TernoError('invalid_output', 'The embedder must give one vector for each text.');
    const added = batch.map(({ key }, at): [string, Float32Array] => [key, made[at] as Float32Array]);
    for (const [key, vector] of added) vectors.set(key, vector);
    store.saveVectors(added, []);
  }
  const used = new Set(entries.map(({ key }) => key));
  if (missing.length > 0)
    store.saveVectors(
      [],
      [...vectors.keys()].filter((key) => !used.has(key)),
    );

  let index: VectorIndex<string> | undefined;
  for (const { id, key } of entries) {
    const vector = vectors.get(key) as Float32Array;
    index ??= new VectorIndex(vector.length);
    index.set(id, vector);
  }
  return index;
}
