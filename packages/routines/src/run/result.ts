import { type ApprovalRequest, type ConversationState, type JsonValue, type RunResult, textOf } from '@terno/protocol';
import type { StepReport } from '../script/journal.js';

/** Why a routine stopped. Open. */
export type StopCode =
  | 'invalid_input'
  | 'unavailable'
  | 'set_aside'
  | 'changed'
  | 'out_of_bounds'
  | 'denied'
  | 'step_failed'
  | 'shape_changed'
  | 'bad_value'
  | 'code_failed'
  | 'interrupted'
  | (string & {});

export interface Stop {
  code: StopCode;
  message: string;
  /** The code itself chose to stop, as a check of its input does. */
  deliberate?: boolean;
}

/** What the tool's result keeps, for programs to read. */
export interface RoutineOutcome {
  status: 'done' | 'stopped';
  reason?: { code: StopCode; message: string };
  steps: StepReport[];
  /** Whether a call that may change something was begun. If not, it is safe to run again. */
  hadEffects: boolean;
}

export interface RoutineResult extends Omit<RoutineOutcome, 'status'> {
  /** A `paused` run goes on with `conversation({ state }).resume({ approvals })`. */
  status: 'done' | 'stopped' | 'paused';
  /** What the code returned. */
  output?: JsonValue;
  approvals: ApprovalRequest[];
  /** A conversation that holds the run, from which a model can carry on. */
  state: ConversationState;
}

/** Reads the run that `conversation.call('run_routine', ...)`, or its resumption, gave. */
export function routineResultOf({ stopReason, stopMessage, approvals, state }: RunResult<unknown>): RoutineResult {
  const last = state.messages.at(-1);
  const result = last?.role === 'tool' ? last.content[0] : undefined;
  const outcome = result?.memo?.routine as RoutineOutcome | undefined;
  if (stopReason === 'paused') return { status: 'paused', steps: [], hadEffects: true, approvals, state };
  // A hook may have turned a result into an error.
  if (outcome && (outcome.status === 'stopped' || !result?.isError)) {
    const output = outcome.status === 'done' ? result?.forScript?.data : undefined;
    return { ...outcome, ...(output !== undefined && output !== null && { output }), approvals, state };
  }
  const hadEffects = Boolean(outcome?.hadEffects || result?.forScript?.lost);
  const code = stopReason === 'aborted' || hadEffects ? 'interrupted' : 'denied';
  const message = (result && textOf(result)) ?? stopMessage ?? 'It did not run.';
  return { status: 'stopped', reason: { code, message }, steps: [], hadEffects, approvals, state };
}
