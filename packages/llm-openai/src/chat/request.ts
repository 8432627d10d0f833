import {
  breakpointMarker,
  cacheControl,
  cachedWriter,
  cacheKey,
  type Feature,
  isBlank,
  type ListWriter,
  mistralFeatures,
  portableHistory,
  requestBody,
  samplingFeature,
  wireJson,
} from '@terno/llm-kit';
import type { LLMRequest, Message, ModelIdentity, ToolChoice, ToolSpec } from '@terno/protocol';
import { functionOf, OPENAI_MODEL } from '../content.js';
import type { ChatOptions } from '../options.js';
import { wireMessages } from './messages.js';

const unsupported = (subject: string): RegExp => {
  const refusal = "not support|n't support|unsupported|only supported|unknown (variant|part)|that support|not an? ";
  return new RegExp(`^(?=.*(${subject}))(?=.*(${refusal}))`, 'i');
};

export const features = {
  usage: { marker: /"stream_options":/, refusal: /stream_options|include_usage/ },
  // Ollama ignores `max_completion_tokens` in silence, while servers that insist on it say so. So the old name goes first.
  maxTokens: { marker: /"max_tokens":/, refusal: /max_completion_tokens/ },
  outputSchema: { marker: /"response_format":/, refusal: /response.format|json.schema|grammar|structured output/i },
  sampling: samplingFeature,
  cacheKey: { marker: /"prompt_cache_key":/, refusal: /prompt_cache_key/ },
  cacheOptions: { marker: /"prompt_cache_options":/, refusal: /prompt_cache_options/ },
  cacheMarks: { marker: /"cache_control":/, refusal: /cache_control/ },
  forcedCall: { marker: /"tool_choice":("required"|\{)/, refusal: /tool.choice/i },
  // DeepSeek and Kimi want the field in every reply, also after a compaction or a new prefix has dropped the reasoning.
  repliesWithoutReasoning: {
    marker: /"role":"assistant"/,
    refusal: /missing .?reasoning_content|reasoning_content.{0,40}(is missing|must be passed back)/i,
  },
  reasoning: {
    marker: /"reasoning(_content|_details)?":/,
    refusal: /reasoning_content|reasoning_details|\.reasoning\b|'reasoning'/,
  },
  ...mistralFeatures,
  images: {
    marker: /"type":"image_url"/,
    refusal: unsupported('image[ _](input|url)|images|vision|multi-?modal'),
    notice: 'This model does not take images, so they are left out of what it sees.',
  },
  documents: {
    marker: /"type":"file"/,
    refusal:
      /invalid message format|(unknown|unsupported|invalid).{0,30}(content|part|variant).{0,30}(type|file)|file.{0,30}not supported/i,
    notice: 'This model does not take PDF files, so they are left out of what it sees.',
  },
} satisfies Record<string, Feature>;

type Refused = ReadonlySet<keyof typeof features>;

export function requestWriter(
  identity: ModelIdentity,
  options: ChatOptions,
): (request: LLMRequest, refused: Refused) => string {
  const writeTools = cachedWriter((tool: ToolSpec) => [{ type: 'function', function: functionOf(tool) }]);
  let current: { refused: Refused; writeMessages: ListWriter<Message> } | undefined;

  const { temperature, topP, extraBody, promptCache = false } = options;
  const isOpenAI = OPENAI_MODEL.test(identity.model);

  return (request, refused) => {
    const { system, messages, tools, toolChoice, outputSchema, maxOutputTokens = options.maxOutputTokens } = request;
    const cacheMarks = promptCache !== false && !refused.has('cacheMarks');
    const control = cacheMarks ? cacheControl(promptCache, request) : undefined;
    if (current?.refused !== refused) {
      const takes = {
        image: !refused.has('images'),
        document: !refused.has('documents'),
        reasoning: !refused.has('reasoning'),
        repliesWithoutReasoning: !refused.has('repliesWithoutReasoning'),
        cacheMarks,
        userAfterResult: !refused.has('userAfterResult'),
      };
      current = { refused, writeMessages: cachedWriter((message: Message) => wireMessages(message, identity, takes)) };
    }
    // Most servers hold the whole reply to the schema, which would leave no way to call a tool.
    const schema = tools.length === 0 && !refused.has('outputSchema') ? outputSchema : undefined;
    const fields = {
      model: identity.model,
      stream: true,
      stream_options: refused.has('usage') ? undefined : { include_usage: true },
      [refused.has('maxTokens') ? 'max_completion_tokens' : 'max_tokens']: maxOutputTokens,
      reasoning_effort: options.effort,
      ...(!refused.has('sampling') && { temperature, top_p: topP }),
      tool_choice: toolChoice === 'none' || !refused.has('forcedCall') ? wireChoice(toolChoice) : undefined,
      prompt_cache_key: isOpenAI && !refused.has('cacheKey') ? cacheKey(request) : undefined,
      prompt_cache_options:
        isOpenAI && request.cache === false && !refused.has('cacheOptions') ? { mode: 'explicit' } : undefined,
      response_format: schema && { type: 'json_schema', json_schema: { name: 'answer', schema } },
    };
    const sent = portableHistory(messages, identity, refused);
    const transcript = current.writeMessages(sent, breakpointMarker(sent, control));
    const content = control ? [{ type: 'text', text: system, cache_control: control }] : system;
    const opening = isBlank(system) ? '' : `${wireJson({ role: 'system', content })}${transcript && ','}`;
    return requestBody(fields, { tools: writeTools(tools), messages: opening + transcript }, extraBody);
  };
}

function wireChoice(choice: ToolChoice | undefined): object | string | undefined {
  return typeof choice === 'object' ? { type: 'function', function: { name: choice.name } } : choice;
}
