import { type Stats, statSync } from 'node:fs';

/** Follows links. Undefined for whatever can't be looked at. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
