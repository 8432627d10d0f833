import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { StepContext } from '@terno/protocol';
import { Engine, type Script, type ScriptSource, type ScriptState } from './engine.js';
import type { ScriptLimits } from './limits.js';
import { outcomeOf } from './outcome.js';

/** One that is dropped is run again from its journal when it is next needed. */
const MAX_LIVE = 16;
const MAX_JOURNAL_MB = 32;

interface Live {
  script: Script;
  /** How many steps it has been given. */
  settled: number;
  size: number;
}

/** The same for each run of one call, so that `Date` and `Math.random` agree. */
export function clockAndSeed({ idempotencyKey, startedAt }: StepContext): Pick<ScriptSource, 'now' | 'seed'> {
  return { now: startedAt, seed: createHash('sha256').update(idempotencyKey).digest().readInt32LE() };
}

/** The scripts that stand at a call, so that a step costs no replay. */
export class LiveScripts {
  readonly #live = new Map<string, Live>();

  constructor(readonly limits: ScriptLimits) {}

  /** Where the script stands after the steps so far. */
  async advance(source: Omit<ScriptSource, 'now' | 'seed'>, context: StepContext): Promise<ScriptState> {
    const { idempotencyKey: key, steps } = context;
    let live = this.#live.get(key);
    this.#live.delete(key);
    if (!live || live.settled > steps.length) {
      live = {
        script: (await Engine.create(this.limits)).start({ ...source, ...clockAndSeed(context) }),
        settled: 0,
        size: 0,
      };
    }
    const { script } = live;
    for (const { call, result } of steps.slice(live.settled)) {
      const { state } = script;
      if (state.type === 'error') return state;
      if (state.type !== 'call' || state.call.name !== call.name || !isDeepStrictEqual(state.call.input, call.input))
        return { type: 'error', message: 'On being resumed, the script did not ask for the calls that it had made.' };
      const outcome = outcomeOf(result);
      live.size += JSON.stringify(outcome.value).length;
      if (live.size > MAX_JOURNAL_MB * 2 ** 20)
        return { type: 'error', message: `A script's results may hold ${MAX_JOURNAL_MB} MB in all. Ask for less.` };
      script.settle(outcome);
      live.settled++;
    }
    if (script.state.type === 'call') this.#live.set(key, live);
    if (this.#live.size > MAX_LIVE) this.forget(this.#live.keys().next().value ?? '');
    return script.state;
  }

  forget(key: string): void {
    this.#live.delete(key);
  }
}
