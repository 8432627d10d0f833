import type { SecretDetector } from '@terno/protocol';
import { markedSecrets } from './in-text.js';
import { knownSecrets, MIN_SECRET_LENGTH } from './known.js';
import { vendorKeys } from './rule-set.js';

/** Secret values that may change, such as those in files. It gives the very same list while they haven't. */
export type SecretSource = () => Promise<readonly string[]>;

/** Finds the given values, those of `source`, and what text marks as a secret. Await `refresh` before `scan`. */
export function secretDetector(
  values: readonly (string | undefined)[] = [],
  source?: SecretSource,
): Required<SecretDetector> {
  let known = knownSecrets(values);
  let latest: readonly string[] | undefined;
  // A value that has left its file may still work, and may still be in a log.
  const all = new Set(values);
  return {
    async refresh() {
      const current = await source?.();
      if (current === latest) return;
      latest = current;
      for (const value of current ?? []) all.add(value);
      known = knownSecrets(all);
    },
    remember(value) {
      if (all.has(value)) return;
      known = knownSecrets(all.add(value));
    },
    scan: (text) =>
      text.length < MIN_SECRET_LENGTH ? [] : [...known.scan(text), ...markedSecrets(text), ...vendorKeys(text)],
  };
}
