import type { AssistantPart, ContentPart, Message, ToolResultPart, ToolSpec } from '@terno/protocol';

// Each wire format is read back into Terno's messages, so that one set of rules and one kind of step serve all.

export function addUserParts(messages: Message[], parts: ContentPart[], { continues = false } = {}): void {
  const last = messages.at(-1);
  if (continues && last?.role === 'user') last.content.push(...parts);
  else messages.push({ role: 'user', content: parts });
}

export function addAssistantParts(messages: Message[], parts: AssistantPart[]): void {
  const last = messages.at(-1);
  if (last?.role === 'assistant') last.content.push(...parts);
  else messages.push({ role: 'assistant', content: parts });
}

/** Tools that the provider loads, as the model reads them. */
export function loadedPart(tools: ToolSpec[]): ContentPart {
  return { type: 'text', text: JSON.stringify(tools), tools };
}

export function addResult(messages: Message[], result: Omit<ToolResultPart, 'type' | 'name'>): void {
  const caller = messages.findLast((message) => message.role === 'assistant');
  const calls = caller?.content.filter((part) => part.type === 'tool_call');
  const name = calls?.find(({ id }) => id === result.callId)?.name ?? '';
  const part: ToolResultPart = { type: 'tool_result', name, ...result };
  const last = messages.at(-1);
  if (last?.role === 'tool') last.content.push(part);
  else messages.push({ role: 'tool', content: [part] });
}
