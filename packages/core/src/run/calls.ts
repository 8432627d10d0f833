import { throwIfAborted } from '@terno/internal/abort';
import type {
  CallProgress,
  ConversationState,
  InnerRun,
  JsonObject,
  Reviewed,
  RunProgress,
  ToolCallPart,
  ToolResultPart,
} from '@terno/protocol';
import { sortedJson } from '../schema.js';
import type { Session } from '../session/session.js';
import { errorResult, outcomeUnknown, withEditNote } from '../transcript/results.js';
import { closeCalls, openCalls } from '../transcript/state.js';
import { countFailures } from './failures.js';
import { countRepeats } from './repeats.js';
import { type Stepping, takeSteps } from './steps.js';
import type { Stop } from './stop.js';
import { delegate } from './subagent.js';

const MAX_OVERLAP = 32;

/** One open call, and where its progress is kept. */
interface Slot {
  call: ToolCallPart;
  index: number;
  /** For a call that a tool made. */
  step?: CallProgress['step'];
  progress: CallProgress | null;
}

/** A call to perform now: on the review that allowed it, or because a subagent of its own had paused. */
interface Ready extends Reviewed {
  slot: Slot;
  /** The arguments, if the approver changed them. */
  input?: JsonObject;
  child?: ConversationState;
  runs?: (InnerRun | null)[];
  stepping?: Stepping;
}

/** Runs the calls that lack results, from wherever they stood, and appends the results in the calls' order. */
export async function answerCalls(session: Session, run: RunProgress): Promise<Stop | undefined> {
  const calls = openCalls(session.state);
  if (calls.length === 0) return undefined;
  session.callScope = { ...session.scope };
  run.calls ??= calls.map(() => null);
  const slots = calls.map((call, index) => slotOf(call, run.calls ?? [], index));
  const startedAt = Date.now();

  for (const batch of batchesOf(session, slots)) {
    // Reviewed one by one, so that a person sees one prompt at a time and a grant counts for the next.
    const allowed: Ready[] = [];
    for (const slot of batch) {
      const ready = await review(session, slot);
      if (ready) allowed.push(ready);
    }
    throwIfAborted(session.scope.signal);
    if (allowed.length > 0) await recordStart(session, allowed);
    const outcomes = await Promise.allSettled(allowed.map((ready) => perform(session, ready)));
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
  const stop =
    countFailures(session.agent, run, results) ?? countRepeats(session, run, results, (Date.now() - startedAt) / 1000);
  await session.save();
  return stop;
}

/** Answers a call that a tool made, as it would the model's own. */
async function answerStep(session: Session, step: NonNullable<Slot['step']>, index: number): Promise<void> {
  const slot = slotOf(step.call, session.state.run?.calls ?? [], index, step);
  const ready = await review(session, slot);
  if (!ready) return;
  throwIfAborted(session.scope.signal);
  await recordStart(session, [ready]);
  await perform(session, { ...ready, approved: ready.approved || step.approved });
}

/** A step that only reads is saved with the next one that doesn't, since to lose it is harmless. */
function save(session: Session, { step, call }: Slot): Promise<void> | undefined {
  return step && session.agent.traits[call.name]?.effect === 'none' ? undefined : session.save();
}

function slotOf(call: ToolCallPart, all: (CallProgress | null)[], index: number, step?: Slot['step']): Slot {
  return {
    call,
    index,
    step,
    get progress() {
      return all[index] ?? null;
    },
    set progress(value) {
      all[index] = value && step ? { step, ...value } : value;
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

async function review(session: Session, slot: Slot): Promise<Ready | undefined> {
  const { executor, callScope: scope, request } = session;
  const { call, progress } = slot;
  throwIfAborted(scope.signal);
  if (progress?.status === 'finished') return undefined;
  if (progress?.status === 'delegated') return { slot, child: progress.child };
  if (progress?.status === 'suspended') return { slot, runs: progress.runs };
  if (progress?.status === 'stepping') return { ...progress, slot, stepping: progress };
  const isRepeatable = slot.step && session.agent.traits[call.name]?.idempotent;
  if (progress?.status === 'started' && !isRepeatable) {
    // An earlier process died during this call.
    finish(session, slot, outcomeUnknown(call));
    return undefined;
  }

  if (!progress) scope.emit({ type: 'tool_call', call });
  const allowed = session.state.run?.tools;
  if (allowed && !allowed.includes(call.name)) {
    const others = allowed.length > 0 ? `Use one of: ${allowed.join(', ')}.` : 'Answer without a tool.';
    finish(session, slot, errorResult(call, `Not run: ${call.name} is not available in this step. ${others}`), {
      rejected: true,
    });
    return undefined;
  }
  // A state that has been with a client may no longer hold the call that was shown.
  const shown =
    progress?.status === 'waiting' && isSameCall(progress.request.call, call) ? progress.request : undefined;
  const decision = shown && request.approvals?.[shown.id];
  const approval = decision && { ...decision, id: shown.id };
  const verdict = await executor.reviewCall(call, approval, scope);
  if (progress?.status === 'started' && verdict.decision !== 'allow') {
    finish(session, slot, outcomeUnknown(call));
    return undefined;
  }
  if (verdict.decision === 'reject') finish(session, slot, verdict.result, { rejected: true });
  // Someone may be deciding on the request as it was first shown, so that is the one to keep.
  if (verdict.decision === 'pause' && (!shown || approval))
    slot.progress = { status: 'waiting', request: verdict.request };
  if (verdict.decision !== 'allow') return undefined;
  // The gates have seen a fresh preview, but the approval was given for the one that was shown.
  if (shown && approval && !verdict.input) return { slot, preview: shown.preview, approved: true };
  return { slot, preview: verdict.preview, approved: verdict.approved, input: verdict.input };
}

function isSameCall(a: ToolCallPart, b: ToolCallPart): boolean {
  return a.name === b.name && sortedJson(a.input) === sortedJson(b.input);
}

/** Calls whose start can't be saved don't run, and go back to where they stood. */
async function recordStart(session: Session, calls: readonly Ready[]): Promise<void> {
  const before = calls.map(({ slot }) => slot.progress);
  for (const ready of calls) {
    const { slot, preview, approved, input } = ready;
    if (session.agent.traits[slot.call.name]?.steps) {
      const from = Math.max(session.state.run?.calls?.length ?? 0, slot.index + 1);
      ready.stepping ??= { status: 'stepping', from, startedAt: Date.now(), preview, approved, input };
    }
    slot.progress = ready.stepping ?? { status: 'started' };
  }
  try {
    if (calls[0]) await save(session, calls[0].slot);
  } catch (error) {
    for (const [index, { slot }] of calls.entries()) slot.progress = before[index] ?? null;
    throw error;
  }
}

async function perform(session: Session, ready: Ready): Promise<void> {
  const { slot, input, child, runs, stepping, preview, approved } = ready;
  const call = input ? { ...slot.call, input } : slot.call;
  const pause = (waiting: (InnerRun | null)[]): void => {
    slot.progress = { status: 'suspended', runs: waiting };
  };
  const inner = { runs, approvals: session.request.approvals, pause };
  const scripted = slot.step && true;
  const outcome = stepping
    ? await takeSteps(session, call, stepping, (step, index) => answerStep(session, step, index))
    : session.agent.traits[call.name]?.delegates
      ? await delegate(session, call, child)
      : await session.executor.callTool(call, { ...session.callScope, preview, approved, inner, scripted });
  if (!outcome) return;
  if (stepping) session.state.run?.calls?.splice(stepping.from);
  if (!('callId' in outcome)) slot.progress = { status: 'delegated', child: outcome };
  else if (slot.progress?.status !== 'suspended') finish(session, slot, input ? withEditNote(outcome, input) : outcome);
  await save(session, slot);
}

function finish({ scope }: Session, slot: Slot, result: ToolResultPart, how?: { rejected: true }): void {
  slot.progress = { status: 'finished', result, ...(slot.step && how) };
  scope.emit({ type: 'tool_result', call: slot.call, result });
}
