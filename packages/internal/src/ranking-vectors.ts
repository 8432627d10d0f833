import { TernoError } from '@terno/protocol';
import type { Scored } from './ranking-fusion.js';

/** For a BLOB column. */
export function vectorToBytes(vector: Float32Array): Buffer {
  return Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);
}

export function vectorFromBytes(bytes: Uint8Array): Float32Array {
  return new Float32Array(new Uint8Array(bytes).buffer, 0, bytes.byteLength >> 2);
}

/** Exact cosine search over vectors of one length, kept side by side in memory. */
export class VectorIndex<Id> {
  readonly dimensions: number;
  readonly #ids: Id[] = [];
  readonly #rows = new Map<Id, number>();
  #values = new Float32Array(0);

  constructor(dimensions: number) {
    this.dimensions = dimensions;
  }

  get size(): number {
    return this.#ids.length;
  }

  set(id: Id, vector: Float32Array): void {
    const unit = this.#unit(vector);
    const row = this.#rows.get(id) ?? this.#ids.push(id) - 1;
    this.#rows.set(id, row);
    if ((row + 1) * this.dimensions > this.#values.length) {
      const grown = new Float32Array(Math.ceil(row * 1.5 + 16) * this.dimensions);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values.set(unit, row * this.dimensions);
  }

  delete(id: Id): void {
    const row = this.#rows.get(id);
    if (row === undefined) return;
    this.#rows.delete(id);
    const moved = this.#ids.pop() as Id;
    const last = this.#ids.length;
    if (row === last) return;
    this.#ids[row] = moved;
    this.#rows.set(moved, row);
    this.#values.copyWithin(row * this.dimensions, last * this.dimensions, (last + 1) * this.dimensions);
  }

  /** The `k` nearest, best first, scored by cosine. */
  nearest(query: Float32Array, k: number): Scored<Id>[] {
    const unit = this.#unit(query);
    let best: Scored<Id>[] = [];
    let bar = -Infinity;
    const trim = (): Scored<Id>[] => best.sort((a, b) => b.score - a.score).slice(0, k);
    for (let row = 0; row < this.#ids.length; row++) {
      const score = dot(unit, this.#values, row * this.dimensions);
      if (score <= bar) continue;
      if (best.push({ id: this.#ids[row] as Id, score }) < 2 * k) continue;
      best = trim();
      bar = best.at(-1)?.score ?? Infinity;
    }
    return trim();
  }

  /** The cosines of just these entries. Those with no vector are left out. */
  score(query: Float32Array, ids: Iterable<Id>): Scored<Id>[] {
    const unit = this.#unit(query);
    return [...ids].flatMap((id) => {
      const row = this.#rows.get(id);
      return row === undefined ? [] : [{ id, score: dot(unit, this.#values, row * this.dimensions) }];
    });
  }

  #unit(vector: Float32Array): Float32Array {
    if (vector.length !== this.dimensions) {
      throw new TernoError(
        'invalid_output',
        `The embedder gave ${vector.length} dimensions where ${this.dimensions} were expected. Give each model its own id.`,
      );
    }
    const unit = new Float32Array(vector);
    const length = Math.sqrt(dot(unit, unit, 0));
    if (!(length > 0 && Number.isFinite(length))) return unit.fill(0);
    for (let index = 0; index < unit.length; index++) unit[index] = (unit[index] as number) / length;
    return unit;
  }
}

/** Four sums let the processor overlap the additions. */
function dot(query: Float32Array, values: Float32Array, offset: number): number {
  const length = query.length;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let index = 0;
  for (; index + 3 < length; index += 4) {
    const at = offset + index;
    a += (query[index] as number) * (values[at] as number);
    b += (query[index + 1] as number) * (values[at + 1] as number);
    c += (query[index + 2] as number) * (values[at + 2] as number);
    d += (query[index + 3] as number) * (values[at + 3] as number);
  }
  for (; index < length; index++) a += (query[index] as number) * (values[offset + index] as number);
  return a + b + c + d;
}
