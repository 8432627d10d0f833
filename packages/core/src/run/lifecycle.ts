import { throwIfAborted } from '@terno/internal/abort';
import { emptyUsage, spendingOf } from '@terno/internal/model/usage';
import {
  type ConversationState,
  type RunProgress,
  type RunResult,
  TernoError,
  textOf,
  type UserMessage,
} from '@terno/protocol';
import type { Session } from '../session/session.js';
import { ownWords, reminder, userMessage } from '../transcript/content.js';
import { adoptPrefix, beginEpoch, closeCalls, snapshot, waitingApprovals } from '../transcript/state.js';
import type { Stop } from './stop.js';

/** Begins a run with the request's input, or picks up the one in the state. */
export async function beginRun(session: Session): Promise<RunProgress> {
  const { state, request } = session;
  if (!request.input) {
    if (!state.run)
      throw new TernoError('invalid_input', 'This conversation has no run to resume. Call run() instead.');
    adoptPrefix(state, session.agent.prefix);
    return state.run;
  }

  const task = await completeInput(session, request.input);
  // A new input ends a run that was left paused, or whose process died.
  closeCalls(state);
  delete state.run;
  adoptPrefix(state, session.agent.prefix);
  state.messages.push(...(session.host.inbox?.splice(0) ?? []), task);
  state.run = {
    id: request.runId,
    task: state.messages.length - 1,
    ...(request.outputSchema && { outputSchema: request.outputSchema }),
    iterations: 0,
    iterationsSpent: 0,
    usage: emptyUsage(),
    corrections: 0,
    failures: {},
    ...(request.call && { direct: true }),
  };
  if (request.call) {
    const id = `direct_${state.epoch}_${state.messages.length}`;
    state.messages.push({ role: 'assistant', content: [{ type: 'tool_call', id, ...request.call }] });
  }
  await session.save();
  return state.run;
}

async function completeInput(
  { executor, host, scope, state, request }: Session,
  input: UserMessage,
): Promise<UserMessage> {
  throwIfAborted(scope.signal);
  const content = [...input.content];
  if (scope.depth === 0 && !request.call) {
    const added = await executor.beforeRun(
      { input, attachments: host.attachments ?? [], messages: state.messages },
      scope,
    );
    content.push(...userMessage(added).content);
  }
  if (content.length === 0) throw new TernoError('invalid_input', 'The input is empty. Give the agent a task.');
  if (request.outputSchema) {
    const schema = JSON.stringify(request.outputSchema);
    content.push(...reminder(`Give your final answer as JSON alone, fitting this JSON Schema:\n${schema}`).content);
  }
  return { ...input, content };
}

export async function endRun(
  session: Session,
  run: RunProgress,
  stop: Stop,
  answer: string,
): Promise<RunResult<unknown>> {
  const { executor, scope, state } = session;
  const paused = stop.stopReason === 'paused';
  if (!paused) {
    closeCalls(state);
    delete state.run;
  }
  await session.save();
  const result = resultFor(state, stop, { ...run, answer });
  const task = state.messages[run.task];
  if (!paused && !run.direct && scope.depth === 0 && task?.role === 'user')
    await executor.afterRun({ input: ownWords(task), result }, scope);
  scope.emit({ type: 'run_end', result });
  return result;
}

/** Leaves a transcript that can be sent again, after an error, and notes on the error what the run spent. */
export async function abandonRun(session: Session, run: RunProgress, error: unknown): Promise<void> {
  const { state } = session;
  closeCalls(state);
  delete state.run;
  if (error instanceof TernoError) Object.assign(error, spendingOf(run));
  const refused = error instanceof TernoError && ['invalid_request', 'context_overflow'].includes(error.code);
  // An input that the provider refuses would make it refuse every later request too.
  if (refused && run.iterations === 0) beginEpoch(state, state.messages.toSpliced(run.task, 1));
  // The first error is the one to report.
  await session.save().catch(() => {});
}

export function resultFor(
  state: ConversationState,
  stop: Stop,
  run = { answer: '', iterations: 0, usage: emptyUsage() },
): RunResult<unknown> {
  const copy = snapshot(state);
  return {
    answer: run.answer,
    output: undefined,
    iterations: run.iterations,
    ...spendingOf(run),
    ...stop,
    trace: copy.messages,
    approvals: waitingApprovals(copy),
    state: copy,
  };
}

/** What the model last said in a run that is picked up again. */
export function lastAnswer({ messages }: ConversationState, run: RunProgress): string {
  const reply = messages.slice(run.task).findLast((message) => message.role === 'assistant');
  return reply ? textOf(reply) : '';
}
