import type { LLMRequest, Usage } from '@terno/protocol';
import type { CompleteReply, Reply } from '../script.js';

const mediaCharacters = 4000;

/** The mock's tokenizer: four characters a token. */
export function tokensIn(text = ''): number {
  return Math.ceil(text.length / 4);
}

export function requestTokens(request: LLMRequest): number {
  return tokensIn(
    JSON.stringify(request, (_key, value) => (value?.mediaType && value.data ? ' '.repeat(mediaCharacters) : value)),
  );
}

export function usageOf(reply: CompleteReply<Reply>, inputTokens: number): Usage {
  const reasoningTokens = tokensIn(reply.reasoning);
  const written = [reply.text, ...reply.calls.map((call) => call.argumentText)].join('');
  const outputTokens = reasoningTokens + tokensIn(written);
  return { inputTokens, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens, reasoningTokens, ...reply.usage };
}
