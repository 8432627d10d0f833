// Names are those of OpenTelemetry's conventions for generative AI, written out because their npm constants are deprecated.
import type { Attributes } from '@opentelemetry/api';
import { clipMiddle } from '@terno/internal/text';
import type { Message, ModelIdentity, RunIdentity, Usage } from '@terno/protocol';

const MAX_TEXT_LENGTH = 16_000;

export function runAttributes({ conversationId, runId, agent }: RunIdentity): Attributes {
  return { 'gen_ai.conversation.id': conversationId, 'terno.run.id': runId, 'terno.agent': agent };
}

export function modelAttributes({ provider, model }: ModelIdentity): Attributes {
  return { 'gen_ai.provider.name': provider, 'gen_ai.request.model': model };
}

/** Unlike ours, the convention's input count includes cached tokens. */
export function usageAttributes(usage: Usage): Attributes {
  return {
    'gen_ai.usage.input_tokens': usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens,
    'gen_ai.usage.cache_read.input_tokens': usage.cacheReadTokens,
    'gen_ai.usage.cache_write.input_tokens': usage.cacheWriteTokens,
    'gen_ai.usage.output_tokens': usage.outputTokens,
    'gen_ai.usage.reasoning.output_tokens': usage.reasoningTokens,
  };
}

/** Long strings are shortened inside the JSON, so that it still parses. */
export function clippedJson(value: unknown): string {
  return JSON.stringify(value, (_key, each) => (typeof each === 'string' ? clip(each) : each));
}

export function clip(text: string): string {
  return clipMiddle(text, MAX_TEXT_LENGTH);
}

export function messagesJson(messages: readonly Pick<Message, 'role' | 'content'>[], finishReason?: string): string {
  return clippedJson(
    messages.map(({ role, content }) => ({ role, parts: content.map(partOf), finish_reason: finishReason })),
  );
}

/** Media and a provider's opaque data are named, never copied. */
function partOf(part: Message['content'][number]): object {
  switch (part.type) {
    case 'text':
    case 'reasoning':
      return { type: part.type, content: part.text };
    case 'tool_call':
      return { type: 'tool_call', id: part.id, name: part.name, arguments: part.input };
    case 'tool_result':
      return { type: 'tool_call_response', id: part.callId, response: part.content.map(partOf) };
    default:
      return { type: part.type };
  }
}
