import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Message } from '@terno/protocol';

const ID = /^[0-9a-f]{16}$/;
/** Beside each copy: the ids of the conversations that attached it, one to a line. */
export const OWNERS_FILE = 'conversations';
/** The frame that the plugin puts around each file. */
const FRAME = /^<attachment name="(?:[^"\\]|\\.)*" id="([0-9a-f]{16})"/;

/** The ids of the files that were attached to these messages. */
export function attachmentIdsIn(messages: readonly Message[]): string[] {
  const parts = messages.flatMap((message) => (message.role === 'user' ? message.content : []));
  return parts.flatMap(
    (part) => (part.type === 'text' && part.source === 'attachments' && FRAME.exec(part.text)?.[1]) || [],
  );
}

/** For each copy in the plugin's `dir`, the conversations that attached it. Forks aren't listed, and 0.1.0 listed none. */
export async function attachmentOwners(dir: string): Promise<Map<string, string[]>> {
  const owners = new Map<string, string[]>();
  for (const id of await readdir(dir).catch(() => [])) if (ID.test(id)) owners.set(id, await ownersOf(dir, id));
  return owners;
}

export async function ownersOf(dir: string, id: string): Promise<string[]> {
  return (await readFile(join(dir, id, OWNERS_FILE), 'utf8').catch(() => '')).split('\n').filter(Boolean);
}

/** Deletes the copies in the plugin's `dir`. Conversations that attached the same bytes share one copy. */
export async function deleteAttachments(dir: string, ids: Iterable<string>): Promise<void> {
  for (const id of ids) if (ID.test(id)) await rm(join(dir, id), { recursive: true, force: true });
}
