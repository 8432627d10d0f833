import { readFile } from 'node:fs/promises';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf, tailOf } from '@terno/internal/text';
import type { ExecutionResult, Message, Sandbox } from '@terno/protocol';
import type { AttachmentStore, StoredFile } from './store.js';

const MAX_BYTES = 256 * 2 ** 20;
const ANNOUNCED = /^<attachment [^\n]* sandbox_path="(attachments\/([0-9a-f]{16})\/[^"/\\\n]+)">\n/;

/** Copies attached files into a sandbox when it is used, so that attaching alone never starts one. */
export class SandboxCopies {
  /** The same sandbox, which has every promised file by the time that anything runs or is read there. */
  readonly sandbox: Sandbox | undefined;
  readonly #ids = new Map<string, string>();
  readonly #copies = new Map<string, Promise<void>>();

  constructor(
    private readonly inner: Sandbox | undefined,
    private readonly store: AttachmentStore,
  ) {
    this.sandbox = inner?.writeFile ? this.#wrap(inner) : inner;
  }

  /** Where the file will be, if it can be there. */
  pathFor({ id, name, size }: StoredFile): string | undefined {
    if (!this.inner?.writeFile || size > MAX_BYTES) return undefined;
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

  #wrap(inner: Sandbox): Sandbox {
    const withFiles =
      (run: Sandbox['runPython']): Sandbox['runPython'] =>
      async (source, options): Promise<ExecutionResult> => {
        const problems = await this.#deliver(options?.signal);
        const result = await run(source, options);
        // The files may have gone with the variables.
        if (result.restarted) this.#copies.clear();
        return problems ? { ...result, stderr: problems + result.stderr } : result;
      };
    const read = inner.readFile?.bind(inner);
    return {
      isolation: inner.isolation,
      description: inner.description,
      stateful: inner.stateful,
      runPython: withFiles((code, options) => inner.runPython(code, options)),
      exec: inner.exec && withFiles(inner.exec.bind(inner)),
      readFile: read && ((path, options) => this.#deliver(options?.signal).then(() => read(path, options))),
      writeFile: inner.writeFile?.bind(inner),
      close: inner.close?.bind(inner),
    };
  }

  /** Returns a line for each copy that failed, since the code may not need that file. It is tried again next time. */
  async #deliver(signal: AbortSignal | undefined): Promise<string> {
    let problems = '';
    for (const [path, id] of this.#ids) {
      const copy =
        this.#copies.get(path) ??
        this.store
          .find(id, 'original')
          .then(async (source) => this.inner?.writeFile?.(path, await readFile(source), { signal }));
      this.#copies.set(path, copy);
      await copy.catch((error: unknown) => {
        this.#copies.delete(path);
        throwIfAborted(signal);
        problems += `Can't copy ${path} into the sandbox: ${messageOf(error)}\n`;
      });
    }
    return problems;
  }
}
