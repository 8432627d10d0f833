import { TernoError } from '@terno/protocol';

export interface UserPoolOptions<Value> {
  open(user: string): Value | Promise<Value>;
  close(value: Value, user: string): unknown;
  /** Told, before `close`, that the user's next use will open another. */
  onRelease?(user: string): void;
  /** How long one stays open with no work. */
  idleMs: number;
  /** Past this many, the one that has been idle longest is closed at once. One in use never is. */
  maxOpen: number;
}

interface Held<Value> {
  value: Promise<Value>;
  working: number;
  timer?: ReturnType<typeof setTimeout>;
}

/** Something costly for each user, such as a process: opened on first use, and closed when they are idle. */
export class UserPool<Value> {
  /** Least recently used first. */
  readonly #held = new Map<string, Held<Value>>();
  readonly #closing = new Map<string, Promise<unknown>>();
  #closed = false;

  constructor(private readonly options: UserPoolOptions<Value>) {}

  has(user: string): boolean {
    return this.#held.has(user);
  }

  async use<Result>(user: string, work: (value: Value) => Result | Promise<Result>): Promise<Result> {
    if (this.#closed) throw new TernoError('closed', 'This was closed. Open it again.');
    const held = this.#held.get(user) ?? { value: this.#open(user), working: 0 };
    this.#held.delete(user);
    this.#held.set(user, held);
    held.working++;
    clearTimeout(held.timer);
    this.#trim();
    try {
      const value = await held.value.catch((error: unknown) => {
        if (this.#held.get(user) === held) this.#held.delete(user);
        throw error;
      });
      return await work(value);
    } finally {
      if (--held.working === 0 && this.#held.get(user) === held) {
        const delayMs = Math.min(this.options.idleMs, 2 ** 31 - 1);
        held.timer = setTimeout(() => this.#release(user, held), delayMs).unref();
        this.#trim();
      }
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const [user, held] of this.#held) this.#release(user, held);
    await Promise.all(this.#closing.values());
  }

  /** The one before may hold a name or a lock that the next needs. */
  async #open(user: string): Promise<Value> {
    await this.#closing.get(user);
    return this.options.open(user);
  }

  #trim(): void {
    for (const [user, held] of this.#held) {
      if (this.#held.size <= this.options.maxOpen) return;
      if (held.working === 0) this.#release(user, held);
    }
  }

  #release(user: string, held: Held<Value>): void {
    clearTimeout(held.timer);
    this.#held.delete(user);
    this.options.onRelease?.(user);
    const closing: Promise<unknown> = held.value
      .then((value) => this.options.close(value, user))
      .catch(() => {})
      .then(() => this.#closing.get(user) === closing && this.#closing.delete(user));
    this.#closing.set(user, closing);
  }
}
