import type { Call, Ending, Engine, Outcome, ScriptSource } from '../script/engine.js';

export interface DryRun {
  calls: Call[];
  /** With none, it stopped at its last call, which had no answer. */
  ending?: Ending;
}

/** Runs code with no effect on the world: each call is answered from a record, or ends the run. */
export function dryRun(
  engine: Engine,
  source: Omit<ScriptSource, 'seed'> & { seed?: number },
  answer: (call: Call, position: number) => Outcome | undefined,
): DryRun {
  const script = engine.start({ seed: 0, ...source });
  const calls: Call[] = [];
  try {
    for (let { state } = script; ; { state } = script) {
      if (state.type !== 'call') return { calls, ending: state };
      const outcome = answer(state.call, calls.push(state.call) - 1);
      if (!outcome) return { calls };
      script.settle(outcome);
    }
  } finally {
    script.dispose();
  }
}
