import { randomUUID } from 'node:crypto';
import type { AssistantPart, ContentPart, LLMRequest, Message, Usage } from '@terno/protocol';
import { z } from 'zod';
import { type CompleteReply, piecesOf, type Reply } from '../script.js';
import { openaiFailure, serverError } from './openai-failures.js';
import { addResult, addUserParts } from './transcript.js';
import {
  argumentPieces,
  cacheControl,
  checkArrayItems,
  checkBreakpoints,
  type Frames,
  jsonObject,
  parseArguments,
  parseBody,
  partOfDataUrl,
  streamFlag,
  textParts,
  type WireFormat,
} from './wire-format.js';

const callId = z.string().min(1).max(40);

const textPart = z.strictObject({ type: z.literal('text'), text: z.string(), cache_control: cacheControl });
const text = z.union([z.string(), z.array(textPart).transform((parts) => parts.map((part) => part.text).join(''))]);

const userPart = z.discriminatedUnion('type', [
  textPart,
  z.strictObject({
    type: z.literal('image_url'),
    image_url: z.object({ url: z.string() }),
    cache_control: cacheControl,
  }),
  z.strictObject({
    type: z.literal('file'),
    file: z.object({ filename: z.string(), file_data: z.string() }),
    cache_control: cacheControl,
  }),
]);

const assistantMessage = z
  .strictObject({
    role: z.literal('assistant'),
    content: z.string().nullish(),
    reasoning_content: z.string().optional(),
    tool_calls: z
      .array(
        z.strictObject({
          id: callId,
          type: z.literal('function'),
          function: z.strictObject({ name: z.string().min(1), arguments: z.string() }),
        }),
      )
      .min(1)
      .optional(),
  })
  .refine((message) => message.content || message.tool_calls, 'an assistant message needs content or tool_calls');

const bodySchema = z.strictObject({
  model: z.string(),
  stream: streamFlag,
  stream_options: z.object({ include_usage: z.boolean() }).optional(),
  messages: z.array(
    z.discriminatedUnion('role', [
      z.strictObject({ role: z.literal('system'), content: text.pipe(z.string().min(1)) }),
      z.strictObject({ role: z.literal('user'), content: z.union([z.string(), z.array(userPart)]) }),
      assistantMessage,
      z.strictObject({ role: z.literal('tool'), tool_call_id: callId, content: text }),
    ]),
  ),
  tools: z
    .array(
      z.strictObject({
        type: z.literal('function'),
        function: z.object({ name: z.string(), description: z.string().default(''), parameters: jsonObject }),
      }),
    )
    .min(1)
    .optional(),
  tool_choice: z.unknown().optional(),
  max_tokens: z.int().positive().optional(),
  max_completion_tokens: z.int().positive().optional(),
  temperature: z.number().optional(),
  top_p: z.number().optional(),
  prompt_cache_key: z.string().max(64).optional(),
  prompt_cache_options: z.strictObject({ mode: z.enum(['implicit', 'explicit']) }).optional(),
  reasoning_effort: z.string().optional(),
  response_format: z.object({ json_schema: z.object({ name: z.string(), schema: jsonObject }).optional() }).optional(),
});

type Body = z.output<typeof bodySchema>;

const frame = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;

export const chatFormat: WireFormat = {
  name: 'chat',
  read(raw) {
    const body = parseBody(bodySchema, raw);
    checkBreakpoints(raw);
    for (const tool of body.tools ?? []) checkArrayItems(tool.function.parameters);
    return { model: body.model, request: requestOf(body), frames: (reply, usage) => framesOf(reply, usage, body) };
  },
  failure: openaiFailure,
  errorFrame: frame({ error: serverError }),
};

function requestOf(body: Body): LLMRequest {
  const system: string[] = [];
  const messages: Message[] = [];
  for (const message of body.messages) {
    if (message.role === 'system') system.push(message.content);
    else if (message.role === 'assistant') messages.push({ role: 'assistant', content: assistantPartsOf(message) });
    else if (message.role === 'tool')
      addResult(messages, { callId: message.tool_call_id, content: textParts(message.content), isError: false });
    else
      addUserParts(
        messages,
        typeof message.content === 'string' ? textParts(message.content) : message.content.map(userPartOf),
      );
  }
  return {
    system: system.join('\n'),
    messages,
    tools: (body.tools ?? []).map(({ function: { name, description, parameters } }) => ({
      name,
      description,
      inputSchema: parameters,
    })),
    outputSchema: body.response_format?.json_schema?.schema,
    maxOutputTokens: body.max_completion_tokens ?? body.max_tokens,
  };
}

function userPartOf(part: z.output<typeof userPart>): ContentPart {
  if (part.type === 'text') return { type: 'text', text: part.text };
  return part.type === 'file'
    ? partOfDataUrl(part.file.file_data, part.file.filename)
    : partOfDataUrl(part.image_url.url);
}

function assistantPartsOf(message: z.output<typeof assistantMessage>): AssistantPart[] {
  const parts: AssistantPart[] = textParts(message.content);
  if (message.reasoning_content) parts.unshift({ type: 'reasoning', text: message.reasoning_content });
  for (const { id, function: call } of message.tool_calls ?? []) {
    parts.push({ type: 'tool_call', id, name: call.name, input: parseArguments(call.arguments) });
  }
  return parts;
}

function framesOf(reply: CompleteReply<Reply>, usage: Usage, body: Body): Frames {
  const head = { id: `chatcmpl-${randomUUID()}`, object: 'chat.completion.chunk', created: 0, model: body.model };
  const chunk = (delta: object, reason: string | null = null): string =>
    frame({ ...head, choices: [{ index: 0, delta, finish_reason: reason }] });
  const content = [
    chunk({ role: 'assistant', content: '' }),
    ...piecesOf(reply.reasoning).map((piece) => chunk({ reasoning_content: piece })),
    ...piecesOf(reply.text).map((piece) => chunk({ content: piece })),
    ...reply.calls.flatMap(({ id, name, argumentText }, index) => [
      chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
      ...argumentPieces(argumentText).map((piece) =>
        chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
      ),
    ]),
  ];
  const promptTokens = usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
  const counts = {
    prompt_tokens: promptTokens,
    prompt_tokens_details: { cached_tokens: usage.cacheReadTokens, cache_write_tokens: usage.cacheWriteTokens },
    completion_tokens: usage.outputTokens,
    completion_tokens_details: { reasoning_tokens: usage.reasoningTokens },
    total_tokens: promptTokens + usage.outputTokens,
  };
  const ending = [
    chunk({}, reply.finishReason === 'refusal' ? 'content_filter' : reply.finishReason),
    ...(body.stream_options?.include_usage ? [frame({ ...head, choices: [], usage: counts })] : []),
    'data: [DONE]\n\n',
  ];
  return { content, ending };
}
