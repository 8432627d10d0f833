import { anthropic } from '@terno/llm-anthropic';
import { openai, openaiCompatible } from '@terno/llm-openai';
import { type LLMClient, TernoError } from '@terno/protocol';
import type { Connect } from '../support/llm.js';

/** Waits between attempts are core's to test, so here the provider always says "retry at once". */
function withoutBackoff(connect: Connect): Connect {
  return (target) => {
    const llm = connect(target);
    return Object.assign(Object.create(llm), {
      async *stream(request, options) {
        try {
          yield* llm.stream(request, options);
        } catch (error) {
          if (!(error instanceof TernoError) || !error.retryable) throw error;
          throw new TernoError(error.code, error.message, { retryable: true, retryAfterMs: error.retryAfterMs ?? 0 });
        }
      },
    } satisfies Pick<LLMClient, 'stream'>);
  };
}

export const formats = [
  { format: 'anthropic', connect: withoutBackoff(anthropic), keyVariable: 'ANTHROPIC_API_KEY' },
  { format: 'responses', connect: withoutBackoff(openai), keyVariable: 'OPENAI_API_KEY' },
  { format: 'chat', connect: withoutBackoff(openaiCompatible), keyVariable: 'TERNO_LLM_API_KEY' },
];
