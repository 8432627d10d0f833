import { abortable, abortError, onAbort } from '@terno/internal/abort';
import { TernoError } from '@terno/protocol';
import pLimit from 'p-limit';

/** Gives one job at a time the use of a native resource, and frees it only once no job runs. */
export class WorkQueue {
  readonly #owner: string;
  readonly #running = new Set<AbortController>();
  readonly #queue = pLimit(1);
  #closing: Promise<void> | undefined;

  constructor(owner: string) {
    this.#owner = owner;
  }

  /** On abort this rejects at once, while the next job waits until this one has really stopped. */
  async run<Value>(job: (signal: AbortSignal) => Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
    if (this.#closing) throw this.#closedError();
    const stop = new AbortController();
    const release = onAbort(signal, () => stop.abort(signal?.reason));
    this.#running.add(stop);
    const result = this.#queue(() =>
      stop.signal.aborted ? Promise.reject(abortError(stop.signal)) : job(stop.signal),
    );
    try {
      return await abortable(result, stop.signal);
    } catch (error) {
      throw this.#closing && !signal?.aborted ? this.#closedError() : error;
    } finally {
      release();
      this.#running.delete(stop);
    }
  }

  close(free: () => Promise<void>): Promise<void> {
    this.#closing ??= this.#queue(free);
    for (const stop of this.#running) stop.abort();
    return this.#closing;
  }

  #closedError(): TernoError {
    return new TernoError('closed', `This ${this.#owner} is closed. Create a new one.`);
  }
}
