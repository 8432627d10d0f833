import type { ScriptState } from '../script/engine.js';
import type { ScriptLimits } from '../script/limits.js';
import { causesIn, Shadow } from '../shadow/shadow.js';
import type { Example, Trial } from './example.js';

/** The expressions whose values would have stopped the example. The job is known to be right with those. */
export async function toleratedInExample(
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
    const bad = shadow.badValuesIn(state, steps.slice(0, at), ({ record }) => record.outcome);
    if (bad) return toleratedInExample(trial, example, limits, [...known, ...causesIn(bad)]);
  }
  return known;
}
