import {
  cacheControl,
  cacheKey,
  type Feature,
  isBlank,
  mistralFeatures,
  portableHistory,
  samplingFeature,
  strictSchema,
  withObjectRoot,
} from '@terno/llm-kit';
import type { LLMRequest, ModelIdentity, ToolChoice } from '@terno/protocol';
import type { AiSdkModel, AiSdkOptions } from './options.js';
import { type PromptMessage, promptMessages } from './prompt.js';

export const features = {
  sampling: { ...samplingFeature, marker: /"(temperature|topP)":/ },
  outputSchema: {
    marker: /"responseFormat":/,
    refusal: /response.(format|schema)|json.schema|grammar|structured output|output_config/i,
  },
  forcedCall: { marker: /"toolChoice":\{"type":"(required|tool)"/, refusal: /tool.?choice/i },
  cacheMarks: { marker: /"cachePoint":/, refusal: /cache_control|cachePoint|prompt caching/i },
  userAfterResult: mistralFeatures.userAfterResult,
  anyCallId: { ...mistralFeatures.anyCallId, marker: /"toolCallId":/ },
} satisfies Record<string, Feature>;

/** The strictest of the providers', since we can't tell which this is. */
const schemaLimits = { optionalProperties: 0, unions: 0 };

/** The argument of `doStream`, but for its signal. */
export function callOptions(
  model: ModelIdentity & Pick<AiSdkModel, 'specificationVersion'>,
  options: AiSdkOptions,
  request: LLMRequest,
  refused: ReadonlySet<keyof typeof features>,
): object {
  const { system, tools, toolChoice, outputSchema, maxOutputTokens = options.maxOutputTokens } = request;
  const { temperature, topP, headers, providerOptions, promptCache = /claude/i.test(model.model) && '5m' } = options;
  const takesUserAfterResult = !refused.has('userAfterResult');
  const history = portableHistory(request.messages, model, refused).flatMap((message) =>
    promptMessages(message, model, takesUserAfterResult),
  );
  const prompt: PromptMessage[] = isBlank(system) ? history : [{ role: 'system', content: system }, ...history];
  const control = refused.has('cacheMarks') ? undefined : cacheControl(promptCache, request);
  // Most providers hold the whole reply to the schema, which would leave no way to call a tool.
  const schema =
    outputSchema && tools.length === 0 && !refused.has('outputSchema')
      ? strictSchema(outputSchema, schemaLimits)
      : undefined;
  return {
    prompt: control ? withBreakpoints(prompt, control) : prompt,
    tools:
      tools.length > 0
        ? tools.map((tool) => ({
            type: 'function',
            ...withObjectRoot(tool),
            strict: /^(openai|azure)\b/.test(model.provider) ? false : undefined,
          }))
        : undefined,
    toolChoice: toolChoice === 'none' || !refused.has('forcedCall') ? wireChoice(toolChoice) : undefined,
    responseFormat: schema && { type: 'json', name: 'answer', schema },
    maxOutputTokens,
    ...(!refused.has('sampling') && { temperature, topP }),
    headers,
    // Each provider reads only the options under its own name.
    providerOptions: {
      ...providerOptions,
      openai: { store: false, promptCacheKey: cacheKey(request), ...providerOptions?.openai },
    },
  };
}

/** Marks the system prompt, where the last request ended, and where this one does. */
function withBreakpoints(prompt: readonly PromptMessage[], control: { ttl?: string }): PromptMessage[] {
  const marks = {
    anthropic: { cacheControl: control },
    openrouter: { cacheControl: control },
    bedrock: { cachePoint: { type: 'default', ttl: control.ttl } },
  };
  const lastReply = prompt.findLastIndex(({ role }) => role === 'assistant');
  return prompt.map((message, index) => {
    const isEnd = message.role !== 'assistant' && (index === prompt.length - 1 || index === lastReply - 1);
    return isEnd || message.role === 'system' ? { ...message, providerOptions: marks } : message;
  });
}

function wireChoice(choice: ToolChoice | undefined): object | undefined {
  return typeof choice === 'object' ? { type: 'tool', toolName: choice.name } : choice && { type: choice };
}
