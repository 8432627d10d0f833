import { readFile } from 'node:fs/promises';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf, tailOf } from '@terno/internal/text';
import type { ExecutionResult, Message, Sandbox } from '@terno/protocol';
import type { AttachmentStore, StoredFile } from './store.js';

const MAX_BYTES = 256 * 2 ** 20;
const ANNOUNCED = /^<attachment [^\n]* sandbox_path="(attachments\/([0-9a-f]{16})\/[^"/\\\n]+)">\n/;

/** A file that the model was told it would find in the sandbox. */
export type Promised = readonly [path: string, id: string];

/** Where the file will be, if it can be there. */
export function sandboxPathOf({ id, name, size }: StoredFile, sandbox: Sandbox | undefined): string | undefined {
  if (!sandbox?.writeFile || size > MAX_BYTES) return undefined;
  return `attachments/${id}/${tailOf(name, 80).replace(/[^\p{L}\p{N}._-]|^\.+$|^$/gu, '_')}`;
}

/** A resumed conversation has been promised files by an earlier process. */
export function promisedIn(messages: readonly Message[]): Promised[] {
  return messages
    .flatMap((message) => (message.role === 'user' ? message.content : []))
    .flatMap((part): Promised[] => {
      const [, path, id] = (part.type === 'text' && part.source === 'attachments' && ANNOUNCED.exec(part.text)) || [];
      return path && id ? [[path, id]] : [];
    });
}

/** Copies attached files into a sandbox when it is used, so that attaching alone never starts one. */
export function withCopies(inner: Sandbox, store: AttachmentStore, promised: () => Iterable<Promised>): Sandbox {
  const copies = new Map<string, Promise<void>>();

  /** Returns a line for each copy that failed, since the code may not need that file. It is tried again next time. */
  const deliver = async (signal: AbortSignal | undefined): Promise<string> => {
    let problems = '';
    for (const [path, id] of promised()) {
      const copy =
        copies.get(path) ??
        store.find(id, 'original').then(async (source) => inner.writeFile?.(path, await readFile(source), { signal }));
      copies.set(path, copy);
      await copy.catch((error: unknown) => {
        copies.delete(path);
        throwIfAborted(signal);
        problems += `Can't copy ${path} into the sandbox: ${messageOf(error)}\n`;
      });
    }
    return problems;
  };
  const withFiles =
    (run: Sandbox['runPython']): Sandbox['runPython'] =>
    async (source, options): Promise<ExecutionResult> => {
      const problems = await deliver(options?.signal);
      const result = await run(source, options);
      // The files may have gone with the variables.
      if (result.restarted) copies.clear();
      return problems ? { ...result, stderr: problems + result.stderr } : result;
    };
  const read = inner.readFile?.bind(inner);
  return {
    isolation: inner.isolation,
    description: inner.description,
    stateful: inner.stateful,
    runPython: withFiles((code, options) => inner.runPython(code, options)),
    exec: inner.exec && withFiles(inner.exec.bind(inner)),
    readFile: read && ((path, options) => deliver(options?.signal).then(() => read(path, options))),
    writeFile: inner.writeFile?.bind(inner),
    close: inner.close?.bind(inner),
  };
}
