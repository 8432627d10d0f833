import { emptyUsage, totalTokens } from '@terno/internal/model/usage';
import type { AssistantMessage, FinishReason, RunProgress } from '@terno/protocol';
import { compact, needsCompaction } from '../compaction/compact.js';
import { contextTokens } from '../compaction/tokens.js';
import type { Session } from '../session/session.js';
import { replyMessage } from '../transcript/reply.js';
import { filledWindow, requestReply } from './recovery.js';

export interface Turn {
  message: AssistantMessage;
  finishReason: FinishReason;
  /** The context window cut it off, and compaction could not make room. */
  filledWindow?: boolean;
}

/** The answer that the last step's only call gave, unless the model has something new to read. */
export function finalAnswerOf({ state, host }: Session, run: RunProgress): string | undefined {
  const last = state.messages.at(-1);
  const [result, other] = last?.role === 'tool' ? last.content : [];
  return result?.isError || other || run.outputSchema || host.inbox?.length ? undefined : result?.finalAnswer;
}

/** Appends that answer in place of a reply. */
export async function toolsAnswer(session: Session, run: RunProgress): Promise<Turn | undefined> {
  const { state, scope } = session;
  const text = finalAnswerOf(session, run);
  if (!text) return undefined;
  const message: AssistantMessage = { role: 'assistant', content: [{ type: 'text', text }] };
  state.messages.push(message);
  run.finishReason = 'stop';
  await session.save();
  scope.emit({ type: 'text_delta', text, attempt: 1 });
  const context = { tokens: contextTokens(state), window: session.contextWindow };
  scope.emit({ type: 'turn_end', message, finishReason: 'stop', usage: emptyUsage(), context });
  return { message, finishReason: 'stop' };
}

/** Gets the model's next reply and appends it, unless it is empty. */
export async function takeTurn(session: Session, run: RunProgress, usedIds: Set<string>): Promise<Turn> {
  const { state, scope } = session;
  // Spent first, so that subagents running at once can't overdraw.
  scope.budget.spend({ iterations: 1 });
  scope.emit({ type: 'iteration_start', iteration: run.iterations + 1 });
  if (needsCompaction(session)) await compact(session, 'threshold');

  const { response, model, tools } = await requestReply(session, run);
  const { finishReason, usage } = response;
  const message = replyMessage(response, model, usedIds);
  run.iterations += 1;
  run.finishReason = finishReason;
  if (tools) run.tools = tools;
  else delete run.tools;
  if (message.content.length > 0) state.messages.push(message);

  // Some servers report no usage.
  const counted = !usage.estimated && totalTokens(usage) > usage.outputTokens;
  state.context = { tokens: counted ? totalTokens(usage) : contextTokens(state), messages: state.messages.length };
  await session.save();
  scope.emit({
    type: 'turn_end',
    message,
    finishReason,
    usage,
    context: { tokens: state.context.tokens, window: session.contextWindow },
  });
  return { message, finishReason, filledWindow: filledWindow(session, response) };
}
