import { createHook } from 'node:async_hooks';

/** Notices when a script goes on because a timer of its own has ended. Time that it spends on other work is no sleep. */
export class Sleeps {
  readonly #setAt = new Map<number, number>();
  readonly #hook;
  #endedMs = 0;

  /** `isScript` says whether the code that is running now is the script's. */
  constructor(isScript: () => boolean) {
    this.#hook = createHook({
      init: (id, type) => {
        if (type === 'Timeout' && isScript()) this.#setAt.set(id, performance.now());
      },
      before: (id) => {
        const setAt = this.#setAt.get(id);
        if (setAt === undefined) return;
        this.#setAt.delete(id);
        this.#endedMs = performance.now() - setAt;
        // This runs once the timer's callback, and every promise that waited for it, have had their turn.
        queueMicrotask(() =>
          process.nextTick(() => {
            this.#endedMs = 0;
          }),
        );
      },
    }).enable();
  }

  /** Call as the script calls its library. Gives the length of the sleep that has just ended, or 0. */
  take(): number {
    const ms = this.#endedMs;
    this.#endedMs = 0;
    // A timer that spans a call is a time limit.
    this.#setAt.clear();
    return ms;
  }

  close(): void {
    this.#hook.disable();
  }
}
