import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Message } from '@terno/protocol';

/** The frame that the plugin puts around each file. */
const FRAME = /^<attachment name="(?:[^"\\]|\\.)*" id="([0-9a-f]{16})"/;

/** The ids of the files that were attached to these messages. */
export function attachmentIdsIn(messages: readonly Message[]): string[] {
  const parts = messages.flatMap((message) => (message.role === 'user' ? message.content : []));
  return parts.flatMap(
    (part) => (part.type === 'text' && part.source === 'attachments' && FRAME.exec(part.text)?.[1]) || [],
  );
}

/** Deletes the copies in the plugin's `dir`. Conversations that attached the same bytes share one copy. */
export async function deleteAttachments(dir: string, ids: Iterable<string>): Promise<void> {
  for (const id of ids) if (/^[0-9a-f]{16}$/.test(id)) await rm(join(dir, id), { recursive: true, force: true });
}
