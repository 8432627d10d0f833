import { TernoError } from '@terno/protocol';

/** A whole number from 1 to `max`, or a clear refusal. */
export function limitOf(name: string, value: number | undefined, fallback: number, max = 2_000_000_000): number {
  if (value === undefined) return fallback;
  if (Number.isInteger(value) && value >= 1 && value <= max) return value;
  throw new TernoError('invalid_input', `${name} must be a whole number from 1 to ${max}, not ${String(value)}.`);
}
