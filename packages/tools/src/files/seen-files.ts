import { createHash } from 'node:crypto';
import type { RunIdentity } from '@terno/protocol';

const MAX_REMEMBERED = 20_000;

export function hashOf(data: Buffer | string): string {
  return createHash('sha256').update(data).digest('hex');
}

/** What each conversation last saw of each file, so that it can't overwrite a change that it doesn't know of. */
export class SeenFiles {
  readonly #hashes = new Map<string, string>();

  note(scope: RunIdentity, path: string, bytes: Buffer): void {
    const key = keyOf(scope, path);
    this.#hashes.delete(key);
    this.#hashes.set(key, hashOf(bytes));
    const [oldest] = this.#hashes.keys();
    if (oldest !== undefined && this.#hashes.size > MAX_REMEMBERED) this.#hashes.delete(oldest);
  }

  /** False for a file that the conversation has not seen. */
  changed(scope: RunIdentity, path: string, bytes: Buffer): boolean {
    const hash = this.#hashes.get(keyOf(scope, path));
    return hash !== undefined && hash !== hashOf(bytes);
  }
}

function keyOf(scope: RunIdentity, path: string): string {
  return `${scope.conversationId}\0${path}`;
}
