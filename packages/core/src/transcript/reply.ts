import type { AssistantMessage, AssistantPart, LLMResponse, Message, ModelIdentity } from '@terno/protocol';

export function callIdsIn(messages: readonly Message[]): Set<string> {
  const ids = new Set<string>();
  for (const { content } of messages) for (const part of content) if (part.type === 'tool_call') ids.add(part.id);
  return ids;
}

/** The reply as a message that can be sent again. Its content is empty if the model said nothing worth keeping. */
export function replyMessage(
  response: LLMResponse,
  { provider, model }: ModelIdentity,
  usedIds: Set<string>,
): AssistantMessage {
  const content = response.content.flatMap((part): AssistantPart[] => {
    if (part.type === 'text') return part.text === '' ? [] : [{ ...part, text: part.text.toWellFormed() }];
    if (part.type !== 'tool_call') return [part];
    // Some servers number calls from 0 in each reply, or give no id.
    let id = part.id;
    for (let serial = usedIds.size + 1; !id || usedIds.has(id); serial++) id = `call_${serial}`;
    usedIds.add(id);
    if (id === part.id) return [part];
    const { providerData: _holdsOldId, ...call } = part;
    return [{ ...call, id }];
  });
  // Providers refuse reasoning that nothing follows.
  while (content.at(-1)?.type === 'reasoning') content.pop();
  const blank = content.every((part) => part.type === 'reasoning' || (part.type === 'text' && !/\S/.test(part.text)));
  return { role: 'assistant', content: blank ? [] : content, origin: { provider, model } };
}
