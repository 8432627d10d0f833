import { throwIfAborted } from '@terno/internal/abort';
import type { CallProgress, RunProgress, ToolCallPart, ToolResultPart } from '@terno/protocol';
import { outcomeUnknown } from '../transcript/results.js';
import { closeCalls, openCalls } from '../transcript/state.js';
import { countFailures } from './failures.js';
import type { Session } from './session.js';
import type { Stop } from './stop.js';
import { delegate } from './subagent.js';

const MAX_OVERLAP = 32;

/** One open call, and where its progress is kept. */
interface Slot {
  call: ToolCallPart;
  progress: CallProgress | null;
}

/** Runs the calls that lack results, from wherever they stood, and appends the results in the calls' order. */
export async function answerCalls(session: Session, run: RunProgress): Promise<Stop | undefined> {
  const calls = openCalls(session.state);
  if (calls.length === 0) return undefined;
  run.calls ??= calls.map(() => null);
  const slots = calls.map((call, index) => slotOf(call, run.calls ?? [], index));

  for (const batch of batchesOf(session, slots)) {
    // Reviewed one by one, so that a person sees one prompt at a time and a grant counts for the next.
    const allowed: Slot[] = [];
    for (const slot of batch) if (await review(session, slot)) allowed.push(slot);
    throwIfAborted(session.scope.signal);
    const outcomes = await Promise.allSettled(allowed.map((slot) => perform(session, slot)));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    throwIfAborted(session.scope.signal);
    if (batch.some(({ progress }) => progress?.status !== 'finished')) {
      return { stopReason: 'paused', stopMessage: 'A call is waiting for approval.' };
    }
  }

  const results = slots.flatMap(({ call, progress }) =>
    progress?.status === 'finished' ? [{ call, result: progress.result }] : [],
  );
  closeCalls(session.state);
  const stop = countFailures(session.agent, run, results);
  await session.save();
  return stop;
}

function slotOf(call: ToolCallPart, all: (CallProgress | null)[], index: number): Slot {
  return {
    call,
    get progress() {
      return all[index] ?? null;
    },
    set progress(value) {
      all[index] = value;
    },
  };
}

/** Neighbours that may overlap form a batch. Any other call is a batch of its own. */
function batchesOf({ agent }: Session, slots: readonly Slot[]): Slot[][] {
  const batches: Slot[][] = [];
  let open: Slot[] | undefined;
  for (const slot of slots) {
    const concurrent = agent.traits[slot.call.name]?.concurrent ?? false;
    if (concurrent && open && open.length < MAX_OVERLAP) open.push(slot);
    else batches.push([slot]);
    open = concurrent ? batches.at(-1) : undefined;
  }
  return batches;
}

/** Whether the call is to be performed now. */
async function review(session: Session, slot: Slot): Promise<boolean> {
  const { executor, scope, request } = session;
  const { call, progress } = slot;
  throwIfAborted(scope.signal);
  if (progress?.status === 'finished') return false;
  if (progress?.status === 'delegated') return true;
  if (progress?.status === 'started') {
    // An earlier process died during this call.
    finish(session, slot, outcomeUnknown(call));
    return false;
  }

  if (!progress) scope.emit({ type: 'tool_call', call });
  const verdict = await executor.reviewCall(
    call,
    progress ? request.approvals?.[progress.request.id] : undefined,
    scope,
  );
  if (verdict.decision === 'reject') finish(session, slot, verdict.result);
  if (verdict.decision === 'pause') slot.progress = { status: 'waiting', request: verdict.request };
  return verdict.decision === 'allow';
}

async function perform(session: Session, slot: Slot): Promise<void> {
  const { call, progress } = slot;
  slot.progress = { status: 'started' };
  await session.save();
  const outcome = session.agent.traits[call.name]?.delegates
    ? await delegate(session, call, progress?.status === 'delegated' ? progress.child : undefined)
    : await session.executor.callTool(call, session.scope);
  if ('callId' in outcome) finish(session, slot, outcome);
  else slot.progress = { status: 'delegated', child: outcome };
  await session.save();
}

function finish({ scope }: Session, slot: Slot, result: ToolResultPart): void {
  slot.progress = { status: 'finished', result };
  scope.emit({ type: 'tool_result', call: slot.call, result });
}
