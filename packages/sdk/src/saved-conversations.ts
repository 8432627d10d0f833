import { userFolder } from '@terno/internal/state/user-folder';
import { type Message, TernoError } from '@terno/protocol';
import type { ConversationStore } from '@terno/store';
import type { Config } from './config/load-config.js';
import { privateFolder } from './config/project.js';
import { listAll } from './reopen.js';

/** Deletes conversations, with their undo data and the attachments that no other conversation in the store has. */
export async function deleteConversations(
  config: Config,
  store: ConversationStore,
  ids: readonly string[],
): Promise<void> {
  const all = await listAll(store);
  const owners = new Map(all.map(({ id, user }) => [id, user]));
  for (const user of new Set(ids.map((id) => owners.get(id)))) {
    const isTheirs = (id: string): boolean => owners.get(id) === user;
    await deleteOwn(config, store, new Set(ids.filter(isTheirs)), { user, all: [...owners.keys()].filter(isTheirs) });
  }
}

/** Each user has copies of their own. */
async function deleteOwn(
  config: Config,
  store: ConversationStore,
  doomed: ReadonlySet<string>,
  { user, all }: { user: string | undefined; all: readonly string[] },
): Promise<void> {
  const { attachmentIdsIn, attachmentOwners, deleteAttachments, deleteUndoData } = await import('@terno/tools');
  const dir = userFolder(privateFolder(config, 'attachments'), user);
  const owners = await attachmentOwners(dir);
  const attachments = new Set([...owners].flatMap(([each, ids]) => (ids.some((id) => doomed.has(id)) ? each : [])));
  for (const id of doomed) for (const each of attachmentIdsIn((await readable(store, id)) ?? [])) attachments.add(each);
  for (const id of attachments.size > 0 ? all : []) {
    if (doomed.has(id)) continue;
    const messages = await readable(store, id);
    // One that can't be read has those that it attached, and may have any whose owners are unknown.
    for (const each of messages ? [] : attachments)
      if (!owners.get(each)?.length || owners.get(each)?.includes(id)) attachments.delete(each);
    for (const each of attachmentIdsIn(messages ?? [])) attachments.delete(each);
    if (attachments.size === 0) break;
  }
  // The log goes last, so that after a failure the same command finds the rest.
  await deleteAttachments(dir, attachments);
  for (const conversationId of doomed) {
    await deleteUndoData({ undoDir: privateFolder(config, 'undo'), conversationId });
    await store.delete(conversationId);
  }
}

/** The ids of the conversations whose log has any of these texts, as said, recalled or returned by a tool. */
export async function conversationsHolding(
  store: ConversationStore,
  texts: readonly string[],
  user?: string,
): Promise<string[]> {
  const wanted = texts.filter((text) => text.trim() !== '').map((text) => JSON.stringify(text.trim()).slice(1, -1));
  const ids: string[] = [];
  for (const { id } of await listAll(store, user)) {
    const log = JSON.stringify((await readable(store, id)) ?? []);
    if (wanted.some((text) => log.includes(text))) ids.push(id);
  }
  return ids;
}

/** Undefined for a log that is damaged or of a newer format. */
function readable(store: ConversationStore, id: string): Promise<Message[] | undefined> {
  return store.history(id).catch((error: unknown) => {
    if (!(error instanceof TernoError)) throw error;
    return error.code === 'not_found' ? [] : undefined;
  });
}
