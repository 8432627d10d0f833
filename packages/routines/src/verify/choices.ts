import type { JsonSchema, JsonValue } from '@terno/protocol';
import { type Bound, BoundsCheck, problemWithInput } from '../bounds/bounds.js';
import { isArgument } from '../bounds/token.js';
import type { Call } from '../script/engine.js';
import { callText } from '../script/outcome.js';
import type { Example, Trial } from './example.js';
import { BRANCH_ADVICE } from './input-checks.js';
import { otherValues } from './other-values.js';
import { probe } from './probe.js';
import { refuse } from './refusal.js';

const MAX_OPTIONAL_WORDS = 4;

/**
 * Each value that an input's schema names must be able to run: true and false, its choices and its default. Where one
 * leaves words out of a command, they are made optional in `bounds`. A word that was never used is refused.
 */
export function admitChoices(
  trial: Trial,
  example: Example,
  inputs: Record<string, JsonSchema>,
  bounds: Bound[],
): void {
  for (const [name, schema] of Object.entries(inputs)) {
    const given = trial.input[name] as JsonValue;
    const listed = typeof given === 'boolean' || schema.enum ? otherValues(schema, given) : [];
    for (const value of 'default' in schema ? [...listed, schema.default as JsonValue] : listed) {
      const input = { ...trial.input, [name]: value };
      const { calls, stray } = probe(trial, example, { input });
      const start = `With ${name} = ${JSON.stringify(value)}, the code would call`;
      const unproven = (call: Call): never =>
        refuse(`${start} ${callText(call)}, and nothing here shows that this works. ${BRANCH_ADVICE}`);
      if (stray) unproven(stray);
      for (const { call, step, tokens } of calls) {
        if (tokens.length < step.tokens.length && !new BoundsCheck(bounds).knows(call))
          makeOptional(bounds, step.call, call);
        const verdict = new BoundsCheck(bounds, input).admit(call);
        // That one is told before a run starts.
        if (!('problem' in verdict) || (tokens.length === step.tokens.length && problemWithInput(bounds, input)))
          continue;
        if (!tokens.some((token) => isArgument(token) && token.text === '')) unproven(call);
        refuse(`${start} ${callText(call)}, where a word is empty. To leave a word out, give sh [] in its place.`);
      }
    }
  }
}

/** Finds the fewest words in a row without which the example's call is the shorter one. */
function makeOptional(bounds: readonly Bound[], whole: Call, shorter: Call): void {
  for (const bound of bounds.filter((each) => new BoundsCheck([each]).knows(whole))) {
    const { pattern, optional = [] } = bound;
    // An option goes with its value, so words that start with a fixed one come first.
    const starts = [...pattern.keys()].sort(
      (a, b) => Number(typeof pattern[b] === 'string') - Number(typeof pattern[a] === 'string') || b - a,
    );
    for (let length = 1; length <= MAX_OPTIONAL_WORDS; length++)
      for (const start of starts) {
        const wider: Bound['optional'] = [...optional, [start, start + length]];
        if (!('bound' in new BoundsCheck([{ ...bound, optional: wider }]).admit(shorter))) continue;
        bound.optional = wider;
        return;
      }
  }
}
