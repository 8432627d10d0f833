import { close, fdatasync, fstatSync, openSync } from 'node:fs';
import { promisify } from 'node:util';

const KEEP_MS = 50;
const MAX_KEPT = 16;

export const syncData = promisify(fdatasync);

/** Files open for appending. Each stays open for a moment after its use, since one save often follows another. */
export class OpenFiles {
  readonly #kept = new Map<string, number>();
  /** Background syncs that are under way, or whose failure nobody has heard of yet. */
  readonly #syncs = new Map<string, Promise<void>>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly pathOf: (id: string) => string) {}

  /** The file is the caller's alone until it is given back. */
  take(id: string): { file: number; size: number } {
    const kept = this.#kept.get(id);
    this.#kept.delete(id);
    const file = kept ?? openSync(this.pathOf(id), 'a', 0o600);
    const { nlink, size } = fstatSync(file);
    if (kept === undefined || nlink > 0) return { file, size };
    this.#closeAfterSync(id, file);
    return this.take(id);
  }

  syncInBackground(id: string, file: number): void {
    const syncing = syncData(file);
    this.#syncs.set(id, syncing);
    syncing.then(
      () => this.#syncs.delete(id),
      () => {},
    );
  }

  /** Waits for the file's sync in the background, and throws if that failed. */
  async synced(id: string): Promise<void> {
    await this.#syncs.get(id)?.finally(() => this.#syncs.delete(id));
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
    if (file !== undefined) this.#closeAfterSync(id, file);
  }

  closeAll(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const id of this.#kept.keys()) this.close(id);
  }

  /** A failed write shows in the write or its sync, so an error here is no news. */
  #closeAfterSync(id: string, file: number): void {
    void Promise.allSettled([this.#syncs.get(id)]).then(() => close(file, () => {}));
  }
}
