import { errorResult, outcomeUnknown } from '@terno/core/loop';
import { throwIfAborted } from '@terno/internal/abort';
import { addressOf } from '@terno/internal/users/identity';
import {
  type Answer,
  type Approval,
  type CallReview,
  type ExecutionScope,
  type Executor,
  type StepsSoFar,
  TernoError,
  type ToolCallPart,
  type ToolResultPart,
} from '@terno/protocol';
import type { Reply, Waiting } from '../contract.js';
import { MAX_PAYLOAD_BYTES, portable } from '../payload.js';
import { homeOf, type RunContext } from './context.js';

/** For all the results of one reply, since a run continues as new only between steps. */
const MAX_STEP_BYTES = 12 * 2 ** 20;
const HOME_GONE =
  "Not run: the machine that had this run's files and sandbox is gone. Later calls run on another, which may lack your earlier changes.";

/** A call that a gate pauses waits here, so the loop sees only the decision. */
export async function reviewCall(context: RunContext, call: ToolCallPart, scope: ExecutionScope): Promise<CallReview> {
  const review = await askGates(context, call, undefined, scope);
  if (review.decision !== 'pause') return review;
  const id = idOf(call, scope);
  const { approval } = await waitFor(
    context,
    { type: 'approval_request', id, request: { ...review.request, id } },
    scope,
  );
  // The gates are asked again: days may have passed, and an approval doesn't lift a denial.
  const again = await askGates(context, call, approval, scope);
  // They have seen a fresh preview, but the approval was given for the one that was shown.
  return again.decision === 'allow' && !again.input
    ? { ...again, preview: portable(review.request.preview), approved: true }
    : again;
}

async function askGates(
  context: RunContext,
  call: ToolCallPart,
  approval: Approval | undefined,
  scope: ExecutionScope,
): Promise<CallReview> {
  const queue = await queueFor(context, call, scope);
  try {
    return await context.dispatcher.call(
      'reviewCall',
      { call, approval },
      scope,
      queue ? { repeat: true, queue } : 'local',
    );
  } catch (error) {
    throwIfAborted(scope.signal);
    if (!(error instanceof TernoError)) throw error;
    const text =
      error.code === 'worker_absent'
        ? leaveHome(context, queue)
        : `Denied: the gates gave no decision. ${error.message}`;
    return { decision: 'reject', result: errorResult(call, text) };
  }
}

export async function callTool(
  context: RunContext,
  call: ToolCallPart,
  scope: ExecutionScope,
): Promise<ToolResultPart> {
  const { idempotent = false, effect = 'external' } = context.traits[call.name] ?? {};
  const queue = await queueFor(context, call, scope);
  const input = {
    call,
    reviewed: { preview: scope.preview, approved: scope.approved, scripted: scope.scripted },
    maxBytes: shareOf(context),
    repeatable: idempotent,
    mayAsk: idempotent || effect !== 'external',
  };
  const answers: Answer[] = [];
  try {
    for (;;) {
      const outcome = await context.dispatcher.call('callTool', { ...input, answers }, scope, {
        repeat: idempotent,
        queue,
        awaitCancel: true,
      });
      if ('result' in outcome) return outcome.result;
      const id = `${idOf(call, scope)}:${answers.length + 1}`;
      const { answer } = await waitFor(context, { type: 'question', id, question: outcome.question }, scope);
      answers.push(answer as Answer);
    }
  } catch (error) {
    throwIfAborted(scope.signal);
    if (!(error instanceof TernoError)) throw error;
    return error.code === 'worker_absent' ? errorResult(call, leaveHome(context, queue)) : outcomeUnknown(call);
  }
}

/** A local activity's input stays out of history, so the steps so far are not recorded again and again. */
export async function nextStep(
  context: RunContext,
  call: ToolCallPart,
  soFar: StepsSoFar,
  scope: ExecutionScope,
): ReturnType<Executor['nextStep']> {
  const reviewed = { preview: scope.preview, approved: scope.approved };
  try {
    return await context.dispatcher.call(
      'nextStep',
      { call, soFar, reviewed, maxBytes: shareOf(context) },
      scope,
      'local',
    );
  } catch (error) {
    throwIfAborted(scope.signal);
    if (!(error instanceof TernoError)) throw error;
    return { result: errorResult(call, `Stopped after ${soFar.steps.length} calls: ${error.message}`) };
  }
}

export async function reviewResult(
  context: RunContext,
  call: ToolCallPart,
  result: ToolResultPart,
  scope: ExecutionScope,
): Promise<ToolResultPart> {
  try {
    // A local activity's input stays out of history.
    return await context.dispatcher.call('reviewResult', { call, result, maxBytes: shareOf(context) }, scope, 'local');
  } catch (error) {
    throwIfAborted(scope.signal);
    if (!(error instanceof TernoError)) throw error;
    return errorResult(call, 'The call ran, but its result was withheld because a hook did not finish.');
  }
}

function idOf(call: ToolCallPart, { runId, iterations }: ExecutionScope): string {
  return `${runId}:${iterations}:${call.id}`;
}

function waitFor({ pending, journal }: RunContext, waiting: Waiting, scope: ExecutionScope): Promise<Reply> {
  const { signal, agent, depth, runId } = scope;
  return pending.wait(waiting, signal, () => journal.emit({ ...waiting, agent, depth, runId, ...addressOf(scope) }));
}

async function queueFor(context: RunContext, call: ToolCallPart, scope: ExecutionScope): Promise<string | undefined> {
  return context.dispatcher.settings.pinnedTools.includes(call.name) ? homeOf(context, scope) : undefined;
}

function leaveHome({ snapshot }: RunContext, queue: string | undefined): string {
  if (snapshot.home === queue) delete snapshot.home;
  return HOME_GONE;
}

function shareOf({ snapshot }: RunContext): number {
  const calls = snapshot.state.run?.calls?.filter((progress) => !progress?.step).length ?? 1;
  return Math.min(MAX_PAYLOAD_BYTES, Math.floor(MAX_STEP_BYTES / calls));
}
