import {
  ACKNOWLEDGEMENT,
  BLANK_CONTENT,
  isBlank,
  isFrom,
  portableCallName,
  separateMedia,
  visibleParts,
  wireJson,
} from '@terno/llm-kit';
import {
  type AssistantMessage,
  type ContentPart,
  type JsonObject,
  type Message,
  type ModelIdentity,
  type ToolMessage,
  textOf,
} from '@terno/protocol';
import { dataUrl, fileFields, plainText } from '../content.js';
import type { KeptReasoning } from './reasoning.js';

/** What the server takes in a history. */
type Takes = Record<
  'image' | 'document' | 'reasoning' | 'repliesWithoutReasoning' | 'userAfterResult' | 'cacheMarks',
  boolean
>;

export function wireMessages(message: Message, identity: ModelIdentity, takes: Takes): object[] {
  if (message.role === 'assistant') return assistantMessages(message, isFrom(message, identity), takes);
  if (message.role === 'tool') return toolMessages(message, takes);
  return [userMessage(withoutRefusedMedia(visibleParts(message.content), takes), takes)];
}

function withoutRefusedMedia(parts: ContentPart[], takes: Takes): ContentPart[] {
  return parts.map((part) =>
    part.type === 'text' || takes[part.type]
      ? part
      : { type: 'text', text: `[${part.type} left out: this model cannot read it]` },
  );
}

/** A cache mark needs a list of parts to stand in, and a message must keep its form when the mark moves on. */
function userMessage(parts: readonly ContentPart[], { cacheMarks }: Takes): object {
  return { role: 'user', content: (cacheMarks ? undefined : plainText(parts)) ?? parts.map(userPart) };
}

function userPart(part: ContentPart): object {
  if (part.type === 'text') return { type: 'text', text: part.text };
  if (part.type === 'image') return { type: 'image_url', image_url: { url: dataUrl(part) } };
  return { type: 'file', file: fileFields(part) };
}

/** A tool message holds only text, so images and documents follow the results in a user message. */
function toolMessages(message: ToolMessage, takes: Takes): object[] {
  const { results, media } = separateMedia(message, (parts) => withoutRefusedMedia(parts, takes));
  const messages: object[] = results.map(({ result, text }) => ({
    role: 'tool',
    tool_call_id: result.callId,
    content: takes.cacheMarks ? [{ type: 'text', text }] : text,
  }));
  if (media.length === 0) return messages;
  if (!takes.userAfterResult) messages.push({ role: 'assistant', content: ACKNOWLEDGEMENT });
  return [...messages, userMessage(media, takes)];
}

function assistantMessages(message: AssistantMessage, own: boolean, takes: Takes): object[] {
  const said = textOf(message);
  const text = isBlank(said) ? null : said;
  const calls = message.content
    .filter((part) => part.type === 'tool_call')
    .map((call) => ({
      id: call.id,
      type: 'function',
      function: { name: portableCallName(call), arguments: wireJson(call.input) },
      ...(own && (call.providerData as JsonObject | undefined)),
    }));
  if (text === null && calls.length === 0) return [];
  const wire: Record<string, unknown> = {
    role: 'assistant',
    content: text,
    tool_calls: calls.length > 0 ? calls : undefined,
  };

  const reasoning = own && takes.reasoning ? message.content.find((part) => part.type === 'reasoning') : undefined;
  const kept = reasoning?.providerData as KeptReasoning | undefined;
  if (kept?.details) wire.reasoning_details = kept.details;
  else if (kept?.field === 'content') {
    const thinking = { type: 'thinking', thinking: [{ type: 'text', text: reasoning?.text }] };
    wire.content = text === null ? [thinking] : [thinking, { type: 'text', text }];
  } else if (kept?.field) wire[kept.field] = reasoning?.text;
  if (!takes.repliesWithoutReasoning) wire.reasoning_content ??= BLANK_CONTENT;
  return [wire];
}
