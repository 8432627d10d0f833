import { estimateTokens, requestTokens } from '@terno/internal/model/tokens';
import { totalTokens } from '@terno/internal/model/usage';
import type { LLMRequest, LLMResponse, Usage } from '@terno/protocol';

type Count = number | null | undefined;

/** Usage from counts in which the input includes cached tokens, as most APIs give them. */
export function usageOf(counts: {
  input: Count;
  cacheRead?: Count;
  cacheWrite?: Count;
  output: Count;
  reasoning?: Count;
  total?: Count;
}): Usage {
  const input = counts.input ?? 0;
  const cacheReadTokens = counts.cacheRead ?? 0;
  const cacheWriteTokens = counts.cacheWrite ?? 0;
  const visible = counts.output ?? 0;
  // xAI and Gemini leave reasoning out of the output count, but not out of the total.
  const outputTokens = Math.max(visible, counts.input ? (counts.total ?? 0) - input : 0);
  return {
    inputTokens: Math.max(0, input - cacheReadTokens - cacheWriteTokens),
    cacheReadTokens,
    cacheWriteTokens,
    outputTokens,
    reasoningTokens: Math.min(outputTokens, counts.reasoning ?? outputTokens - visible),
  };
}

/** The response, with an estimate in place of counts that the server left out. */
export function withUsage(request: LLMRequest, response: LLMResponse): LLMResponse {
  const { usage, content } = response;
  if (totalTokens(usage) > usage.outputTokens) return response;
  const outputTokens = usage.outputTokens || estimateTokens([{ role: 'assistant', content }]);
  return { ...response, usage: { ...usage, inputTokens: requestTokens(request), outputTokens, estimated: true } };
}
