import { createHash } from 'node:crypto';
import type { JsonObject, Message, RunIdentity } from '@terno/protocol';

const MAX_REMEMBERED = 20_000;

export function hashOf(data: Buffer | string): string {
  return createHash('sha256').update(data).digest('hex');
}

interface Seen {
  sha256: string;
  /** How many lines from the top were read. Absent when all were. */
  readTo?: number;
}

/** What each conversation last saw of each file, so that it can't overwrite a change that it doesn't know of. */
export class SeenFiles {
  readonly #hashes = new Map<string, Seen>();

  /** Gives the memo for the call's result. */
  note({ conversationId }: RunIdentity, path: string, bytes: Buffer, readTo?: number): JsonObject {
    const seen = { sha256: hashOf(bytes), ...(readTo !== undefined && { readTo }) };
    this.#set(keyOf(conversationId, path), seen);
    return { seenFile: path, ...seen };
  }

  /** As `note`, for the lines from `first` up to `next`, or to the end. They add to what was read of the same content. */
  noteLines(run: RunIdentity, path: string, bytes: Buffer, first: number, next?: number): JsonObject {
    const earlier = this.lastSeen(run, path);
    const before = earlier && earlier.sha256 === hashOf(bytes) ? earlier.readTo : 0;
    if (before === undefined || first > before + 1) return this.note(run, path, bytes, before);
    return this.note(run, path, bytes, next && Math.max(before, next - 1));
  }

  /** Takes up what a conversation saw in another process. */
  restore(conversationId: string, messages: readonly Message[]): void {
    const results = messages.flatMap((message) => (message.role === 'tool' ? message.content : []));
    for (const { memo } of results.reverse()) {
      if (typeof memo?.seenFile !== 'string') continue;
      const key = keyOf(conversationId, memo.seenFile);
      const readTo = typeof memo.readTo === 'number' ? memo.readTo : undefined;
      if (!this.#hashes.has(key)) this.#set(key, { sha256: String(memo.sha256), readTo });
    }
  }

  /** Undefined for a file that the conversation has not seen. */
  lastSeen({ conversationId }: RunIdentity, path: string): Seen | undefined {
    return this.#hashes.get(keyOf(conversationId, path));
  }

  #set(key: string, seen: Seen): void {
    this.#hashes.delete(key);
    this.#hashes.set(key, seen);
    const [oldest] = this.#hashes.keys();
    if (oldest !== undefined && this.#hashes.size > MAX_REMEMBERED) this.#hashes.delete(oldest);
  }
}

function keyOf(conversationId: string, path: string): string {
  return `${conversationId}\0${path}`;
}
