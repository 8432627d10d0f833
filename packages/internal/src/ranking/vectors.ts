import { TernoError } from '@terno/protocol';
import type { Scored } from './fusion.js';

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
    const scores = dotEach(this.#unit(query), this.#values, this.#ids.length);
    let best: Scored<Id>[] = [];
    let bar = -Infinity;
    const trim = (): Scored<Id>[] => best.sort((a, b) => b.score - a.score).slice(0, k);
    for (let row = 0; row < scores.length; row++) {
      const score = scores[row] as number;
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

function dot(query: Float32Array, values: Float32Array, offset: number): number {
  let sum = 0;
  for (let index = 0; index < query.length; index++)
    sum += (query[index] as number) * (values[offset + index] as number);
  return sum;
}

/** Four rows at a time, so that they share each read of the query and their additions overlap. */
function dotEach(query: Float32Array, values: Float32Array, rows: number): Float64Array {
  const width = query.length;
  const scores = new Float64Array(rows);
  let row = 0;
  for (; row + 3 < rows; row += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let index = 0, at = row * width; index < width; index++, at++) {
      const factor = query[index] as number;
      a += factor * (values[at] as number);
      b += factor * (values[at + width] as number);
      c += factor * (values[at + 2 * width] as number);
      d += factor * (values[at + 3 * width] as number);
    }
    scores[row] = a;
    scores[row + 1] = b;
    scores[row + 2] = c;
    scores[row + 3] = d;
  }
  for (; row < rows; row++) scores[row] = dot(query, values, row * width);
  return scores;
}
