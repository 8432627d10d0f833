import {
  cachedWriter,
  cacheKey,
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
  wireJson,
  withLoadedTools,
  withPortableCallIds,
} from '@terno/llm-kit';
import type {
  AssistantMessage,
  AssistantPart,
  ContentPart,
  JsonObject,
  JsonSchema,
  LLMRequest,
  Message,
  ModelIdentity,
  ToolSpec,
} from '@terno/protocol';
import { dataUrl, fileFields, functionOf, plainText, withItems } from '../content.js';
import type { OpenAIOptions } from '../options.js';
import { type KeptItem, textOfItem } from './items.js';

export const features = {
  encryptedReasoning: { marker: /"include":\[/, refusal: /encrypted content is not supported/i },
  outputSchema: { marker: /"type":"json_schema"/, refusal: /text\.format|response_format|json_schema/i },
  sampling: samplingFeature,
  cacheKey: { marker: /"prompt_cache_key":/, refusal: /prompt_cache_key/ },
  // Models before GPT-5.6 lack it, and don't charge for writing the cache.
  cacheOptions: { marker: /"prompt_cache_options":/, refusal: /prompt_cache_options/ },
  additionalTools: { marker: /"type":"additional_tools"/, refusal: /additional_tools|input\[\d+\]\.(type|tools)/ },
} satisfies Record<string, Feature>;

const schemaLimits = { optionalProperties: 0, unions: Number.POSITIVE_INFINITY };
const minOutputTokens = 16;

export function requestWriter(
  identity: ModelIdentity,
  options: OpenAIOptions,
): (request: LLMRequest, refused: ReadonlySet<keyof typeof features>) => string {
  const writeInput = cachedWriter((message: Message) => inputItems(message, identity));
  const writeTools = cachedWriter((tool: ToolSpec) => [wireTool(tool)]);
  const addsTools = takesAdditionalTools(identity.model);
  const { effort, showReasoning, temperature, topP, extraBody } = options;

  return (request, refused) => {
    const { system, tools, toolChoice, outputSchema, maxOutputTokens = options.maxOutputTokens } = request;
    const { messages } = withLoadedTools(request, addsTools && !refused.has('additionalTools'));
    const fields = {
      model: identity.model,
      stream: true,
      store: false,
      include: refused.has('encryptedReasoning') ? undefined : ['reasoning.encrypted_content'],
      prompt_cache_key: refused.has('cacheKey') ? undefined : cacheKey(request),
      // Explicit mode with no breakpoint caches nothing.
      prompt_cache_options: request.cache === false && !refused.has('cacheOptions') ? { mode: 'explicit' } : undefined,
      ...(!refused.has('sampling') && { temperature, top_p: topP }),
      tool_choice: typeof toolChoice === 'object' ? { type: 'function', name: toolChoice.name } : toolChoice,
      instructions: isBlank(system) ? undefined : system,
      max_output_tokens: maxOutputTokens && Math.max(minOutputTokens, maxOutputTokens),
      reasoning: effort || showReasoning ? { effort, summary: showReasoning ? 'auto' : undefined } : undefined,
      text: outputSchema && !refused.has('outputSchema') ? textFormat(outputSchema) : undefined,
    };
    return requestBody(
      fields,
      {
        tools: writeTools(tools),
        input: writeInput(withPortableCallIds(messages, identity)),
      },
      extraBody,
    );
  };
}

/** Strict mode, the default here, would make every optional parameter required. */
function wireTool(tool: ToolSpec): object {
  return { type: 'function', ...functionOf(tool), strict: false };
}

/** From GPT-5.4. */
function takesAdditionalTools(model: string): boolean {
  const [, major = 0, minor = 0] = /gpt-(\d)(?:\.(\d+))?\b/i.exec(model) ?? [];
  return Number(major) > 5 || (Number(major) === 5 && Number(minor) >= 4);
}

function textFormat(given: JsonSchema): object | undefined {
  const strict = strictSchema(given, schemaLimits);
  if (!strict && given.type !== 'object') return undefined;
  return {
    format: { type: 'json_schema', name: 'answer', schema: strict ?? withItems(given), strict: strict !== undefined },
  };
}

function inputItems(message: Message, identity: ModelIdentity): object[] {
  if (message.role === 'assistant') return outputItems(message, isFrom(message, identity));
  if (message.role === 'user')
    return [{ type: 'message', role: 'user', content: visibleParts(message.content).map(inputPart) }];
  const outputs = message.content.map((result) => {
    const parts = resultParts(result);
    return { type: 'function_call_output', call_id: result.callId, output: plainText(parts) ?? parts.map(inputPart) };
  });
  const tools = message.content.flatMap(toolsIn).map(wireTool);
  return tools.length > 0 ? [...outputs, { type: 'additional_tools', role: 'developer', tools }] : outputs;
}

function inputPart(part: ContentPart): object {
  if (part.type === 'text') return { type: 'input_text', text: part.text };
  if (part.type === 'image') return { type: 'input_image', image_url: dataUrl(part), detail: 'auto' };
  return { type: 'input_file', ...fileFields(part) };
}

/** The API takes a reasoning item only with the item that followed it, and that item's id only with the reasoning. */
function outputItems({ content }: AssistantMessage, own: boolean): JsonObject[] {
  const items: JsonObject[] = [];
  let reasoning: JsonObject[] = [];
  let reasoningIsBack = false;
  for (const part of content) {
    const kept = own ? (part.providerData as KeptItem | undefined) : undefined;
    if (part.type === 'reasoning') {
      if (kept) reasoning.push(kept.item);
      continue;
    }
    const item = outputItem(part, kept?.item);
    if (item && kept) {
      items.push(...reasoning);
      reasoningIsBack ||= reasoning.length > 0;
    }
    if (item) items.push(kept?.afterReasoning && !reasoningIsBack ? { ...item, id: undefined } : item);
    reasoning = [];
  }
  return items;
}

function outputItem(part: AssistantPart, kept: JsonObject | undefined): JsonObject | undefined {
  if (part.type === 'tool_call') {
    return {
      ...kept,
      type: 'function_call',
      call_id: part.id,
      name: portableCallName(part),
      arguments: wireJson(part.input),
    };
  }
  if (part.type !== 'text') return kept;
  if (isBlank(part.text)) return undefined;
  if (!kept) return { type: 'message', role: 'assistant', content: part.text };
  // The part's text wins over the item's copy of it.
  return textOfItem(kept) === part.text
    ? kept
    : { ...kept, content: [{ type: 'output_text', text: part.text, annotations: [] }] };
}
