import { createRequire } from 'node:module';
import type { Span } from '@terno/protocol';

/** These need a file's name, or report more than the secret: a whole URL, or a key's many lines. `in-text.ts` has them. */
const LEFT_OUT = /-(aws|gcp|basicauth|database-connection-string|privatekey|filter-comments)$/;
/** Every key that the rules know has a run of this length, and most text has none. */
const LONG_RUN = /(?<![\w+/=.-])[\w+/=.-]{24,}/g;
/** A path seldom has so long a part. */
const LONG_PART = /[\w+-]{20}/;
const HASH = /^[\da-f]+\.?$/;

/** The part of secretlint's rule interface that its rules for text use. Calling them directly keeps masking synchronous. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator(): () => string; report(finding: { range: Span }): void },
    options: object,
  ): { file?(source: { content: string }): unknown };
}

let findKeys: ((content: string) => string[]) | undefined;

/** Finds vendors' keys by secretlint's recommended rules, which load when text first holds something like a key. */
export function vendorKeys(text: string): Span[] {
  const candidates = (text.match(LONG_RUN) ?? []).filter(
    (run) => /\d|[a-z][A-Z]/.test(run) && LONG_PART.test(run) && !HASH.test(run),
  );
  if (candidates.length === 0) return [];
  findKeys ??= loadRules();
  // Only the candidates are scanned, which is several times faster. A webhook's rule wants its scheme.
  const keys = findKeys(candidates.map((run) => (run.startsWith('//') ? `https:${run}` : run)).join('\n'));
  return [...new Set(keys)].flatMap((key) => {
    const spans: Span[] = [];
    for (let at = text.indexOf(key); key && at >= 0; at = text.indexOf(key, at + 1)) spans.push([at, at + key.length]);
    return spans;
  });
}

function loadRules(): (content: string) => string[] {
  const { rules }: { rules: Rule[] } = createRequire(import.meta.url)('@secretlint/secretlint-rule-preset-recommend');
  let found: Span[] = [];
  const context = { createTranslator: () => () => '', report: ({ range }: { range: Span }) => void found.push(range) };
  const scanners = rules.filter(({ meta }) => !LEFT_OUT.test(meta.id)).map((rule) => rule.create(context, {}));
  return (content) => {
    found = [];
    for (const scanner of scanners) scanner.file?.({ content });
    return found.map(([start, end]) => content.slice(start, end));
  };
}
