import { lstatSync, type Stats } from 'node:fs';

/** Of the entry itself, even if it is a link. Undefined for whatever can't be looked at. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
