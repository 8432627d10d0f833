import { close, fstatSync, openSync } from 'node:fs';

const KEEP_MS = 50;
const MAX_KEPT = 16;

/** Files open for appending. Each stays open for a moment after its use, since one save often follows another. */
export class OpenFiles {
  readonly #kept = new Map<string, number>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly pathOf: (id: string) => string) {}

  /** The file is the caller's alone until it is given back. */
  take(id: string): { file: number; size: number } {
    const kept = this.#kept.get(id);
    this.#kept.delete(id);
    const file = kept ?? openSync(this.pathOf(id), 'a', 0o600);
    const { nlink, size } = fstatSync(file);
    if (kept === undefined || nlink > 0) return { file, size };
    closeQuietly(file);
    return this.take(id);
  }

  giveBack(id: string, file: number): void {
    this.close(id);
    if (this.#kept.size >= MAX_KEPT) this.closeAll();
    this.#kept.set(id, file);
    this.#timer ??= setTimeout(() => this.closeAll(), KEEP_MS).unref();
  }

  close(id: string): void {
    const file = this.#kept.get(id);
    this.#kept.delete(id);
    if (file !== undefined) closeQuietly(file);
  }

  closeAll(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const id of this.#kept.keys()) this.close(id);
  }
}

/** A failed write has shown in the write or its sync. */
function closeQuietly(file: number): void {
  close(file, () => {});
}
