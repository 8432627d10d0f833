import assert from 'node:assert/strict';
import {
  type AssistantMessage,
  type LLMClient,
  type LLMEvent,
  type LLMRequest,
  type LLMResponse,
  type Message,
  TernoError,
  type ToolCallPart,
  type ToolMessage,
} from '@terno/protocol';

const weather = {
  name: 'weather',
  description: 'The weather in a city.',
  inputSchema: { type: 'object', properties: { city: { type: 'string' } } },
};
export const user = (text: string): Message => ({ role: 'user', content: [{ type: 'text', text }] });
export const question: LLMRequest = { system: 'Be brief.', messages: [user('Weather?')], tools: [weather] };
export const image = { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgo=' } as const;
export const pdf = { type: 'document', mediaType: 'application/pdf', data: 'JVBERi0xLjQ=', name: 'map.pdf' } as const;
export const oslo = { name: 'weather', input: { city: 'Oslo' } };

export async function complete(
  llm: LLMClient,
  request: LLMRequest,
  signal?: AbortSignal,
): Promise<{ events: LLMEvent[]; response: LLMResponse }> {
  const events: LLMEvent[] = [];
  for await (const event of llm.stream(request, { signal })) events.push(event);
  const last = events.pop();
  assert(
    last?.type === 'finish' && events.every(({ type }) => type !== 'finish'),
    'A stream ends with one finish event.',
  );
  return { events, response: last.response };
}

export async function failureOf(llm: LLMClient, signal?: AbortSignal): Promise<TernoError> {
  const outcome: unknown = await complete(llm, question, signal).catch((error) => error);
  assert(
    outcome instanceof TernoError,
    `Expected a TernoError, and got: ${outcome instanceof Error ? outcome : 'a reply'}`,
  );
  return outcome;
}

export function callsOf({ content }: Pick<LLMResponse, 'content'>): ToolCallPart[] {
  return content.filter((part) => part.type === 'tool_call');
}

/** Through JSON, as a saved conversation would go. */
export function replyOf({ provider, model }: LLMClient, { content }: LLMResponse): AssistantMessage {
  return JSON.parse(JSON.stringify({ role: 'assistant', content, origin: { provider, model } }));
}

export function resultsFor(reply: AssistantMessage): ToolMessage {
  return {
    role: 'tool',
    content: callsOf(reply).map(({ id, name }) => ({
      type: 'tool_result',
      callId: id,
      name,
      content: [{ type: 'text', text: 'Mild.' }],
      isError: false,
    })),
  };
}

export function followUp(reply: AssistantMessage): LLMRequest {
  return { ...question, messages: [...question.messages, reply, resultsFor(reply)] };
}
