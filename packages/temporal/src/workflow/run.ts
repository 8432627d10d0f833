import { ApplicationFailure, CancellationScope, continueAsNew, workflowInfo } from '@temporalio/workflow';
import { claim, runLoop } from '@terno/core/loop';
import { addSpending, knownCost, totalTokens } from '@terno/internal/model/usage';
import { addressOf } from '@terno/internal/users/identity';
import { type AgentEvent, type Budget, TernoError, type UserMessage } from '@terno/protocol';
import {
  type Ending,
  FORMAT_VERSION,
  type RunInput,
  type RunOutput,
  type Snapshot,
  USER_FORMAT_VERSION,
} from '../contract.js';
import { bytesOf, MAX_PAYLOAD_BYTES } from '../payload.js';
import { type CallScope, Dispatcher } from './activities.js';
import type { RunContext } from './context.js';
import { Documents } from './documents.js';
import { workflowExecutor } from './executor.js';
import { Journal } from './journal.js';
import { PendingReplies } from './pending-replies.js';

/** Far below Temporal's 51,200 events and 50 MB, so that a worker which takes a run over replays it quickly. */
const MAX_HISTORY_EVENTS = 2000;
const MAX_HISTORY_GROWTH_BYTES = 4 * 2 ** 20;
const MAX_CARRIED_BYTES = 2 ** 20;

/** One run of an agent or a subagent. Cancelling it aborts the loop, which then ends in good order. */
export async function ternoRun(input: RunInput): Promise<RunOutput> {
  const controller = new AbortController();
  CancellationScope.current().cancelRequested.catch(() => controller.abort());
  try {
    return await CancellationScope.nonCancellable(() => execute(input, controller.signal));
  } catch (error) {
    // Any other error is a bug: Temporal holds the run until a worker with the fix takes it.
    if (!(error instanceof TernoError)) throw error;
    const { code, message, retryable, usage, usageByModel } = error;
    throw ApplicationFailure.nonRetryable(message, code, {
      retryable,
      usage,
      usageByModel,
      spent: input?.above?.spent,
    });
  }
}

async function execute(input: RunInput, signal: AbortSignal): Promise<RunOutput> {
  if (input?.version !== FORMAT_VERSION && input?.version !== USER_FORMAT_VERSION) {
    throw new TernoError(
      'unsupported_version',
      `This run has format ${input?.version}; this worker reads up to ${USER_FORMAT_VERSION}. Start runs with connect(), and upgrade workers before clients.`,
    );
  }
  const { workflowId: runId, runId: executionId } = workflowInfo();
  const { agent, depth, instructions, subagent, outputSchema } = input;
  const parts = {
    input,
    dispatcher: new Dispatcher(),
    pending: new PendingReplies(input.above?.root),
    documents: new Documents(),
    journal: new Journal(),
  };
  const snapshot = await load(parts);
  claim(snapshot.state, input.user);
  const context: RunContext = { ...parts, snapshot, traits: {} };
  context.documents.snapshot = snapshot;

  let task: UserMessage | undefined;
  const executor = workflowExecutor(context, (words) => {
    task = words;
  });
  const emit = (event: AgentEvent): void => {
    if (event.type !== 'run_end') context.journal.emit(event);
  };
  const {
    trace: _trace,
    state: _state,
    approvals: _approvals,
    ...result
  } = await runLoop(
    executor,
    { state: snapshot.state, runId, agent, depth, input: input.input, instructions, subagent, outputSchema },
    { signal, emit, context: input.context, budget: input.above && budgetOf(input.above), shouldPause: historyWatch() },
  ).catch(async (error: unknown) => {
    if (error instanceof TernoError) await finish(context, undefined);
    throw error;
  });

  // Approvals are waited for inside the loop, so it pauses only for a long history.
  if (result.stopReason === 'paused') {
    const next: RunInput = { ...input, input: undefined, from: snapshot };
    if (bytesOf(next) > MAX_CARRIED_BYTES) next.from = { workflowId: runId, runId: executionId };
    return continueAsNew<typeof ternoRun>(next);
  }
  await finish(context, task && { input: task, result });
  // Temporal would try for ever to record it.
  if (bytesOf(result) > MAX_PAYLOAD_BYTES) {
    throw new TernoError(
      'invalid_output',
      "The answer and its parsed output together are over 1.5 MiB, which Temporal can't record. The answer is the last message of state(). Ask for less, or let a tool store it.",
    );
  }
  context.journal.emit({
    type: 'run_end',
    agent,
    depth,
    runId,
    ...addressOf({ conversationId: snapshot.state.id, depth, user: snapshot.state.user }),
    result,
  });
  return { result, spent: input.above?.spent };
}

type Parts = Omit<RunContext, 'snapshot' | 'traits'>;

async function load(parts: Parts): Promise<Snapshot> {
  const { from, input } = parts.input;
  if ('state' in from) return from;
  const document = { name: input ? 'final' : 'snapshot' } as const;
  for (let text = ''; ; ) {
    const page = await parts.dispatcher.call(
      'readPage',
      { execution: from, document, offset: text.length },
      outsideLoop(parts, { id: '' }),
      { repeat: true },
    );
    text += page.text;
    if (!page.more) return JSON.parse(text);
  }
}

/** The work is done by now, so a failure here is a warning. */
async function finish(context: RunContext, ending: Ending | undefined): Promise<void> {
  const { state } = context.snapshot;
  const scope = outsideLoop(context, state);
  const ended = ending && bytesOf(ending) > MAX_PAYLOAD_BYTES ? 'ending' : ending;
  context.documents.ending = ending;
  try {
    if (scope.depth === 0 && state.messages.length > 0) {
      state.revision = (await context.dispatcher.call('finish', { ended }, scope, { repeat: true })).revision;
    }
  } catch (error) {
    if (!(error instanceof TernoError)) throw error;
    scope.notice(`The conversation may not have been saved: ${error.message}`, 'warning');
  }
  context.documents.ended = true;
}

function outsideLoop(
  { input: { agent, depth, context }, journal }: Parts,
  { id: conversationId, user }: { id: string; user?: string },
): CallScope {
  const source = { agent, depth, runId: workflowInfo().workflowId, ...addressOf({ conversationId, depth, user }) };
  return {
    ...source,
    conversationId,
    context,
    iterations: 0,
    signal: new AbortController().signal,
    notice: (message, level = 'info') => journal.emit({ ...source, type: 'notice', message, level }),
    budget: { spend: () => {}, left: () => ({ tokens: 0, iterations: 0 }) },
  };
}

/** Counts growth, not size: an execution that begins with a large transcript must still get work done. */
function historyWatch(): () => boolean {
  let first: number | undefined;
  return () => {
    const { historyLength, historySize, continueAsNewSuggested } = workflowInfo();
    const grown = historySize - (first ?? historySize);
    first ??= historySize;
    if (grown === 0) return false;
    return (
      historyLength > MAX_HISTORY_EVENTS ||
      grown > MAX_HISTORY_GROWTH_BYTES ||
      (continueAsNewSuggested && grown > first)
    );
  };
}

function budgetOf({
  tokens,
  iterations,
  costUsd = Number.POSITIVE_INFINITY,
  spent,
}: NonNullable<RunInput['above']>): Budget {
  return {
    spend(cost) {
      addSpending(spent, cost);
      spent.iterations += cost.iterations ?? 0;
    },
    left: () => ({
      tokens: tokens - totalTokens(spent.usage),
      iterations: iterations - spent.iterations,
      costUsd: costUsd - knownCost(spent),
    }),
  };
}
