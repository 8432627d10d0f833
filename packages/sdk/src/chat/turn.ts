import type { Chunk, UiMessage } from './ui-messages.js';

/** Proxies close a connection that is silent for a minute. */
const KEEP_ALIVE_MS = 15_000;

const HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-store',
  'x-vercel-ai-ui-message-stream': 'v1',
  'x-accel-buffering': 'no',
};

/** One request's run. It outlives the request, and any number of clients can read it from its start. */
export class Turn {
  /** The chat up to the answer under way. */
  history: UiMessage[] = [];
  /** What that answer held before this request, for a client that has lost it. */
  earlier: Chunk[] = [];
  /** A client has been given `history`, and may come for the answer just after it ends. */
  isAwaited = false;
  isOver = false;
  readonly over: Promise<void>;
  readonly #controller = new AbortController();
  readonly #chunks: Chunk[] = [];
  readonly #readers = new Set<{ wake?(): void }>();
  #abandonment: ReturnType<typeof setTimeout> | undefined;
  #markOver = (): void => {};

  constructor(
    readonly user: string,
    private readonly abandonAfterMs: number,
  ) {
    this.over = new Promise((resolve) => {
      this.#markOver = resolve;
    });
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get isRead(): boolean {
    return this.#readers.size > 0;
  }

  add(chunks: readonly Chunk[]): void {
    this.#chunks.push(...chunks);
    for (const reader of this.#readers) reader.wake?.();
  }

  end(): void {
    this.isOver = true;
    clearTimeout(this.#abandonment);
    this.add([]);
    this.#markOver();
  }

  stop(): Promise<void> {
    this.#controller.abort();
    return this.over;
  }

  /** Server-sent events. A client that leaves, by `signal` or by cancelling, ends only its own response. */
  respond(first: readonly Chunk[], signal: AbortSignal): Response {
    const reader: { wake?(): void } = {};
    const encoder = new TextEncoder();
    const encode = (chunks: readonly Chunk[], tail = ''): Uint8Array =>
      encoder.encode(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('') + tail);
    let position = 0;
    let cancelled = false;
    const leave = (): void => {
      signal.removeEventListener('abort', leave);
      if (!this.#readers.delete(reader)) return;
      reader.wake?.();
      if (!this.isRead && !this.isOver)
        this.#abandonment = setTimeout(() => this.#controller.abort(), this.abandonAfterMs).unref();
    };
    clearTimeout(this.#abandonment);
    this.#readers.add(reader);
    signal.addEventListener('abort', leave);
    if (signal.aborted) leave();

    const body = new ReadableStream<Uint8Array>({
      start: (controller) => controller.enqueue(encode(first)),
      pull: async (controller) => {
        if (position === this.#chunks.length && !this.isOver && this.#readers.has(reader)) {
          let timer: ReturnType<typeof setTimeout> | undefined;
          await new Promise<void>((wake) => {
            reader.wake = wake;
            timer = setTimeout(wake, KEEP_ALIVE_MS).unref();
          });
          clearTimeout(timer);
        }
        if (cancelled) return;
        if (!this.#readers.has(reader)) return controller.close();
        const fresh = this.#chunks.slice(position);
        position += fresh.length;
        controller.enqueue(encode(fresh, this.isOver ? 'data: [DONE]\n\n' : fresh.length > 0 ? '' : ':\n\n'));
        if (!this.isOver) return;
        leave();
        controller.close();
      },
      cancel() {
        cancelled = true;
        leave();
      },
    });
    return new Response(body, { headers: HEADERS });
  }
}
