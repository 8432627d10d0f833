import { fdatasync, fdatasyncSync } from 'node:fs';
import { promisify } from 'node:util';

const QUICK_MS = 2;
/** The longest that syncs keep the event loop from its next turn, while the disk stays quick. */
const BURST_MS = 20;

const inPool = promisify(fdatasync);

/**
 * Makes a file's writes outlast a power failure. On a quick disk, the trip to the thread pool takes about as long as the
 * sync. So after a quick sync in the pool, a lone writer's next ones run in this thread for a moment.
 */
export class DiskSync {
  #burst: { writer: string; until: number } | undefined;
  #inPool = 0;

  async sync(file: number, writer: string): Promise<void> {
    const start = performance.now();
    if (this.#burst?.writer === writer && start < this.#burst.until) {
      fdatasyncSync(file);
      if (performance.now() - start > QUICK_MS) this.#burst = undefined;
      return;
    }
    this.#burst = undefined;
    this.#inPool++;
    try {
      await inPool(file);
    } finally {
      this.#inPool--;
    }
    const end = performance.now();
    if (end - start <= QUICK_MS && this.#inPool === 0) this.#burst = { writer, until: end + BURST_MS };
  }
}
