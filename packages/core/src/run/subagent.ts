import {
  type ConversationState,
  type RunResult,
  TernoError,
  type ToolCallPart,
  type ToolResultPart,
} from '@terno/protocol';
import type { Session } from '../session/session.js';
import { userMessage } from '../transcript/content.js';
import { errorResult, resultOf } from '../transcript/results.js';
import { createState, ownedBy } from '../transcript/state.js';

/** Runs a subagent for a call, or continues one that had paused. Gives the result, or its state if it pauses. */
export async function delegate(
  session: Session,
  call: ToolCallPart,
  paused?: ConversationState,
): Promise<ToolResultPart | ConversationState> {
  const { executor, scope, state } = session;
  const child = ownedBy(paused ?? createState(`${state.id}/${++state.subagents}`), state.user);
  const { subagents = {} } = session.agent;
  const role = Object.hasOwn(subagents, call.name)
    ? { subagent: call.name, ...subagents[call.name] }
    : { instructions: String(call.input.prompt) };
  const suffix = child.id.slice(child.id.lastIndexOf('/'));
  let result: ToolResultPart;
  try {
    const run = await executor.run(
      {
        state: child,
        runId: scope.runId + suffix,
        agent: scope.agent + suffix,
        depth: scope.depth + 1,
        ...role,
        ...(paused ? { approvals: session.request.approvals } : { input: userMessage(String(call.input.task)) }),
      },
      { signal: scope.signal, emit: scope.emit, budget: scope.budget, context: scope.context },
    );
    if (run.stopReason === 'paused') return run.state;
    result = reportOf(call, run);
  } catch (error) {
    if (!(error instanceof TernoError)) throw error;
    result = errorResult(call, `The subagent failed, and may have done part of its work: ${error.message}`);
  }
  return executor.reviewResult(call, result, scope);
}

function reportOf(call: ToolCallPart, { stopReason, stopMessage, answer, output }: RunResult<unknown>): ToolResultPart {
  if (stopReason === 'done') return resultOf(call, output === undefined ? answer : JSON.stringify(output));
  return errorResult(
    call,
    `The subagent stopped short (${stopReason}). ${stopMessage}${answer && `\nIts last words:\n${answer}`}`,
  );
}
