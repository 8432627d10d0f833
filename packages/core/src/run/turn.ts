import { totalTokens } from '@terno/internal/usage';
import {
  type AssistantMessage,
  type FinishReason,
  type LLMResponse,
  type RunProgress,
  TernoError,
} from '@terno/protocol';
import { compact, needsCompaction } from '../compaction/compact.js';
import { contextTokens } from '../compaction/tokens.js';
import { replyMessage } from '../transcript/reply.js';
import { callWithRetries } from './retry.js';
import type { Session } from './session.js';

const MAX_OVERFLOWS = 4;

export interface Turn {
  message: AssistantMessage;
  finishReason: FinishReason;
}

/** Gets the model's next reply and appends it, unless it is empty. */
export async function takeTurn(session: Session, run: RunProgress, usedIds: Set<string>): Promise<Turn> {
  const { state, scope } = session;
  // Spent first, so that subagents running at once can't overdraw.
  scope.budget.spend({ iterations: 1 });
  scope.emit({ type: 'iteration_start', iteration: run.iterations + 1 });
  if (needsCompaction(session)) await compact(session, 'threshold');

  const response = await requestReply(session, run);
  const { finishReason, usage } = response;
  const message = replyMessage(response, session.agent.prefix, usedIds);
  run.iterations += 1;
  run.finishReason = finishReason;
  if (message.content.length > 0) state.messages.push(message);

  // Some servers report no usage.
  const counted = totalTokens(usage) > usage.outputTokens;
  state.context = { tokens: counted ? totalTokens(usage) : contextTokens(state), messages: state.messages.length };
  await session.save();
  scope.emit({
    type: 'turn_end',
    message,
    finishReason,
    usage,
    context: { tokens: state.context.tokens, window: session.contextWindow },
  });
  return { message, finishReason };
}

async function requestReply(session: Session, { outputSchema }: RunProgress): Promise<LLMResponse> {
  const { system, tools } = session.agent.prefix;
  const attempts = { made: 0 };
  for (let overflows = 0; ; overflows++) {
    try {
      const request = {
        system,
        tools,
        messages: session.state.messages.slice(),
        ...(outputSchema && { outputSchema }),
      };
      return await callWithRetries(session, 'turn', request, attempts);
    } catch (cause) {
      if (!(cause instanceof TernoError) || cause.code !== 'context_overflow') throw cause;
      // With nothing to compact it is still tried once more: a server's slots may share a window, and a gateway's routes differ.
      if (overflows >= MAX_OVERFLOWS || !((await compact(session, 'overflow')) || overflows === 0)) {
        throw new TernoError(
          'context_overflow',
          `The request doesn't fit the model's context, even when compacted. Shorten the input, give fewer tools, or use a larger model. (${cause.message})`,
          { cause },
        );
      }
      session.scope.emit({
        type: 'retry',
        attempt: attempts.made,
        delayMs: 0,
        error: { code: cause.code, message: cause.message },
      });
    }
  }
}
