import { setMaxListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { abortable, onAbort } from '@terno/internal/abort';
import { VectorIndex, vectorFromBytes, vectorToBytes } from '@terno/internal/ranking/vectors';
import { clipMiddle, headOf, messageOf } from '@terno/internal/text';
import { type Embedder, TernoError } from '@terno/protocol';
import type { MemoryRecord } from '../files/memory-file.js';
import type { Indexed } from './catalog.js';

const TEXTS_PER_CALL = 64;
const VECTORS_PER_READ = 2000;
const MAX_TEXT_LENGTH = 4000;
const QUERY_WAIT_MS = 20_000;
const CALL_TIMEOUT_MS = 120_000;
/** An embedder that took this long to fail is left alone for a while. One that fails at once costs nothing to ask. */
const SLOW_FAILURE_MS = 1000;
const REST_MS = 30_000;

export interface Meaning {
  query: Float32Array;
  vectors: VectorIndex<number>;
}

/** The vectors of one catalog's memories. They are made when a search first needs them, and kept in the index. */
export class MeaningIndex {
  readonly #catalog: Indexed;
  readonly #embedder: Embedder;
  readonly #warn: (message: string) => void;
  readonly #closing = new AbortController();
  #vectors = new VectorIndex<number>(0);
  #held = new Set<number>();
  #revision = -1;
  #filling: Promise<void> | undefined;
  #overdueCalls = 0;
  #restUntil = 0;
  #failing = false;

  constructor(catalog: Indexed, embedder: Embedder, warn: (message: string) => void) {
    this.#catalog = catalog;
    this.#embedder = embedder;
    this.#warn = warn;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Undefined when the embedder fails or is late. After `waitMs`, missing vectors are made in the background. */
  async prepare(
    text: string,
    waitMs: number | undefined,
    signal: AbortSignal | undefined,
  ): Promise<Meaning | undefined> {
    if (this.#overdueCalls > 0 || performance.now() < this.#restUntil) return undefined;
    const deadline = waitMs === undefined ? undefined : performance.now() + waitMs;
    const call = this.#embed([clipMiddle(text, MAX_TEXT_LENGTH)]);
    const embedded = await within(call, waitMs ?? QUERY_WAIT_MS, signal);
    if (embedded === 'late') {
      this.#overdueCalls++;
      void call.then(() => this.#overdueCalls--);
      return undefined;
    }
    const query = embedded?.[0];
    if (!query) return undefined;
    if (query.length !== this.#vectors.dimensions) {
      this.#vectors = new VectorIndex(query.length);
      this.#held = new Set();
      this.#revision = -1;
    }
    const vectors = this.#vectors;
    if (this.#revision !== this.#catalog.revision) {
      this.#filling ??= this.#fill().finally(() => {
        this.#filling = undefined;
      });
      await within(this.#filling, deadline && Math.max(0, deadline - performance.now()), signal);
    }
    return { query, vectors };
  }

  close(): void {
    this.#closing.abort();
  }

  async #fill(): Promise<void> {
    while (this.#revision !== this.#catalog.revision) {
      const { revision, byId } = this.#catalog;
      const [vectors, held] = [this.#vectors, this.#held];
      for (const id of held) if (!byId.has(id) && held.delete(id)) vectors.delete(id);
      const missing = (): number[] => [...byId.keys()].filter((id) => !held.has(id));
      for (const ids of batches(missing(), VECTORS_PER_READ)) {
        if (this.#closing.signal.aborted) return;
        this.#load(ids, vectors, held);
        await nextTurn();
      }
      for (const ids of batches(missing(), TEXTS_PER_CALL)) if (!(await this.#make(ids, vectors, held))) return;
      if (vectors === this.#vectors) this.#revision = revision;
    }
  }

  #modelOf(vectors: VectorIndex<number>): string {
    return `${this.#embedder.id}/${vectors.dimensions}`;
  }

  #load(ids: number[], vectors: VectorIndex<number>, held: Set<number>): void {
    for (const { id, vector } of this.#catalog.database.vectors(this.#modelOf(vectors), ids)) {
      if (vector.length !== vectors.dimensions * Float32Array.BYTES_PER_ELEMENT) continue;
      vectors.set(id, vectorFromBytes(vector));
      held.add(id);
    }
  }

  async #make(ids: number[], vectors: VectorIndex<number>, held: Set<number>): Promise<boolean> {
    if (this.#closing.signal.aborted) return false;
    const { database } = this.#catalog;
    const texts = ids.flatMap((id) => {
      const record = database.record(id);
      return record ? [{ id, text: textToEmbed(record) }] : [];
    });
    if (texts.length === 0) return true;
    const made = await this.#embed(
      texts.map(({ text }) => text),
      vectors.dimensions,
    );
    if (!made || this.#closing.signal.aborted) return false;
    database.locked(() => {
      for (const [position, { id }] of texts.entries()) {
        const vector = made[position] as Float32Array;
        const bytes = vectorToBytes(vector);
        database.saveVector(this.#modelOf(vectors), id, bytes);
        this.#catalog.keepVector?.(this.#modelOf(vectors), id, bytes);
        vectors.set(id, vector);
        held.add(id);
      }
    });
    return true;
  }

  /** Never rejects. */
  async #embed(texts: string[], dimensions?: number): Promise<Float32Array[] | undefined> {
    const started = performance.now();
    const call = new AbortController();
    const stop = (): void => call.abort();
    const timer = setTimeout(stop, CALL_TIMEOUT_MS).unref();
    const release = onAbort(this.#closing.signal, stop);
    try {
      const made = await abortable(this.#embedder.embed(texts, { signal: call.signal }), call.signal);
      const width = dimensions ?? made[0]?.length;
      if (!width || made.length !== texts.length || made.some((vector) => vector.length !== width)) {
        throw new TernoError('invalid_output', 'It must give one vector for each text, all of one length.');
      }
      this.#failing = false;
      return made.map((vector) => new Float32Array(vector));
    } catch (error) {
      if (performance.now() - started > SLOW_FAILURE_MS) this.#restUntil = performance.now() + REST_MS;
      if (!this.#closing.signal.aborted && !this.#failing) {
        const reason = call.signal.aborted ? 'It did not answer in time.' : messageOf(error);
        this.#warn(`The embedder failed, so memory is searched by keywords for now. ${reason}`);
      }
      this.#failing = true;
      return undefined;
    } finally {
      clearTimeout(timer);
      release();
    }
  }
}

/** A name's words say what a bare value is. A name such as `D4:17` or a UUID would only blur the vector. */
function textToEmbed({ name, description, body }: MemoryRecord): string {
  const words = name.split(/[^\p{L}\p{M}\p{N}]+/u).filter(Boolean);
  const readable = words.filter((word) => !/\p{N}/u.test(word)).length > words.length / 2;
  const parts = [readable ? words.join(' ') : '', body.includes(description) ? '' : description, body];
  return headOf(parts.filter(Boolean).join('\n') || name, MAX_TEXT_LENGTH);
}

function* batches<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

async function within<Value>(
  work: Promise<Value>,
  waitMs: number | undefined,
  signal: AbortSignal | undefined,
): Promise<Value | 'late'> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<'late'>((resolve) => {
    if (waitMs !== undefined) timer = setTimeout(resolve, waitMs, 'late');
  });
  try {
    return await abortable(Promise.race([work, late]), signal);
  } finally {
    clearTimeout(timer);
  }
}
