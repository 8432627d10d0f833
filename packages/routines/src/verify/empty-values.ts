import { Shadow } from '../missing/shadow.js';
import type { ScriptState } from '../script/engine.js';
import type { ScriptLimits } from '../script/limits.js';
import type { Example, Trial } from './example.js';

/** The expressions that had no value in the example, and still went into a call. The job is known to do without those. */
export async function emptyInExample(
  trial: Trial,
  example: Example,
  limits: ScriptLimits,
  known: string[] = [],
): Promise<string[]> {
  const { steps, returned } = example;
  const shadow = await Shadow.start({ ...trial, seed: 0 }, known, limits);
  const states: ScriptState[] = [
    ...steps.map(({ call }) => ({ type: 'call' as const, call })),
    { type: 'return', value: returned },
  ];
  for (const [at, state] of states.entries()) {
    const missing = shadow.missingIn(state, steps.slice(0, at), ({ record }) => record.outcome);
    if (missing) return emptyInExample(trial, example, limits, [...known, ...Object.keys(missing)]);
  }
  return known;
}
