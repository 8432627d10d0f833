import { throwIfAborted } from '@terno/internal/abort';
import type { CallProgress, Step, ToolCallPart, ToolResultPart } from '@terno/protocol';
import type { Session } from '../session/session.js';
import { stepsInterrupted } from '../transcript/results.js';

export type Stepping = Extract<CallProgress, { status: 'stepping' }>;

/**
 * Drives a tool that calls others, from wherever it stood. Each of its calls has a place in the run's `calls`, so it is
 * saved and resumed like the model's own. Gives nothing while one of them waits for approval.
 */
export async function takeSteps(
  { executor, callScope: scope, state }: Session,
  call: ToolCallPart,
  stepping: Stepping,
  answer: (step: NonNullable<CallProgress['step']>, index: number) => Promise<void>,
): Promise<ToolResultPart | undefined> {
  const { from, startedAt, preview, approved } = stepping;
  const calls = state.run?.calls ?? [];
  if (stepping.incomplete) return executor.reviewResult(call, stepsInterrupted(call, stepping, calls), scope);
  const steps: Step[] = [];
  for (let index = from; ; index++) {
    throwIfAborted(scope.signal);
    let step = calls[index]?.step;
    if (!step) {
      const next = await executor.nextStep(call, { steps, startedAt }, { ...scope, preview, approved });
      if ('result' in next) {
        const result = await executor.reviewResult(call, next.result, scope);
        // A script that called this tool must not take the crash for a failure, and try again.
        const lost = result.isError && steps.at(-1)?.result.forScript?.lost;
        return lost ? { ...result, forScript: { ...result.forScript, lost } } : result;
      }
      const id = `${call.id}.${steps.length + 1}`;
      const { name, input } = next.call;
      step = { call: { type: 'tool_call', id, name, input }, ...(next.approved && { approved: true }) };
    }
    await answer(step, index);
    const progress = calls[index];
    if (progress?.status !== 'finished') return undefined;
    steps.push({ call: step.call, result: progress.result, ...(progress.rejected && { rejected: true }) });
  }
}
