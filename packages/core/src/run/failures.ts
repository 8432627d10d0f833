import { headOf } from '@terno/internal/text';
import {
  type AgentDescription,
  type RunProgress,
  type ToolCallPart,
  type ToolResultPart,
  textOf,
} from '@terno/protocol';
import type { Stop } from './stop.js';

/** Stops a run that keeps making the same failing call. Running the tests again after an edit is not that. */
export function countFailures(
  { traits, limits }: AgentDescription,
  run: RunProgress,
  outcomes: readonly { call: ToolCallPart; result: ToolResultPart }[],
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
  return stop;
}

/** FNV-1a, since arguments can be large and this is kept in the state. */
function keyOf({ name, input }: ToolCallPart): string {
  const text = JSON.stringify([name, Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1))]);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
