import type { Readable, Writable } from 'node:stream';
import { onAbort } from '@terno/internal/abort';
import { printable, tailOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';

/** The standard streams of a running kernel. They need not keep the process alive: a waiting call does. */
export interface KernelConnection {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Read for an explanation when the kernel ends. */
  readonly stderr?: Readable;
  /** Ends the kernel and frees what it held. Called once, whether or not the kernel still runs. */
  close(): Promise<void>;
}

interface Waiter {
  resolve(result: unknown): void;
  reject(error: TernoError): void;
}

const longestLine = 32 * 1024 * 1024;
const replySchema = z.object({ id: z.number(), result: z.unknown().optional(), error: z.string().optional() });

/**
 * Requests and replies, as one JSON object a line. The other end shares a sandbox with untrusted code,
 * so whatever is oversized, malformed or late ends the channel, with the code `sandbox_stopped`.
 */
export class Channel {
  failure: TernoError | undefined;
  readonly #connection: KernelConnection;
  readonly #waiters = new Map<number, Waiter>();
  #lastId = 0;
  #partial: Buffer[] = [];
  #partialBytes = 0;
  #diagnostics = '';
  #closing: Promise<void> | undefined;

  constructor(connection: KernelConnection) {
    this.#connection = connection;
    const { stdin, stdout, stderr } = connection;
    const ended = (): void => this.#fail(printable(this.#diagnostics).trim() || 'its kernel ended');
    stdout.on('data', (chunk: Buffer) => this.#receive(chunk));
    stderr?.on('data', (chunk: Buffer) => {
      this.#diagnostics = tailOf(this.#diagnostics + chunk.toString(), 1000);
    });
    // A short wait lets the last of the diagnostics arrive.
    for (const event of ['end', 'close', 'error']) stdout.on(event, () => setTimeout(ended, 20).unref());
    for (const stream of [stdin, stderr]) stream?.on('error', () => {});
  }

  /** An abort asks the kernel to cut the work short; its reply is still awaited. */
  async request<Result>(
    message: object,
    schema: z.ZodType<Result>,
    options: { deadlineMs: number; signal?: AbortSignal },
  ): Promise<Result> {
    if (this.failure) throw this.failure;
    const id = ++this.#lastId;
    const reply = new Promise((resolve, reject) => this.#waiters.set(id, { resolve, reject }));
    const timer = setTimeout(() => this.#fail('its kernel stopped answering'), options.deadlineMs);
    this.#send({ ...message, id });
    const release = onAbort(options.signal, () => this.#send({ type: 'cancel', target: id }));
    try {
      const parsed = schema.safeParse(await reply);
      if (parsed.success) return parsed.data;
      this.#fail('its kernel sent a malformed reply');
      throw this.failure;
    } finally {
      release();
      clearTimeout(timer);
      this.#waiters.delete(id);
    }
  }

  close(): Promise<void> {
    this.failure ??= new TernoError('closed', 'The sandbox was closed.');
    for (const waiter of this.#waiters.values()) waiter.reject(this.failure);
    this.#closing ??= this.#connection.close();
    return this.#closing;
  }

  #send(message: object): void {
    if (!this.failure) this.#connection.stdin.write(`\n${JSON.stringify(message)}\n`);
  }

  #fail(reason: string): void {
    this.failure ??= new TernoError('sandbox_stopped', `The sandbox stopped: ${reason}.`, { retryable: true });
    // Whoever awaits `close` later still sees its error.
    this.close().catch(() => {});
  }

  #receive(chunk: Buffer): void {
    for (let start = 0; start < chunk.length && !this.failure; ) {
      const end = chunk.indexOf('\n', start);
      const piece = chunk.subarray(start, end < 0 ? undefined : end);
      this.#partial.push(piece);
      this.#partialBytes += piece.length;
      if (this.#partialBytes > longestLine) this.#fail('its kernel sent an oversized reply');
      if (end < 0) break;
      const line = Buffer.concat(this.#partial).toString();
      this.#partial = [];
      this.#partialBytes = 0;
      this.#deliver(line);
      start = end + 1;
    }
  }

  #deliver(line: string): void {
    let reply: z.infer<typeof replySchema>;
    try {
      reply = replySchema.parse(JSON.parse(line));
    } catch {
      // A launcher's banner, or its complaint.
      this.#diagnostics = tailOf(`${this.#diagnostics}${line}\n`, 1000);
      return;
    }
    const waiter = this.#waiters.get(reply.id);
    if (reply.error === undefined) waiter?.resolve(reply.result);
    else waiter?.reject(new TernoError('invalid_input', printable(tailOf(reply.error, 1000))));
  }
}
