import { estimateTokens, textTokens } from '@terno/internal/model/tokens';
import type { ConversationState } from '@terno/protocol';

/** The size of the next request: the provider's last count, and an estimate for what came since. */
export function contextTokens({ context, messages, prefix }: ConversationState): number {
  if (context) return context.tokens + estimateTokens(messages.slice(context.messages));
  return textTokens(JSON.stringify(prefix ?? '')) + estimateTokens(messages);
}
