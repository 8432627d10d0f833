import type { Memory, MemoryStore } from './memory-store.js';

/**
 * One store over a project's memories and the person's own, which follow them between projects. Of two with one name,
 * the project's counts. A service's users have only their own in `project`. Closing closes both.
 */
export function withPersonalMemories(project: MemoryStore, personal: MemoryStore): MemoryStore {
  const marked = <Item extends Memory | undefined>(memory: Item): Item => memory && { ...memory, personal: true };
  const merge = <Item extends Memory>(local: Item[], own: Item[]): Item[] => [
    ...local,
    ...own.filter(({ name }) => !local.some((other) => other.name === name)).map(marked),
  ];
  const get: MemoryStore['get'] = async (name) => (await project.get(name)) ?? marked(await personal.get(name));
  const close = async (): Promise<void> => void (await Promise.all([project.close(), personal.close()]));
  const both: MemoryStore = {
    ...project,
    forUser: (user) => (user === undefined ? both : project.forUser(user)),
    get,
    async save(memory) {
      if (!(memory?.personal ?? (typeof memory?.name === 'string' && (await get(memory.name))?.personal)))
        return project.save(memory);
      // A file of this project says nothing in another.
      const saved = await personal.save({ ...memory, files: [] });
      await project.forget(memory.name);
      return marked(saved);
    },
    async list(options) {
      const all = merge(await project.list(options), await personal.list(options));
      return all.sort((a, b) => (a.name < b.name ? -1 : 1));
    },
    async search(query, options = {}) {
      const [local, own] = await Promise.all([project.search(query, options), personal.search(query, options)]);
      if (own.length === 0) return local;
      // A score holds only within one search.
      return merge(local, own)
        .sort((a, b) => b.relevance - a.relevance)
        .slice(0, options.k ?? 5);
    },
    async forget(name, options) {
      const found = await project.forget(name, options);
      return found && !options?.permanently ? true : (await personal.forget(name, options)) || found;
    },
    restore: async (name) => marked(await personal.restore(name)) ?? project.restore(name),
    close,
    [Symbol.asyncDispose]: close,
  };
  return both;
}
