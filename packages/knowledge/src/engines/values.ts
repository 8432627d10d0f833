import type { Rows, Value } from './dialect.js';

/** Fetching stops once a result holds this many characters. */
export const MAX_RESULT_SIZE = 32_000_000;

export function exactInteger(value: bigint | string): number | string {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : String(value);
}

/** JSON has no infinity, so that is text too. */
export function toValue(value: unknown): Value {
  if (value === null || value === undefined) return null;
  if (typeof value === 'bigint') return exactInteger(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (typeof value === 'boolean') return value;
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString('hex')}`;
  return String(value);
}

/** A single-precision number with the digits that the engine prints. Drivers widen it, which adds more. */
export function singlePrecision(value: number): Value {
  const shorter = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return toValue(shorter.find((number) => Math.fround(number) === value) ?? value);
}

/** Gathers rows up to the caps. */
export class RowCollector {
  readonly rows: Value[][] = [];
  truncated = false;
  #size = 0;

  constructor(readonly maxRows: number) {}

  result(columns: readonly { name: string; isDecimal: boolean }[]): Rows {
    const decimals = columns.flatMap(({ isDecimal }, at) => (isDecimal ? [at] : []));
    const { rows, truncated } = this;
    return { columns: columns.map(({ name }) => name), rows, truncated, ...(decimals.length > 0 && { decimals }) };
  }

  /** False once fetching should stop. */
  add(row: Value[]): boolean {
    for (const value of row) this.#size += typeof value === 'string' ? value.length : 8;
    if (this.rows.length >= this.maxRows || this.#size > MAX_RESULT_SIZE) this.truncated = true;
    else this.rows.push(row);
    return !this.truncated;
  }
}
