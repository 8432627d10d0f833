import type { ConversationLog } from '@terno/store';

const MAX_CHATS = 10_000;

/** For an agent that saves nothing: the latest chats, for as long as the process lasts. */
export function memoryLog(): ConversationLog {
  const chats = new Map<string, string[]>();
  return {
    async append(id, position, entry) {
      const entries = chats.get(id) ?? [];
      if (entries.length !== position) return false;
      chats.delete(id);
      chats.set(id, [...entries, entry]);
      if (chats.size > MAX_CHATS) chats.delete(chats.keys().next().value as string);
      return true;
    },
    read: async (id) => chats.get(id) ?? [],
    list: async () => [],
    delete: async (id) => void chats.delete(id),
  };
}
