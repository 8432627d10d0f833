import { basename } from 'node:path';
import type { Memory, MemoryStore } from '@terno/memory';
import type { Config } from '../config/load-config.js';
import { trackedIn } from '../config/tracked-files.js';

const MAX_NAMED = 10;
const MAX_SEARCH_RESULTS = 1000;
const isMemory = (name: string): boolean => /^[^/]+\.md$/i.test(name) && name !== 'MEMORY.md';

/** Memories that git tracks came with the clone, so until they are trusted, the store is given without them. */
export async function withoutUntrustedMemories(store: MemoryStore, { trusts, project }: Config): Promise<MemoryStore> {
  const tracked = await trackedIn(store.dir, project.root, isMemory);
  const names = new Set(tracked.map(({ name }) => name));
  if (names.size === 0) return store;
  const more = names.size > MAX_NAMED ? `, and ${names.size - MAX_NAMED} more` : '';
  const effects = [`recall the memories that git tracks: ${[...names].slice(0, MAX_NAMED).join(', ')}${more}`];
  // By what is committed, so that a pull asks again and the agent's own saves don't.
  if (await trusts({ path: store.dir, content: tracked.map(({ entry }) => entry).join('\n'), effects })) return store;

  const isOwn = ({ path }: Memory): boolean => !names.has(basename(path));
  return {
    ...store,
    get: async (name) => [await store.get(name)].find((memory) => memory && isOwn(memory)),
    list: async (options) => (await store.list(options)).filter(isOwn),
    async search(query, { k = 5, ...options } = {}) {
      const hits = await store.search(query, {
        ...options,
        k: Math.min(k + names.size, Math.max(k, MAX_SEARCH_RESULTS)),
      });
      return hits.filter(isOwn).slice(0, k);
    },
    async save(memory) {
      const saved = await store.save(memory);
      names.delete(basename(saved.path));
      return saved;
    },
  };
}
