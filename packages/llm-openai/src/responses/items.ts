import { parseToolCall } from '@terno/llm-kit';
import type { AssistantPart, JsonObject, JsonValue } from '@terno/protocol';

/** A part's `providerData`: the output item that it came from. */
export interface KeptItem extends JsonObject {
  item: JsonObject;
  afterReasoning?: true;
}

/** An output item, and the deltas that came for it. */
export interface StreamedItem {
  item: JsonObject;
  streamed: string;
  done: boolean;
}

function entriesOf(list: JsonValue | undefined): JsonObject[] {
  return Array.isArray(list) ? (list as JsonObject[]) : [];
}

export function textOfItem(item: JsonObject): string {
  return entriesOf(item.content)
    .map((entry) => entry.text ?? entry.refusal ?? '')
    .join('');
}

export function isRefusal(item: JsonObject): boolean {
  return entriesOf(item.content).some((entry) => entry.type === 'refusal');
}

/** `truncated` says that the reply ended inside its last item. */
export function partsOf(items: readonly StreamedItem[], truncated: boolean): AssistantPart[] {
  const parts: AssistantPart[] = [];
  let afterReasoning = false;
  const keep = (item: JsonObject): KeptItem => (afterReasoning ? { item, afterReasoning } : { item });
  for (const [index, { item, streamed, done }] of items.entries()) {
    if (item.type === 'reasoning') {
      const text =
        textOfItem(item) ||
        entriesOf(item.summary)
          .map((entry) => entry.text)
          .join('\n\n') ||
        streamed;
      // Nothing is stored on the server, so an item that doesn't carry its content can't be sent back.
      const replayable = done && (item.encrypted_content || textOfItem(item)) && !leadsToEmptyMessage(items, index);
      parts.push(replayable ? { type: 'reasoning', text, providerData: { item } } : { type: 'reasoning', text });
      afterReasoning = true;
    } else if (item.type === 'message') {
      const text = textOfItem(item) || streamed;
      if (text) parts.push(item.id ? { type: 'text', text, providerData: keep(item) } : { type: 'text', text });
    } else if (item.type === 'function_call') {
      const { arguments: given, ...rest } = item;
      const call = parseToolCall({
        id: String(item.call_id || item.id),
        name: String(item.name ?? ''),
        argumentText: String((done ? given || streamed : streamed || given) ?? ''),
        truncated: truncated && index === items.length - 1,
      });
      parts.push({ ...call, providerData: keep(item.status ? { ...rest, status: 'completed' } : rest) });
    } else if (done) {
      parts.push({ type: 'opaque', providerData: keep(item) });
    }
  }
  return parts;
}

/** An empty message is not kept, and reasoning can't go back without the item that followed it. */
function leadsToEmptyMessage(items: readonly StreamedItem[], index: number): boolean {
  const follower = items.slice(index).find(({ item }) => item.type !== 'reasoning');
  return follower?.item.type === 'message' && !follower.streamed && !textOfItem(follower.item);
}
