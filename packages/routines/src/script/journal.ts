import { clipMiddle } from '@terno/internal/text';
import type { JsonObject, Step, ToolResultPart } from '@terno/protocol';
import type { Call, Outcome } from './engine.js';
import { callText, outcomeOf } from './outcome.js';

const MAX_KEPT_LENGTH = 200_000;
const MAX_LIST_LENGTH = 6000;

export interface StepReport {
  /** The call, on one line. */
  call: string;
  /** `unknown` is for a call that began and was cut off. A `failed` one may have done part of its work. */
  status: 'done' | 'failed' | 'not_run' | 'unknown';
}

export function reportOf({ call, result, rejected }: Step): StepReport {
  const status = rejected ? 'not_run' : result.forScript?.lost ? 'unknown' : result.isError ? 'failed' : 'done';
  return { call: callText({ ...call, input: result.forScript?.edited ?? call.input }), status };
}

export function listSteps(steps: readonly StepReport[]): string {
  const words = { done: 'done', failed: 'failed', not_run: 'not run', unknown: 'outcome unknown' };
  const lines = steps.map(({ call, status }, at) => `${at + 1}. ${words[status]}: ${call}`);
  return clipMiddle(lines.join('\n'), MAX_LIST_LENGTH);
}

/** A script's calls leave the conversation's state when it ends, so its result keeps them as evidence for a routine. */
export function memoOf(steps: readonly Step[]): JsonObject {
  let room = MAX_KEPT_LENGTH;
  const calls = steps.flatMap(({ call: { name, input }, result, rejected }) => {
    if (rejected || result.forScript?.lost) return [];
    const inner = keptCalls(result);
    const kept = inner ?? [{ name, input: result.forScript?.edited ?? input, outcome: outcomeOf(result) }];
    room -= room < 0 ? 0 : JSON.stringify(kept).length;
    return kept;
  });
  return (room < 0 ? {} : { calls }) as unknown as JsonObject;
}

export function keptCalls({ memo }: ToolResultPart): (Call & { outcome: Outcome })[] | undefined {
  return Array.isArray(memo?.calls) ? (memo.calls as unknown as (Call & { outcome: Outcome })[]) : undefined;
}
