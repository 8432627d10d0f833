import { ApplicationFailure, startChild, TemporalFailure } from '@temporalio/workflow';
import { emptyUsage } from '@terno/internal/model/usage';
import { type RunRequest, type RunResult, TernoError } from '@terno/protocol';
import { type Cost, FORMAT_VERSION, type RunInput, type RunOutput, WORKFLOW_TYPE } from '../contract.js';
import { type CallScope, cancellable } from './activities.js';
import { homeOf, type RunContext } from './context.js';

/** Runs a subagent as a child workflow. Its transcript stays there. */
export async function runSubagent(
  context: RunContext,
  request: RunRequest,
  scope: CallScope,
): Promise<RunResult<unknown>> {
  const { state, runId: workflowId, agent, depth, input, instructions, subagent, outputSchema } = request;
  const above = {
    root: context.input.above?.root ?? scope.runId,
    ...shareOfBudget(context, scope),
    spent: { usage: emptyUsage(), iterations: 0 },
  };
  const home = context.dispatcher.settings.pinnedTools.length > 0 ? await homeOf(context, scope) : undefined;
  const child: RunInput = {
    version: FORMAT_VERSION,
    agent,
    depth,
    from: { state, home },
    input,
    instructions,
    subagent,
    outputSchema,
    context: context.input.context,
    above,
  };
  try {
    const { result, spent } = await cancellable(scope.signal, async () => {
      const handle = await startChild<(input: RunInput) => Promise<RunOutput>>(WORKFLOW_TYPE, {
        workflowId,
        args: [child],
      });
      context.journal.entries.push({ child: { workflowId, runId: handle.firstExecutionRunId } });
      return handle.result();
    });
    if (spent) scope.budget.spend(spent);
    return { ...result, state, trace: [], approvals: [] };
  } catch (error) {
    if (!(error instanceof TemporalFailure)) throw error;
    const cause = error.cause ?? error;
    const spent = cause instanceof ApplicationFailure && (cause.details?.[0] as { spent?: Cost } | undefined)?.spent;
    if (spent) scope.budget.spend(spent);
    throw new TernoError('subagent_failed', cause.message);
  } finally {
    context.pending.release(workflowId);
    context.journal.entries.push({ joined: workflowId });
  }
}

/** Workflows share no counter, so subagents that run at once split what is left. */
function shareOfBudget(
  { snapshot, traits }: RunContext,
  { budget }: CallScope,
): { tokens: number; iterations: number; costUsd: number } {
  const { messages, run } = snapshot.state;
  const calls = messages.at(-1)?.content.filter((part) => part.type === 'tool_call') ?? [];
  const siblings = calls.filter(
    ({ name }, index) => traits[name]?.delegates && run?.calls?.[index]?.status === 'started',
  );
  const share = (left = Number.MAX_SAFE_INTEGER): number =>
    Math.min(left, Number.MAX_SAFE_INTEGER) / Math.max(1, siblings.length);
  const { tokens, iterations, costUsd } = budget.left();
  return { tokens: Math.floor(share(tokens)), iterations: Math.floor(share(iterations)), costUsd: share(costUsd) };
}
