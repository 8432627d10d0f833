import { throwIfAborted } from '@terno/internal/abort';
import {
  type Executor,
  type RunHost,
  type RunProgress,
  type RunRequest,
  type RunResult,
  textOf,
} from '@terno/protocol';
import { openSession, type Session } from '../session/session.js';
import { callIdsIn } from '../transcript/reply.js';
import { answerCalls } from './calls.js';
import { abandonRun, beginRun, endRun, lastAnswer, resultFor } from './lifecycle.js';
import { ABORTED, budgetStop, judgeReply, type Stop } from './stop.js';
import { finalAnswerOf, takeTurn, toolsAnswer } from './turn.js';

/**
 * The agent loop. It has no effect but through `executor`, so it also runs where effects are replayed.
 * However it ends, by an error too, `request.state` can be continued.
 */
export async function runLoop(executor: Executor, request: RunRequest, host: RunHost): Promise<RunResult<unknown>> {
  const session = await openSession(executor, request, host);
  let run: RunProgress;
  try {
    run = await beginRun(session);
  } catch (error) {
    if (!host.signal.aborted) throw error;
    const result = resultFor(session.state, ABORTED);
    session.scope.emit({ type: 'run_end', result });
    return result;
  }

  const said = { answer: lastAnswer(session.state, run) };
  let stop = ABORTED;
  try {
    stop = await iterate(session, run, said);
  } catch (error) {
    if (!host.signal.aborted) {
      await abandonRun(session, run, error);
      throw error;
    }
  }
  return endRun(session, run, stop, said.answer);
}

async function iterate(session: Session, run: RunProgress, said: { answer: string }): Promise<Stop> {
  const { host, state } = session;
  if (run.direct) return (await answerCalls(session, run)) ?? { stopReason: 'done' };
  const usedIds = callIdsIn(state.messages);

  // A process that died just after the final reply left nothing to ask the model.
  const last = state.messages.at(-1);
  const { finishReason = 'stop' } = run;
  const ended = last?.role === 'assistant' && (await judgeReply(session, run, { message: last, finishReason }));
  if (ended) return ended;

  for (;;) {
    // A tool's own answer costs nothing, so a job that is done doesn't end as one that ran out.
    const blocked =
      (await answerCalls(session, run)) ?? (finalAnswerOf(session, run) ? undefined : budgetStop(session));
    if (blocked) return blocked;
    throwIfAborted(host.signal);
    if (host.inbox?.length) state.messages.push(...host.inbox.splice(0));
    if (state.messages.at(-1)?.role !== 'assistant' && host.shouldPause?.()) {
      return { stopReason: 'paused', stopMessage: 'The run was paused between two steps.' };
    }

    const turn = (await toolsAnswer(session, run)) ?? (await takeTurn(session, run, usedIds));
    said.answer = textOf(turn.message);
    const stop = await judgeReply(session, run, turn);
    const steered = stop?.stopReason === 'done' && host.inbox?.length;
    if (stop && !steered) return stop;
  }
}
