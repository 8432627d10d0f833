import { shortId } from '@terno/internal/messages/wording';
import { headOf } from '@terno/internal/text';
import type { Memory, MemoryStore } from '@terno/memory';
import { TernoError } from '@terno/protocol';
import type { ConversationStore } from '@terno/store';
import { conversationsHolding } from '../saved-conversations.js';
import type { Command, Shown } from '../session/command.js';

const ACTIONS = ['list', 'show', 'search', 'forget', 'restore'] as const;
const SEARCH_RESULTS = 10;
const SUMMARY_LENGTH = 100;
/** A shorter text is in many conversations by chance. */
const TELLING_LENGTH = 6;

export interface MemoryRequest {
  action: (typeof ACTIONS)[number];
  /** A name, or the words to search for. */
  subject: string;
  permanently?: boolean;
}

export interface MemoryOutcome {
  /** For programs. */
  data: unknown;
  show: Shown;
}

export const MEMORY_COMMAND: Command = {
  name: 'memory',
  argumentHint: '[action]',
  description: 'list, show, search, forget, restore',
  async run({ args, session, signal }) {
    const { memory, conversations } = session.agent.features;
    if (!memory)
      throw new TernoError('configuration', 'Memory is off in this chat. See --no-memory and TERNO_MEMORY_ENABLED.');
    const [word = 'list', ...rest] = args.split(/\s+/).filter(Boolean);
    const action = ACTIONS.find((each) => each === word);
    const subject = rest.filter((each) => each !== '--permanently').join(' ');
    if (!action || (action === 'list') !== (subject === ''))
      throw new TernoError(
        'invalid_input',
        'Use /memory [list | show NAME | search WORDS | forget NAME | restore NAME].',
      );
    const request = { action, subject, permanently: rest.includes('--permanently') };
    const { user } = session.conversation;
    return { show: (await manageMemory(memory, request, { signal, conversations, user })).show };
  },
};

/** What `/memory` and `terno memory` do. With `conversations`, erasing says which of them still hold the text. */
export async function manageMemory(
  memories: MemoryStore,
  request: MemoryRequest,
  { signal, conversations, user }: { signal?: AbortSignal; conversations?: ConversationStore; user?: string } = {},
): Promise<MemoryOutcome> {
  const store = user === undefined ? memories : memories.forUser(user);
  const { subject, permanently = false } = request;
  switch (request.action) {
    case 'list':
      return listing(await store.list(), `No memories yet in ${store.dir}.`);
    case 'search':
      return listing(await store.search(subject, { k: SEARCH_RESULTS, signal }), 'No memory matches.');
    case 'show': {
      const memory = await store.get(subject);
      if (!memory) throw await unknownName(store, subject);
      return { data: memory, show: describe(memory) };
    }
    case 'forget': {
      if (permanently) return erase(store, subject, conversations, user);
      if (!(await store.forget(subject))) throw await unknownName(store, subject);
      const line = `Forgot ${subject}. To undo: terno memory restore ${subject}`;
      return { data: { forgotten: subject, permanently }, show: line };
    }
    case 'restore': {
      const memory = await store.restore(subject);
      if (!memory) throw new TernoError('invalid_input', `The trash has no memory named "${subject}". Check the name.`);
      return { data: memory, show: `Restored ${subject}.` };
    }
  }
}

/** A memory's text is also in the conversation that taught it, and in those that recalled it. */
async function erase(
  store: MemoryStore,
  name: string,
  conversations: ConversationStore | undefined,
  user: string | undefined,
): Promise<MemoryOutcome> {
  // One that is in the trash can be read only by bringing it back.
  const memory = (await store.get(name)) ?? (await store.restore(name));
  if (!(await store.forget(name, { permanently: true }))) throw await unknownName(store, name);
  const texts = [`<memory name=${JSON.stringify(name)}`, memory?.body ?? ''].filter(
    ({ length }) => length >= TELLING_LENGTH,
  );
  const holding = conversations ? await conversationsHolding(conversations, texts, user) : [];
  const saved = (await conversations?.list({ limit: Number.POSITIVE_INFINITY, user })) ?? [];
  const remainsIn = saved
    .map(({ id }) => id)
    .filter((id) => holding.includes(id) || memory?.source?.endsWith(` ${id}`));
  const ids = remainsIn.map(shortId).join(' ');
  const count = remainsIn.length === 1 ? '1 saved conversation' : `${remainsIn.length} saved conversations`;
  const rest = ids && ` Its text remains in ${count}. To delete that too: terno conversations delete ${ids}`;
  return {
    data: { forgotten: name, permanently: true, remainsIn },
    show: `Erased ${name}.${rest}`,
  };
}

function listing(memories: readonly Memory[], whenEmpty: string): MemoryOutcome {
  const rows = memories.map(({ name, type, learnedAt, description, body, changedFiles }) => [
    name,
    type,
    learnedAt.slice(0, 10),
    `${changedFiles.length > 0 ? '[stale] ' : ''}${headOf(description || body, SUMMARY_LENGTH)}`,
  ]);
  return {
    data: memories,
    show: rows.length > 0 ? { type: 'rows', rows: [['NAME', 'TYPE', 'LEARNED', 'DESCRIPTION'], ...rows] } : whenEmpty,
  };
}

function describe({ name, type, description, body, learnedAt, source, files, changedFiles, path }: Memory): string {
  return [
    `${name} (${type}) ${description}`,
    `\n${body}\n`,
    `Learned ${learnedAt}${source ? ` from ${source}` : ''}`,
    `Saved in ${path}`,
    ...files.map(
      (file) => `Rests on ${file.path}${changedFiles.includes(file.path) ? ', which has changed: stale' : ''}`,
    ),
  ].join('\n');
}

async function unknownName(store: MemoryStore, name: string): Promise<TernoError> {
  const close = (await store.search(name, { k: 3, embedderWaitMs: 0 })).map((hit) => hit.name);
  const advice = close.length > 0 ? `Did you mean ${close.join(', or ')}?` : 'See the names with: terno memory list';
  return new TernoError('invalid_input', `No memory is named "${name}". ${advice}`);
}
