import { headOf, printable } from '@terno/internal/text';
import { shortId } from '@terno/internal/wording';
import type { Memory, MemoryStore } from '@terno/memory';
import { TernoError } from '@terno/protocol';
import { conversationsHolding, createEmbedder, openProjectConversations, openProjectMemory } from '@terno/sdk';
import type { ConversationStore } from '@terno/store';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { print, printJson, printTable, stdoutColors } from '../output/print.js';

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

interface Outcome {
  json: unknown;
  show(): void;
}

export async function memoryCommand(context: CommandContext, request: MemoryRequest): Promise<number> {
  const config = await context.config();
  const onNotice = (message: string): void => context.notice(message, 'warning');
  const embedder = request.action === 'search' ? await createEmbedder(config) : undefined;
  const store = await openProjectMemory(config, { embedder, onNotice });
  try {
    const outcome = await perform(store, request, context.signal, await openProjectConversations(config));
    if (context.flags.json) printJson(outcome.json);
    else outcome.show();
    return EXIT.done;
  } finally {
    await store.close();
    await embedder?.close?.();
  }
}

/** `/memory` in chat. `typed` is the rest of the line. */
export async function memorySlashCommand(
  store: MemoryStore | undefined,
  typed: string,
  signal?: AbortSignal,
  conversations?: ConversationStore,
): Promise<void> {
  if (!store)
    throw new TernoError('configuration', 'Memory is off in this chat. See --no-memory and TERNO_MEMORY_ENABLED.');
  const [word = 'list', ...rest] = typed.split(/\s+/).filter(Boolean);
  const action = ACTIONS.find((each) => each === word);
  const subject = rest.filter((each) => each !== '--permanently').join(' ');
  if (!action || (action === 'list') !== (subject === '')) {
    throw new TernoError(
      'invalid_input',
      'Use /memory [list | show NAME | search WORDS | forget NAME | restore NAME].',
    );
  }
  (
    await perform(store, { action, subject, permanently: rest.includes('--permanently') }, signal, conversations)
  ).show();
}

async function perform(
  store: MemoryStore,
  request: MemoryRequest,
  signal: AbortSignal | undefined,
  conversations: ConversationStore | undefined,
): Promise<Outcome> {
  const { subject, permanently = false } = request;
  switch (request.action) {
    case 'list':
      return listing(await store.list(), `No memories yet in ${store.dir}.`);
    case 'search':
      return listing(await store.search(subject, { k: SEARCH_RESULTS, signal }), 'No memory matches.');
    case 'show': {
      const memory = await store.get(subject);
      if (!memory) throw await unknownName(store, subject);
      return { json: memory, show: () => printMemory(memory) };
    }
    case 'forget': {
      if (permanently) return erase(store, subject, conversations);
      if (!(await store.forget(subject))) throw await unknownName(store, subject);
      const line = `Forgot ${subject}. To undo: terno memory restore ${subject}`;
      return { json: { forgotten: subject, permanently }, show: () => print(printable(line)) };
    }
    case 'restore': {
      const memory = await store.restore(subject);
      if (!memory) throw new TernoError('invalid_input', `The trash has no memory named "${subject}". Check the name.`);
      return { json: memory, show: () => print(printable(`Restored ${subject}.`)) };
    }
  }
}

/** A memory's text is also in the conversation that taught it, and in those that recalled it. */
async function erase(store: MemoryStore, name: string, conversations: ConversationStore | undefined): Promise<Outcome> {
  // One that is in the trash can be read only by bringing it back.
  const memory = (await store.get(name)) ?? (await store.restore(name));
  if (!(await store.forget(name, { permanently: true }))) throw await unknownName(store, name);
  const texts = [`<memory name=${JSON.stringify(name)}`, memory?.body ?? ''].filter(
    ({ length }) => length >= TELLING_LENGTH,
  );
  const holding = conversations ? await conversationsHolding(conversations, texts) : [];
  const saved = (await conversations?.list({ limit: Number.POSITIVE_INFINITY })) ?? [];
  const remainsIn = saved
    .map(({ id }) => id)
    .filter((id) => holding.includes(id) || memory?.source?.endsWith(` ${id}`));
  const ids = remainsIn.map(shortId).join(' ');
  const count = remainsIn.length === 1 ? '1 saved conversation' : `${remainsIn.length} saved conversations`;
  const rest = ids && ` Its text remains in ${count}. To delete that too: terno conversations delete ${ids}`;
  return {
    json: { forgotten: name, permanently: true, remainsIn },
    show: () => print(printable(`Erased ${name}.${rest}`)),
  };
}

function listing(memories: readonly Memory[], whenEmpty: string): Outcome {
  const rows = memories.map(({ name, type, learnedAt, description, body, changedFiles }) => [
    name,
    type,
    learnedAt.slice(0, 10),
    `${changedFiles.length > 0 ? '[stale] ' : ''}${headOf(description || body, SUMMARY_LENGTH)}`,
  ]);
  return {
    json: memories,
    show: () =>
      rows.length > 0 ? printTable([['NAME', 'TYPE', 'LEARNED', 'DESCRIPTION'], ...rows]) : print(printable(whenEmpty)),
  };
}

function printMemory({ name, type, description, body, learnedAt, source, files, changedFiles, path }: Memory): void {
  const { bold, dim, yellow } = stdoutColors;
  print(`${bold(printable(name))} (${type}) ${printable(description)}`);
  print(`\n${printable(body)}\n`);
  print(dim(printable(`Learned ${learnedAt}${source ? ` from ${source}` : ''}\nSaved in ${path}`)));
  for (const file of files) {
    const line = printable(`Rests on ${file.path}`);
    print(changedFiles.includes(file.path) ? yellow(`${line}, which has changed: stale`) : dim(line));
  }
}

async function unknownName(store: MemoryStore, name: string): Promise<TernoError> {
  const close = (await store.search(name, { k: 3, embedderWaitMs: 0 })).map((hit) => hit.name);
  const advice = close.length > 0 ? `Did you mean ${close.join(', or ')}?` : 'See the names with: terno memory list';
  return new TernoError('invalid_input', `No memory is named "${name}". ${advice}`);
}
