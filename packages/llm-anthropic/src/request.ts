import {
  BLANK_CONTENT,
  cachedWriter,
  isBlank,
  isFrom,
  portableCallName,
  requestBody,
  withPortableCallIds,
} from '@terno/internal/provider-request';
import { strictSchema } from '@terno/internal/provider-schema';
import type {
  AssistantPart,
  ContentPart,
  JsonObject,
  LLMRequest,
  Message,
  ModelIdentity,
  ToolSpec,
} from '@terno/protocol';
import type { ModelProfile } from './model-profile.js';
import type { AnthropicOptions } from './options.js';

const schemaLimits = { optionalProperties: 24, unions: 16 };

export function requestWriter(
  identity: ModelIdentity,
  options: AnthropicOptions,
  profile: ModelProfile,
): (request: LLMRequest) => string {
  const writeMessages = cachedWriter((message: Message) => wireMessages(message, identity));
  const writeTools = cachedWriter(({ name, description, inputSchema }: ToolSpec) => [
    { name, description, input_schema: { type: 'object', ...inputSchema } },
  ]);
  const { effort, promptCache = '5m' } = options;
  const cacheControl = promptCache ? { type: 'ephemeral', ttl: promptCache === '1h' ? '1h' : undefined } : undefined;

  return ({ system, messages, tools, outputSchema, maxOutputTokens }) => {
    const schema = outputSchema && profile.enforcesSchemas ? strictSchema(outputSchema, schemaLimits) : undefined;
    const fields = {
      model: identity.model,
      max_tokens: maxOutputTokens ?? profile.limits.maxOutputTokens,
      stream: true,
      // The top-level breakpoint follows the transcript. The one on the system prompt serves other conversations.
      cache_control: cacheControl,
      system: isBlank(system) ? undefined : [{ type: 'text', text: system, cache_control: cacheControl }],
      thinking: options.showReasoning ? { type: 'adaptive', display: 'summarized' } : undefined,
      output_config: effort || schema ? { effort, format: schema && { type: 'json_schema', schema } } : undefined,
    };
    return requestBody(fields, {
      tools: writeTools(tools),
      messages: writeMessages(withPortableCallIds(messages, identity)),
    });
  };
}

/** The API joins neighbours of one role by itself, so each message stands alone and never changes. */
function wireMessages(message: Message, identity: ModelIdentity): object[] {
  if (message.role === 'user') return [{ role: 'user', content: contentBlocks(message.content) }];
  if (message.role === 'tool') {
    const content = message.content.map((result) => ({
      type: 'tool_result',
      tool_use_id: result.callId,
      content: contentBlocks(result.content),
      is_error: result.isError || undefined,
    }));
    return [{ role: 'user', content }];
  }
  const own = isFrom(message, identity);
  const content = message.content.flatMap((part) => assistantBlocks(part, own));
  // A reply that was cut off may end in thinking, which the API does not take back.
  while (String(content.at(-1)?.type).endsWith('thinking')) content.pop();
  return content.length > 0 ? [{ role: 'assistant', content }] : [];
}

function contentBlocks(parts: readonly ContentPart[]): object[] {
  const blocks = parts.flatMap((part): object[] => {
    if (part.type === 'text') return isBlank(part.text) ? [] : [{ type: 'text', text: part.text }];
    const source = { type: 'base64', media_type: part.mediaType, data: part.data };
    if (part.type === 'image') return [{ type: 'image', source }];
    return part.type === 'document' ? [{ type: 'document', source, title: part.name || undefined }] : [];
  });
  return blocks.length > 0 ? blocks : [{ type: 'text', text: BLANK_CONTENT }];
}

function assistantBlocks(part: AssistantPart, own: boolean): JsonObject[] {
  const kept = own ? (part.providerData as JsonObject | undefined) : undefined;
  switch (part.type) {
    case 'text':
      return isBlank(part.text) ? [] : [{ type: 'text', text: part.text }];
    case 'tool_call':
      return [{ type: 'tool_use', id: part.id, name: portableCallName(part), input: part.input, ...kept }];
    case 'reasoning':
      return kept?.signature
        ? [{ type: 'thinking', thinking: part.text, signature: kept.signature }]
        : kept
          ? [kept]
          : [];
    default:
      return kept ? [kept] : [];
  }
}
