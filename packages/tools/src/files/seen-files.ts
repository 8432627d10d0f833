import { createHash } from 'node:crypto';
import type { JsonObject, Message, RunIdentity } from '@terno/protocol';

const MAX_REMEMBERED = 20_000;

export function hashOf(data: Buffer | string): string {
  return createHash('sha256').update(data).digest('hex');
}

/** What each conversation last saw of each file, so that it can't overwrite a change that it doesn't know of. */
export class SeenFiles {
  readonly #hashes = new Map<string, string>();

  /** Gives the memo for the call's result. */
  note({ conversationId }: RunIdentity, path: string, bytes: Buffer): JsonObject {
    const sha256 = hashOf(bytes);
    this.#set(keyOf(conversationId, path), sha256);
    return { seenFile: path, sha256 };
  }

  /** Takes up what a conversation saw in another process. */
  restore(conversationId: string, messages: readonly Message[]): void {
    const results = messages.flatMap((message) => (message.role === 'tool' ? message.content : []));
    for (const { memo } of results.reverse()) {
      if (typeof memo?.seenFile !== 'string') continue;
      const key = keyOf(conversationId, memo.seenFile);
      if (!this.#hashes.has(key)) this.#set(key, String(memo.sha256));
    }
  }

  /** Undefined for a file that the conversation has not seen. */
  hashFor({ conversationId }: RunIdentity, path: string): string | undefined {
    return this.#hashes.get(keyOf(conversationId, path));
  }

  #set(key: string, hash: string): void {
    this.#hashes.delete(key);
    this.#hashes.set(key, hash);
    const [oldest] = this.#hashes.keys();
    if (oldest !== undefined && this.#hashes.size > MAX_REMEMBERED) this.#hashes.delete(oldest);
  }
}

function keyOf(conversationId: string, path: string): string {
  return `${conversationId}\0${path}`;
}
