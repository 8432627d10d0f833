import type { Span } from '@terno/protocol';

/** These need a file's name, or report more than the secret: a whole URL, or a key's many lines. `in-text.ts` has them. */
const LEFT_OUT = /-(aws|gcp|basicauth|database-connection-string|privatekey|filter-comments)$/;
/** Every key that the rules know has a run of this length, and most text has none. */
const LONG_RUN = /[\w+/=.-]{24,}/g;

/** The part of secretlint's rule interface that its rules for text use. Calling them directly keeps masking synchronous. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator(): () => string; report(finding: { range: Span }): void },
    options: object,
  ): { file?(source: { content: string }): unknown };
}

/** Finds vendors' keys by secretlint's recommended rules. */
export async function loadRuleSet(): Promise<(text: string) => Span[]> {
  const { rules } = await import('@secretlint/secretlint-rule-preset-recommend');
  let found: Span[] = [];
  const context = { createTranslator: () => () => '', report: ({ range }: { range: Span }) => void found.push(range) };
  const scanners = (rules as unknown as Rule[])
    .filter(({ meta }) => !LEFT_OUT.test(meta.id))
    .map((rule) => rule.create(context, {}));

  return (text) => {
    const candidates = (text.match(LONG_RUN) ?? []).filter((run) => /\d|[a-z][A-Z]/.test(run));
    if (candidates.length === 0) return [];
    // Only the candidates are scanned, which is several times faster. A webhook's rule wants its scheme.
    const content = candidates.map((run) => (run.startsWith('//') ? `https:${run}` : run)).join('\n');
    found = [];
    for (const scanner of scanners) scanner.file?.({ content });
    return [...new Set(found.map(([start, end]) => content.slice(start, end)))].flatMap((key) => {
      const spans: Span[] = [];
      for (let at = text.indexOf(key); key && at >= 0; at = text.indexOf(key, at + 1))
        spans.push([at, at + key.length]);
      return spans;
    });
  };
}
