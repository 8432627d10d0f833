import { estimateTokens, requestTokens } from '@terno/internal/model/tokens';
import { spendingOf, totalTokens } from '@terno/internal/model/usage';
import type { ConversationState, LLMRequest, Message } from '@terno/protocol';
import { SAVE_TOOL } from '../names.js';
import type { JobCost } from '../store/format.js';
import { ownWords, type Recorded } from '../verify/evidence.js';

/** A conversation as far as it has come. */
export interface Transcript {
  messages: readonly Message[];
  prefix?: Pick<LLMRequest, 'system' | 'tools'>;
  state?: ConversationState;
}

/**
 * What the turns that did a job cost, without the saving. A conversation keeps one total, so each request is given a
 * share of it by its size.
 */
export function costOf(matched: readonly Recorded[], { messages, prefix, state }: Transcript): JobCost {
  const start = Math.min(...matched.map(({ turn }) => turn));
  const lastCall = Math.max(...matched.map(({ reply }) => reply));
  const isEnd = (message: Message): boolean =>
    message.role === 'user'
      ? ownWords(message) !== ''
      : message.content.some((part) => part.type === 'tool_result' && part.name === SAVE_TOOL);
  // A reply that saves stands for the answer that would have come in its place.
  const end = messages.findIndex((message, at) => at > lastCall && isEnd(message));
  let size = requestTokens({ system: prefix?.system ?? '', tools: prefix?.tools ?? [], messages: [] });
  const job = { requests: 0, tokens: 0 };
  let all = 0;
  for (const [at, message] of messages.entries()) {
    size += estimateTokens([message]);
    if (message.role !== 'assistant') continue;
    all += size;
    if (at < start || (end >= 0 && at > end)) continue;
    job.requests++;
    job.tokens += size;
  }
  const spent = state ? totalTokens(state.usage) : 0;
  // After a compaction the total covers messages that are gone.
  const tokens = Math.round(spent > 0 && state?.epoch === 0 ? (job.tokens / all) * spent : job.tokens);
  const costUsd = state && spendingOf(state).costUsd;
  return {
    requests: job.requests,
    tokens,
    ...(costUsd !== undefined && spent > 0 && { costUsd: (costUsd * tokens) / spent }),
  };
}
