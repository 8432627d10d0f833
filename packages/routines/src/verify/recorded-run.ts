import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, JsonValue } from '@terno/protocol';
import { type Bound, BoundsCheck } from '../bounds/bounds.js';
import { identityOf } from '../bounds/call-tokens.js';
import type { Call, Engine } from '../script/engine.js';
import { callText } from '../script/outcome.js';
import type { RecordedRun } from '../store/format.js';
import { dryRun } from './dry-run.js';
import type { Example, Trial } from './example.js';
import { isJsonText } from './input-checks.js';
import { mapOutcome, rewriteValue, scrambler } from './scramble.js';

const MAX_RECORD_LENGTH = 300_000;
const SHORT_ITEMS = 5;

/**
 * The example's run, with every word that the code doesn't name, and every number, replaced by a made-up one. So it holds no
 * personal value, whether or not anything could have recognised it. Undefined if the code goes another way on such a run.
 */
export function recordRun(
  trial: Trial,
  { steps }: Example,
  bounds: readonly Bound[],
  keep: Set<string>,
): RecordedRun | undefined {
  const { engine, code, now } = trial;
  const key = randomUUID();
  for (const numbers of ['all', 'long'] as const)
    for (const shorten of [shortened, (value: JsonValue): JsonValue => value]) {
      const scramble = scrambler(key, { keep, numbers });
      // A result may have people's names as its keys.
      const keys = (name: string): string => (code.includes(name) || name in trial.input ? name : scramble(name));
      const hide = (value: JsonValue): JsonValue => rewriteValue(value, scramble, keys);
      const input = hide(trial.input) as JsonObject;
      const outcomes = steps.map(({ record }) => mapOutcome(record.outcome, (value) => hide(shorten(value))));
      const { calls, ending } = dryRun(engine, { code, input, now }, (_, at) => outcomes[at]);
      const check = new BoundsCheck(bounds);
      // A path that is held to the example's folder no longer leads there, so only the structure is compared.
      const isLike = (call: Call, at: number): boolean => call.name === steps[at]?.call.name && check.knows(call);
      if (ending?.type !== 'return' || calls.length !== steps.length || !calls.every(isLike)) continue;
      const run = {
        at: new Date(now).toISOString(),
        input,
        steps: calls.map(({ name, input }, at) => ({ tool: name, input, ...outcomes[at] })),
        returned: ending.value,
      };
      if (JSON.stringify(run).length <= MAX_RECORD_LENGTH) return run;
    }
  return undefined;
}

function shortened(value: JsonValue): JsonValue {
  if (typeof value === 'string')
    return isJsonText(value)
      ? value
      : value
          .split(/(?<=\n)/)
          .slice(0, SHORT_ITEMS)
          .join('');
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const { rows, output } = value;
  return {
    ...value,
    ...(Array.isArray(rows) && { rows: rows.slice(0, SHORT_ITEMS) }),
    ...(output && { output: shortened(output) }),
  };
}

/** How the code departs from its recorded run, if it does. Nothing is called. */
export function replay(engine: Engine, code: string, { at, input, steps, returned }: RecordedRun): string | undefined {
  const recordedCall = (position: number): Call | undefined => {
    const step = steps[position];
    return step && { name: step.tool, input: step.input };
  };
  const { calls, ending } = dryRun(engine, { code, input, now: Date.parse(at) }, (call, position) => {
    const recorded = recordedCall(position);
    return recorded && identityOf(recorded, '/') === identityOf(call, '/') ? steps[position] : undefined;
  });
  if (!ending) {
    const recorded = recordedCall(calls.length - 1);
    return `Call ${calls.length} is ${callText(calls.at(-1) as Call)}, where the recorded run has ${recorded ? callText(recorded) : 'none'}.`;
  }
  if (ending.type === 'error') return `The code fails after ${calls.length} calls: ${ending.message}`;
  if (calls.length < steps.length)
    return `The code makes ${calls.length} calls, and the recorded run has ${steps.length}.`;
  return isDeepStrictEqual(ending.value, returned)
    ? undefined
    : 'The code returns something other than in the recorded run.';
}
