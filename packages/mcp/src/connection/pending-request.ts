import { AsyncResource } from 'node:async_hooks';
import { onAbort } from '@terno/internal/abort';
import { TernoError } from '@terno/protocol';
import type { Asker, Elicited } from '../elicitation/asker.js';

export interface RequestOptions {
  signal?: AbortSignal;
  /** The longest silence: progress starts it again. Default: none. */
  timeoutMs?: number;
  onProgress?(text: string): void;
  /** Takes the server's questions about this request. */
  asker?: Asker;
  /** Of a tool that is called, the schema as listed, which may want arguments repeated in headers. */
  inputSchema?: unknown;
}

/** A request that waits for its answer. The time that a person takes over a question doesn't count as silence. */
export class PendingRequest {
  readonly #options: RequestOptions;
  readonly #controller = new AbortController();
  readonly #release: () => void;
  /** A prompter may rely on the caller's async context, which a message from the server doesn't arrive in. */
  readonly #context = new AsyncResource('McpRequest');
  #timer?: NodeJS.Timeout;
  #questions = 0;
  /** Why we stopped waiting, unless the caller aborted. */
  failure?: unknown;

  constructor(options: RequestOptions) {
    this.#options = options;
    this.#release = onAbort(options.signal, () => this.#stop());
    this.restartTimer();
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get asker(): Asker | undefined {
    return this.#options.asker;
  }

  restartTimer(): void {
    clearTimeout(this.#timer);
    const { timeoutMs } = this.#options;
    if (timeoutMs === undefined || this.#questions > 0 || this.signal.aborted) return;
    const message = `It was silent for ${timeoutMs / 1000} s, so the request was cancelled. If it needs longer, raise its "callTimeoutMs".`;
    this.#timer = setTimeout(() => this.#stop(new TernoError('timeout', message)), timeoutMs);
  }

  /** Never throws: a prompter that fails ends the request. `withdrawn` aborts when the server no longer waits. */
  async ask(question: unknown, withdrawn: AbortSignal): Promise<Elicited> {
    const { asker } = this;
    if (!asker) return { action: 'cancel' };
    const open = new AbortController();
    const releases = [this.signal, withdrawn].map((signal) => onAbort(signal, () => open.abort()));
    this.#questions++;
    this.restartTimer();
    try {
      return await this.#context.runInAsyncScope(() => asker.ask(question, open.signal));
    } catch (error) {
      if (!open.signal.aborted) this.#stop(error);
      return { action: 'cancel' };
    } finally {
      for (const release of releases) release();
      this.#questions--;
      this.restartTimer();
    }
  }

  /** Also takes back any question that is still open. */
  end(): void {
    this.#release();
    this.#stop();
  }

  #stop(failure?: unknown): void {
    this.failure ??= failure;
    clearTimeout(this.#timer);
    this.#controller.abort('The client stopped waiting.');
  }
}
