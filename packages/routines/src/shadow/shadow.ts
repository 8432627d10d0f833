import { isDeepStrictEqual } from 'node:util';
import type { JsonValue } from '@terno/protocol';
import { Engine, type Outcome, type Script, type ScriptSource, type ScriptState } from '../script/engine.js';
import type { ScriptLimits } from '../script/limits.js';
import { GAP } from './helpers.js';
import { instrument } from './instrument.js';

/** What is wrong with each expression, such as `is empty`, by its text. */
export type BadValues = Record<string, string>;

/**
 * A second run of a routine's code on the same results, in which a value that is missing or misread spoils whatever is
 * made from it. It calls nothing. Where it departs from the real run, that is about to rest on such a value.
 */
export class Shadow {
  #settled = 0;

  private constructor(private readonly script: Script | undefined) {}

  static async start(
    { code, input, now, seed }: ScriptSource,
    tolerated: readonly string[],
    limits: ScriptLimits,
  ): Promise<Shadow> {
    const rewritten = instrument(code, tolerated, JSON.stringify(input).includes('""'));
    if (rewritten === undefined) return new Shadow(undefined);
    return new Shadow((await Engine.create(limits)).start({ code: rewritten, input, now, seed }));
  }

  /** The bad values that the real run's next call, or its answer, may rest on. `steps` are all those so far. */
  badValuesIn<Step>(
    real: ScriptState,
    steps: readonly Step[],
    outcomeOf: (step: Step) => Outcome,
  ): BadValues | undefined {
    const { script } = this;
    if (!script) return undefined;
    for (const step of steps.slice(this.#settled)) if (script.state.type === 'call') script.settle(outcomeOf(step));
    this.#settled = steps.length;
    if (script.state.type !== 'call') return undefined;
    const { name, input: wrapped } = script.state.call;
    const { input, bad } = wrapped as { input: { value?: JsonValue }; bad: BadValues };
    if (Object.keys(bad).length === 0) return undefined;
    const agree = (ours: unknown, theirs: unknown, tidy: (text: string) => string): boolean =>
      isDeepStrictEqual(tidied(ours, tidy), tidied(theirs, tidy));
    const isSame =
      real.type === 'return'
        ? name === '$return' && agree(input.value, real.value, asShown)
        : agree({ type: 'call', call: { name, input } }, real, unmarked);
    return isSame ? undefined : bad;
  }
}

/** Lines that are put together again keep these in the real run, and rightly. */
function unmarked(text: string): string {
  return text.replace(/[\r\ufeff]/g, '');
}

/** An answer may show that a value is missing. It may not make a number of it. */
function asShown(text: string): string {
  return unmarked(text)
    .replaceAll(GAP, '')
    .replace(/NaN|undefined/g, 'null');
}

function tidied(value: unknown, tidy: (text: string) => string): unknown {
  return JSON.parse(JSON.stringify(value ?? null), (_, each) => (typeof each === 'string' ? tidy(each) : each));
}

export function describeBadValues(bad: BadValues): string {
  return Object.entries(bad)
    .map((entry) => entry.join(' '))
    .join(', or ');
}
