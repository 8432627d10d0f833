import { headOf } from '@terno/internal/text';
import {
  type AgentDescription,
  type RunProgress,
  type ToolCallPart,
  type ToolResultPart,
  textOf,
} from '@terno/protocol';
import type { Stop } from './stop.js';

const REMEMBERED_FAILURES = 64;

export interface CallOutcome {
  call: ToolCallPart;
  result: ToolResultPart;
}

/** Stops a run that keeps making the same failing call. Running the tests again after an edit is not that. */
export function countFailures(
  { traits, limits }: AgentDescription,
  run: RunProgress,
  outcomes: readonly CallOutcome[],
): Stop | undefined {
  const counted = new Set<string>();
  let stop: Stop | undefined;
  for (const { call, result } of outcomes) {
    if (!result.isError) {
      if (traits[call.name]?.effect === 'external') run.failures = {};
      else if (Object.keys(run.failures).length > 0) delete run.failures[keyOf(call)];
      continue;
    }
    const key = keyOf(call);
    // Twins in one reply count once: the model has not seen the first fail.
    if (counted.has(key)) continue;
    counted.add(key);
    const count = (run.failures[key] ?? 0) + 1;
    run.failures[key] = count;
    if (count >= limits.maxRepeatedFailures) {
      stop = {
        stopReason: 'stuck',
        stopMessage: `The same call to ${call.name} failed ${count} times: ${headOf(textOf(result), 300)}`,
      };
    }
  }
  const failures = Object.entries(run.failures);
  if (failures.length > REMEMBERED_FAILURES) run.failures = Object.fromEntries(failures.slice(-REMEMBERED_FAILURES));
  return stop;
}

function keyOf({ name, input }: ToolCallPart): string {
  return fingerprint([name, Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1))]);
}

/** FNV-1a, since arguments and results can be large and this is kept in the state. */
export function fingerprint(value: unknown): string {
  const text = JSON.stringify(value);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
