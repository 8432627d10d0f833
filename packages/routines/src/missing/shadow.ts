import { isDeepStrictEqual } from 'node:util';
import type { JsonValue } from '@terno/protocol';
import { Engine, type Outcome, type Script, type ScriptSource, type ScriptState } from '../script/engine.js';
import type { ScriptLimits } from '../script/limits.js';
import { GAP, instrument } from './instrument.js';

/** What each expression was, such as `empty` or `null`, by its text. */
export type Missing = Record<string, string>;

/**
 * A second run of a routine's code on the same results, in which a missing value spoils whatever is made from it. It
 * calls nothing. Where it departs from the real run, that is about to rest on a value that isn't there.
 */
export class Shadow {
  #settled = 0;

  private constructor(private readonly script: Script | undefined) {}

  static async start(
    { code, input, now, seed }: ScriptSource,
    mayBeEmpty: readonly string[],
    limits: ScriptLimits,
  ): Promise<Shadow> {
    const rewritten = instrument(code, mayBeEmpty, JSON.stringify(input).includes('""'));
    if (rewritten === undefined) return new Shadow(undefined);
    return new Shadow((await Engine.create(limits)).start({ code: rewritten, input, now, seed }));
  }

  /** The missing values that the real run's next call, or its answer, may rest on. `steps` are all those so far. */
  missingIn<Step>(real: ScriptState, steps: readonly Step[], outcomeOf: (step: Step) => Outcome): Missing | undefined {
    const { script } = this;
    if (!script) return undefined;
    for (const step of steps.slice(this.#settled)) if (script.state.type === 'call') script.settle(outcomeOf(step));
    this.#settled = steps.length;
    if (script.state.type !== 'call') return undefined;
    const { name, input: wrapped } = script.state.call;
    const { input, missing } = wrapped as { input: { value?: JsonValue }; missing: Missing };
    if (Object.keys(missing).length === 0) return undefined;
    const isSame =
      real.type === 'return'
        ? name === '$return' && asShown(input.value) === asShown(real.value)
        : isDeepStrictEqual(real, { type: 'call', call: { name, input } });
    return isSame ? undefined : missing;
  }
}

/** An answer may show that a value is missing. It may not make a number of it. */
function asShown(value: JsonValue | undefined): string {
  return JSON.stringify(value ?? null)
    .replaceAll(GAP, '')
    .replace(/NaN|undefined/g, 'null');
}

export function describeMissing(missing: Missing): string {
  return Object.entries(missing)
    .map(([site, what]) => `${site} is ${what}`)
    .join(', or ');
}
