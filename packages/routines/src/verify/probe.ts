import type { JsonObject, JsonValue } from '@terno/protocol';
import { callTokens, skeletonOf } from '../bounds/call-tokens.js';
import { isValue, type Token } from '../bounds/token.js';
import type { Call, Ending } from '../script/engine.js';
import { dryRun } from './dry-run.js';
import type { Example, ExampleStep, Trial } from './example.js';
import { mapOutcome } from './scramble.js';

/** What is different from the example. */
export interface Change {
  input?: JsonObject;
  results?(value: JsonValue): JsonValue;
  now?: number;
  seed?: number;
}

/** A run of the code with something changed, and each of its calls set beside the example's. */
export interface Probe {
  calls: { step: ExampleStep; call: Call; tokens: Token[] }[];
  /** A call that is like none of the example's. The run ends there. */
  stray?: Call;
  ending?: Ending;
}

export function probe(trial: Trial, { steps }: Example, { results, input, ...change }: Change): Probe {
  const calls: Probe['calls'] = [];
  const skeletons = (name: string, tokens: Token[]): string[] => [
    skeletonOf(name, tokens),
    skeletonOf(name, tokens, { lists: true }),
  ];
  const known = steps.map(({ call, tokens }) => skeletons(call.name, tokens));
  let expected = 0;
  const run = dryRun(trial.engine, { ...trial, ...change, input: { ...trial.input, ...input } }, (call) => {
    const split = [false, true].map((reads) => callTokens(call, { reads }));
    const [exact, loose] = skeletons(call.name, split[0] ?? []);
    let best: { at: number; score: number } | undefined;
    for (const [at, step] of steps.entries()) {
      if (known[at]?.[1] !== loose) continue;
      const equal = step.tokens.filter((token, place) => isValue(token) && token.text === split[0]?.[place]?.text);
      const score = (known[at]?.[0] === exact ? 1000 : 0) + equal.length + (at === expected ? 0.5 : 0);
      if (!best || score > best.score) best = { at, score };
    }
    const step = best && steps[best.at];
    if (!best || !step) return undefined;
    expected = best.at + 1;
    calls.push({ step, call, tokens: split[Number(step.record.reads)] ?? [] });
    return results ? mapOutcome(step.record.outcome, results) : step.record.outcome;
  });
  return { calls, ending: run.ending, stray: run.ending ? undefined : run.calls.at(-1) };
}

/** The texts that stood in a token's place in some probes. */
export function variantsOf(probes: readonly Probe[], step: ExampleStep, place: number): string[] {
  return probes.flatMap(({ calls }) =>
    calls.flatMap((each) =>
      each.step === step && each.tokens.length === step.tokens.length ? [each.tokens[place]?.text ?? ''] : [],
    ),
  );
}

export function differs({ calls, ending }: Probe, { steps, returned }: Example): boolean {
  const texts = (each: readonly { tokens: Token[] }[]): string => JSON.stringify(each.map(({ tokens }) => tokens));
  return (
    ending?.type !== 'return' ||
    JSON.stringify(ending.value) !== JSON.stringify(returned) ||
    texts(calls) !== texts(steps)
  );
}
