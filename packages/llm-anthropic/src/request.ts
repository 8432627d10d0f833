import {
  breakpointMarker,
  cacheControl,
  cachedWriter,
  type Feature,
  isBlank,
  isFrom,
  portableCallName,
  requestBody,
  resultParts,
  samplingFeature,
  strictSchema,
  toolsIn,
  visibleParts,
  withLoadedTools,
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
  ToolChoice,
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
  sampling: samplingFeature,
  // Without it a large argument is held back until it is whole, and the silence passes for a stall.
  eagerArguments: { marker: /"eager_input_streaming":/, refusal: /eager_input_streaming/ },
  forcedCall: { marker: /"tool_choice":\{"type":"(any|tool)"/, refusal: /tool_choice/ },
  deferredTools: { marker: /"defer_loading":true/, refusal: /defer_loading|tool_reference/ },
} satisfies Record<string, Feature>;

const schemaLimits = { optionalProperties: 24, unions: 16 };

export function requestWriter(
  identity: ModelIdentity,
  options: AnthropicOptions,
  profile: ModelProfile,
): (request: LLMRequest, refused: ReadonlySet<keyof typeof features>) => string {
  const writeMessages = cachedWriter((message: Message) => wireMessages(message, identity));
  const writeEagerTools = cachedWriter((tool: ToolSpec) => [{ ...wireTool(tool), eager_input_streaming: true }]);
  const writePlainTools = cachedWriter((tool: ToolSpec) => [wireTool(tool)]);
  const writeDeferredTools = cachedWriter((tool: ToolSpec) => [{ ...wireTool(tool), defer_loading: true }]);
  // Other models' servers take this format too, and may drop a reference in silence.
  const defers = /claude/i.test(identity.model);
  const { effort, temperature, topP, extraBody, promptCache = '5m' } = options;

  return (request, refused) => {
    const { system, tools, toolChoice, outputSchema, maxOutputTokens } = request;
    // A deferred tool is no part of the prefix, so it is declared only once it is loaded.
    const { messages, loaded } = withLoadedTools(request, defers && !refused.has('deferredTools'));
    const control = cacheControl(promptCache, request);
    const writeTools = refused.has('eagerArguments') ? writePlainTools : writeEagerTools;
    const enforced = profile.enforcesSchemas && !refused.has('outputSchema');
    const schema = outputSchema && enforced ? strictSchema(outputSchema, schemaLimits) : undefined;
    const fields = {
      model: identity.model,
      max_tokens: maxOutputTokens ?? profile.limits.maxOutputTokens,
      stream: true,
      ...(!refused.has('sampling') && { temperature, top_p: topP }),
      tool_choice: toolChoice === 'none' || !refused.has('forcedCall') ? wireChoice(toolChoice) : undefined,
      // The breakpoint on the system prompt serves other conversations.
      system: isBlank(system) ? undefined : [{ type: 'text', text: system, cache_control: control }],
      thinking: options.showReasoning ? { type: 'adaptive', display: 'summarized' } : undefined,
      output_config: effort || schema ? { effort, format: schema && { type: 'json_schema', schema } } : undefined,
    };
    return requestBody(
      fields,
      {
        tools: [writeTools(tools), writeDeferredTools(loaded)].filter(Boolean).join(),
        messages: writeMessages(withPortableCallIds(messages, identity), breakpointMarker(messages, control)),
      },
      extraBody,
    );
  };
}

function wireTool(tool: ToolSpec): object {
  const { name, description, inputSchema } = withObjectRoot(tool);
  return { name, description, input_schema: inputSchema };
}

function wireChoice(choice: ToolChoice = 'auto'): object | undefined {
  if (typeof choice === 'object') return { type: 'tool', name: choice.name };
  return choice === 'auto' ? undefined : { type: choice === 'required' ? 'any' : 'none' };
}

/** The API joins neighbours of one role by itself, so each message stands alone and never changes. */
function wireMessages(message: Message, identity: ModelIdentity): object[] {
  if (message.role === 'user') return [{ role: 'user', content: visibleParts(message.content).map(contentBlock) }];
  if (message.role === 'tool') return [{ role: 'user', content: resultBlocks(message.content) }];
  const own = isFrom(message, identity);
  const content = message.content.flatMap((part) => assistantBlocks(part, own));
  // A reply that was cut off may end in thinking, which the API does not take back.
  while (String(content.at(-1)?.type).endsWith('thinking')) content.pop();
  return content.length > 0 ? [{ role: 'assistant', content }] : [];
}

/** A result that loads tools may hold nothing else, so its text follows the last result. */
function resultBlocks(results: readonly ToolResultPart[]): object[] {
  const notes: object[] = [];
  const blocks = results.map((result) => {
    const content = toolsIn(result).map(({ name }) => ({ type: 'tool_reference', tool_name: name }));
    if (content.length === 0) return resultBlock(result);
    notes.push(...visibleParts(result.content).map(contentBlock));
    return { type: 'tool_result', tool_use_id: result.callId, content };
  });
  return [...blocks, ...notes];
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
