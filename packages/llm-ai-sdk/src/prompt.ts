import { ACKNOWLEDGEMENT, isBlank, isFrom, portableCallName, separateMedia, visibleParts } from '@terno/llm-kit';
import type { AssistantMessage, AssistantPart, ContentPart, Message, ModelIdentity, OpaquePart } from '@terno/protocol';
import type { AiSdkModel } from './options.js';

type Model = ModelIdentity & Pick<AiSdkModel, 'specificationVersion'>;

export interface PromptMessage {
  role: 'system' | Message['role'];
  content: string | object[];
  providerOptions?: object;
}

export function promptMessages(message: Message, model: Model, takesUserAfterResult: boolean): PromptMessage[] {
  const user = (parts: ContentPart[]): PromptMessage => ({
    role: 'user',
    content: parts.map((part) => userPart(part, model)),
  });
  if (message.role === 'user') return [user(visibleParts(message.content))];
  if (message.role === 'assistant') return assistantMessages(message, isFrom(message, model));

  // Several providers would send a result's image as base64 text, so media follow in a user message.
  const { results, media } = separateMedia(message);
  const content = results.map(({ result: { callId, name, isError }, text }) => ({
    type: 'tool-result',
    toolCallId: callId,
    toolName: portableCallName({ name }),
    output: { type: isError ? 'error-text' : 'text', value: text },
  }));
  if (media.length === 0) return [{ role: 'tool', content }];
  const between: PromptMessage[] = takesUserAfterResult
    ? []
    : [{ role: 'assistant', content: [{ type: 'text', text: ACKNOWLEDGEMENT }] }];
  return [{ role: 'tool', content }, ...between, user(media)];
}

function userPart(part: ContentPart, { specificationVersion }: Model): object {
  if (part.type === 'text') return { type: 'text', text: part.text };
  const data = specificationVersion === 'v4' ? { type: 'data', data: part.data } : part.data;
  return { type: 'file', mediaType: part.mediaType, data, filename: part.type === 'document' ? part.name : undefined };
}

function assistantMessages({ content }: AssistantMessage, own: boolean): PromptMessage[] {
  const parts = content
    .filter((part) => part.type !== 'opaque')
    .filter((part) => (part.type === 'text' ? !isBlank(part.text) : own || part.type === 'tool_call'));
  // Providers refuse reasoning that nothing follows.
  while (parts.at(-1)?.type === 'reasoning') parts.pop();
  // OpenAI takes an item's id back only with the reasoning that came before it.
  const hasReasoning = parts.some(({ type }) => type === 'reasoning');
  const wire = parts.map((part) => assistantPart(part, own ? keptData(part, hasReasoning) : undefined));
  return wire.length > 0 ? [{ role: 'assistant', content: wire }] : [];
}

function keptData({ providerData }: AssistantPart, hasReasoning: boolean): unknown {
  if (hasReasoning || providerData === undefined) return providerData;
  return JSON.parse(JSON.stringify(providerData), (key, value) => (key === 'itemId' ? undefined : value));
}

function assistantPart(part: Exclude<AssistantPart, OpaquePart>, providerOptions: unknown): object {
  if (part.type !== 'tool_call') return { type: part.type, text: part.text, providerOptions };
  return {
    type: 'tool-call',
    toolCallId: part.id,
    toolName: portableCallName(part),
    input: part.input,
    providerOptions,
  };
}
