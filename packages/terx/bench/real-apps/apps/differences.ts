import { isDeepStrictEqual } from 'node:util';
import type { Change } from '../task.js';

/** Records by a key that lasts. */
export type Table = Map<unknown, Record<string, unknown>>;

/** A new record shows its fields that are not empty. Any other is known by its first field, and shows what changed. */
export function differences(kind: string, before: Table, after: Table): Change[] {
  const changes: Change[] = [];
  for (const [key, row] of after) {
    const old = before.get(key);
    const fields = Object.entries(row).filter(([name, value]) => (old ? !isDeepStrictEqual(old[name], value) : value));
    const what = old ? `change ${kind} ${Object.values(old)[0]}` : `add ${kind}`;
    if (fields.length > 0) changes.push({ what, ...Object.fromEntries(fields) });
  }
  for (const [key, row] of before)
    if (!after.has(key)) changes.push({ what: `delete ${kind} ${Object.values(row)[0]}` });
  return changes;
}

/** The changes that `others` lacks. One that was made twice and is there once is among them. */
export function without(changes: Change[], others: Change[]): Change[] {
  const left = [...changes];
  for (const other of others) {
    const index = left.findIndex((change) => isDeepStrictEqual(change, other));
    if (index >= 0) left.splice(index, 1);
  }
  return left;
}
