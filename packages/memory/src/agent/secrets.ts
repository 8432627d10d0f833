import { secretDetector } from '@terno/internal/secrets/detector';
import { secretsInProse } from '@terno/internal/secrets/in-prose';
import { knownSecrets } from '@terno/internal/secrets/known';
import type { SecretDetector } from '@terno/protocol';

/** A person who calls a short value a password means it. */
const SHORTEST_SECRET = 4;

/** Finds what must not be remembered: what is masked elsewhere, the `known` values, and what `said` calls a secret. */
export function secretsToForget(known: readonly string[], said: string): SecretDetector {
  const shapes = secretDetector();
  const stated = [...known, ...secretsInProse(said)];
  return {
    scan: (text) => [
      ...shapes.scan(text),
      ...knownSecrets([...stated, ...secretsInProse(text)], SHORTEST_SECRET).scan(text),
    ],
  };
}
