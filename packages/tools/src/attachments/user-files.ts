import { sandboxFor } from '@terno/internal/users/sandbox-for';
import type { Sandbox } from '@terno/protocol';
import { type Promised, withCopies } from './sandbox-copies.js';
import { AttachmentStore, type StoredFile } from './store.js';

/** Each user's attachments, and the sandbox that they are copied to. */
export class UserFiles {
  /** The sandbox that was given, which has every promised file by the time that anything runs or is read there. */
  readonly sandbox: Sandbox | undefined;
  readonly #promised = new Map<string | undefined, Map<string, string>>();
  /** A sandbox that was released takes the record of its copies with it. */
  readonly #wrapped = new WeakMap<Sandbox, Sandbox>();

  constructor(
    private readonly folders: { dir: string; workdir: string },
    inner: Sandbox | undefined,
  ) {
    this.sandbox = inner?.writeFile
      ? { ...this.#wrap(inner, undefined), forUser: (user) => this.#wrap(sandboxFor(inner, user), user) }
      : inner;
  }

  storeOf(user: string | undefined): AttachmentStore {
    return new AttachmentStore(this.folders.dir, this.folders.workdir, user);
  }

  promise(user: string | undefined, files: readonly Promised[]): void {
    if (files.length > 0) this.#promised.set(user, new Map([...(this.#promised.get(user) ?? []), ...files]));
  }

  /** Takes back a copy that never became part of its conversation, with the promise of it. */
  async discard(user: string | undefined, file: StoredFile): Promise<void> {
    if (!(await this.storeOf(user).discard(file))) return;
    for (const [path, id] of this.#promised.get(user) ?? []) if (id === file.id) this.#promised.get(user)?.delete(path);
  }

  #wrap(inner: Sandbox, user: string | undefined): Sandbox {
    const wrapped =
      this.#wrapped.get(inner) ?? withCopies(inner, this.storeOf(user), () => this.#promised.get(user) ?? []);
    this.#wrapped.set(inner, wrapped);
    return wrapped;
  }
}
