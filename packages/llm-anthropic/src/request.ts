import {
  cachedWriter,
  type Feature,
  isBlank,
  isFrom,
  portableCallName,
  requestBody,
  resultParts,
  strictSchema,
  visibleParts,
  withObjectRoot,
  withPortableCallIds,
} from '@terno/llm-kit';
import type {
  AssistantPart,
  ContentPart,
  JsonObject,
  LLMRequest,
  Message,
  ModelIdentity,
  ToolResultPart,
  ToolSpec,
} from '@terno/protocol';
import type { ModelProfile } from './model-profile.js';
import type { AnthropicOptions } from './options.js';

export const features = {
  // The API also limits the size of a compiled schema, which no client can work out beforehand.
  outputSchema: {
    marker: /"type":"json_schema"/,
    refusal: /output_config\.format|compiled grammar|grammar compilation|schema is too complex/i,
  },
} satisfies Record<string, Feature>;

const schemaLimits = { optionalProperties: 24, unions: 16 };

export function requestWriter(
  identity: ModelIdentity,
  options: AnthropicOptions,
  profile: ModelProfile,
): (request: LLMRequest, refused: ReadonlySet<keyof typeof features>) => string {
  const writeMessages = cachedWriter((message: Message) => wireMessages(message, identity));
  const writeTools = cachedWriter((tool: ToolSpec) => {
    const { name, description, inputSchema } = withObjectRoot(tool);
    return [{ name, description, input_schema: inputSchema }];
  });
  const { effort, promptCache = '5m' } = options;
  const cacheControl = promptCache ? { type: 'ephemeral', ttl: promptCache === '1h' ? '1h' : undefined } : undefined;

  return ({ system, messages, tools, outputSchema, maxOutputTokens }, refused) => {
    const enforced = profile.enforcesSchemas && !refused.has('outputSchema');
    const schema = outputSchema && enforced ? strictSchema(outputSchema, schemaLimits) : undefined;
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
  if (message.role === 'user') return [{ role: 'user', content: visibleParts(message.content).map(contentBlock) }];
  if (message.role === 'tool') return [{ role: 'user', content: message.content.map(resultBlock) }];
  const own = isFrom(message, identity);
  const content = message.content.flatMap((part) => assistantBlocks(part, own));
  // A reply that was cut off may end in thinking, which the API does not take back.
  while (String(content.at(-1)?.type).endsWith('thinking')) content.pop();
  return content.length > 0 ? [{ role: 'assistant', content }] : [];
}

/** The API takes `is_error` only on a result that is all text. */
function resultBlock(result: ToolResultPart): object {
  const flagged = result.isError && result.content.every((part) => part.type === 'text');
  return {
    type: 'tool_result',
    tool_use_id: result.callId,
    content: (flagged ? visibleParts(result.content) : resultParts(result)).map(contentBlock),
    is_error: flagged || undefined,
  };
}

function contentBlock(part: ContentPart): object {
  if (part.type === 'text') return { type: 'text', text: part.text };
  const source = { type: 'base64', media_type: part.mediaType, data: part.data };
  return part.type === 'image'
    ? { type: 'image', source }
    : { type: 'document', source, title: part.name || undefined };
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
