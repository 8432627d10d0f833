import {
  ActivityFailure,
  type ActivityOptions,
  CancellationScope,
  scheduleActivity,
  scheduleLocalActivity,
  TimeoutFailure,
} from '@temporalio/workflow';
import { onAbort, throwIfAborted } from '@terno/internal/abort';
import { type ExecutionScope, TernoError } from '@terno/protocol';
import {
  ACTIVITY_PREFIX,
  type Activities,
  type Caller,
  type InputOf,
  type Outcome,
  type OutputOf,
  type WorkerSettings,
} from '../contract.js';

/** Heartbeats find a lost worker, so this bounds only a call that never returns. */
const LONGEST_CALL = '7 days';
const LONGEST_LOCAL_CALL = '10 minutes';
const RETRY = { maximumAttempts: 10, initialInterval: '500 ms', maximumInterval: '30 s' } as const;

/** `local` runs beside the workflow, which saves two round trips; it is for quick work that may be repeated. */
export type Placement = 'local' | { repeat: boolean; queue?: string; awaitCancel?: boolean };

export type CallScope = Omit<ExecutionScope, 'emit'>;

/** Runs `work` so that aborting the signal cancels what it has scheduled. */
export async function cancellable<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
  throwIfAborted(signal);
  const scope = new CancellationScope();
  const release = onAbort(signal, () => scope.cancel());
  try {
    return await scope.run(work);
  } finally {
    release();
  }
}

export class Dispatcher {
  /** The workers' own, once the agent has been described. */
  settings: WorkerSettings = { pinnedTools: [], lostAfterMs: 30_000, pinnedWaitMs: 300_000 };

  /** Throws the activity's `TernoError`, or `worker_lost` if it gave no outcome, or `worker_absent` if `queue` has no worker. */
  async call<Name extends keyof Activities>(
    name: Name,
    input: InputOf<Name>,
    scope: CallScope,
    placement: Placement,
  ): Promise<OutputOf<Name>> {
    const { conversationId, runId, agent, depth, subagent, user, context, iterations, signal } = scope;
    const caller: Caller = { conversationId, runId, agent, depth, subagent, user, context, iterations };
    const type = ACTIVITY_PREFIX + name;
    const outcome = await cancellable<Outcome<OutputOf<Name>>>(signal, () =>
      placement === 'local'
        ? scheduleLocalActivity(type, [input, caller], { startToCloseTimeout: LONGEST_LOCAL_CALL, retry: RETRY })
        : scheduleActivity(type, [input, caller], this.optionsFor(placement)),
    ).catch((error: unknown) => {
      throwIfAborted(signal);
      throw lossOf(error);
    });
    for (const { message, level } of outcome.notices ?? []) scope.notice(message, level);
    if (outcome.usage) scope.budget.spend({ usage: outcome.usage, usageByModel: outcome.usageByModel });
    if ('error' in outcome) throw new TernoError(outcome.error.code, outcome.error.message, outcome.error);
    return outcome.value;
  }

  private optionsFor({ repeat, queue, awaitCancel }: Exclude<Placement, 'local'>): ActivityOptions {
    return {
      startToCloseTimeout: LONGEST_CALL,
      heartbeatTimeout: this.settings.lostAfterMs,
      retry: repeat ? RETRY : { maximumAttempts: 1 },
      cancellationType: awaitCancel ? 'WAIT_CANCELLATION_COMPLETED' : 'TRY_CANCEL',
      ...(queue && { taskQueue: queue, scheduleToStartTimeout: this.settings.pinnedWaitMs }),
    };
  }
}

function lossOf(error: unknown): TernoError {
  const cause = error instanceof ActivityFailure ? error.cause : error;
  if (cause instanceof TimeoutFailure && cause.timeoutType === 'SCHEDULE_TO_START') {
    return new TernoError('worker_absent', 'The worker did not come back.');
  }
  return new TernoError('worker_lost', `The worker was lost (${(cause as Error | undefined)?.message}).`, {
    retryable: true,
  });
}
