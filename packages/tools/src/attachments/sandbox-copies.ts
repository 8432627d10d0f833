import { readFile } from 'node:fs/promises';
import { messageOf, tailOf } from '@terno/internal/text';
import type { Message, RunScope, Sandbox } from '@terno/protocol';
import type { AttachmentStore, StoredFile } from './store.js';

const MAX_BYTES = 256 * 2 ** 20;
const ANNOUNCED = /^<attachment [^\n]* sandbox_path="(attachments\/([0-9a-f]{16})\/[^"/\\\n]+)">\n/;

/** Copies attached files into a sandbox when code is about to run there, so that attaching alone never starts one. */
export class SandboxCopies {
  readonly #ids = new Map<string, string>();
  readonly #copies = new Map<string, Promise<void>>();

  constructor(
    private readonly sandbox: Sandbox | undefined,
    private readonly store: AttachmentStore,
  ) {}

  /** Where the file will be, if it can be there. */
  pathFor({ id, name, size }: StoredFile): string | undefined {
    if (!this.sandbox?.writeFile || size > MAX_BYTES) return undefined;
    const path = `attachments/${id}/${tailOf(name, 80).replace(/[^\p{L}\p{N}._-]|^\.+$|^$/gu, '_')}`;
    this.#ids.set(path, id);
    return path;
  }

  /** A resumed conversation has been promised files by an earlier process. */
  recall(messages: readonly Message[]): void {
    for (const part of messages.flatMap((message) => (message.role === 'user' ? message.content : []))) {
      const [, path, id] = (part.type === 'text' && part.source === 'attachments' && ANNOUNCED.exec(part.text)) || [];
      if (path && id) this.#ids.set(path, id);
    }
  }

  /** Never throws: the code may not need the file. A failed copy is tried again next time. */
  async deliver({ signal, notice }: RunScope): Promise<void> {
    for (const [path, id] of this.#ids) {
      const copy =
        this.#copies.get(path) ??
        this.store
          .find(id, 'original')
          .then(async (source) => this.sandbox?.writeFile?.(path, await readFile(source), { signal }));
      this.#copies.set(path, copy);
      await copy.catch((error: unknown) => {
        this.#copies.delete(path);
        if (!signal.aborted) notice(`Can't copy ${path} into the sandbox: ${messageOf(error)}`, 'warning');
      });
    }
  }
}
