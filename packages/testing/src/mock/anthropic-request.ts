import { createHash } from 'node:crypto';
import type { AssistantPart, ContentPart, LLMRequest, Message, ToolResultPart, ToolSpec } from '@terno/protocol';
import { z } from 'zod';
import { findToolProblem } from '../request-rules.js';
import { addResult, addUserParts, loadedPart } from './transcript.js';
import {
  cacheControl,
  checkBreakpoints,
  checkStrictSchema,
  jsonObject,
  parseBody,
  Refusal,
  streamFlag,
} from './wire-format.js';

const callId = z.string().regex(/^[a-zA-Z0-9_-]+$/);
const visibleText = z.string().regex(/\S/, 'text content blocks must contain non-whitespace text');
const textBlock = z.strictObject({ type: z.literal('text'), text: visibleText, cache_control: cacheControl });

const mediaBlock = <Type extends string>(type: Type, mediaTypes: string[]) =>
  z.strictObject({
    type: z.literal(type),
    source: z.strictObject({ type: z.literal('base64'), media_type: z.enum(mediaTypes), data: z.string().min(1) }),
    title: z.string().nullish(),
    cache_control: cacheControl,
  });

const contentBlock = z.discriminatedUnion('type', [
  textBlock,
  mediaBlock('image', ['image/jpeg', 'image/png', 'image/gif', 'image/webp']),
  mediaBlock('document', ['application/pdf']),
]);

const toolReference = z.strictObject({
  type: z.literal('tool_reference'),
  tool_name: z.string(),
  cache_control: cacheControl,
});

/** Wherever blocks may stand, so may a string. */
const blocks = <Block>(block: z.ZodType<Block>) =>
  z.preprocess((value) => (typeof value === 'string' ? [{ type: 'text', text: value }] : value), z.array(block).min(1));

const userBlock = z.discriminatedUnion('type', [
  contentBlock,
  z
    .strictObject({
      type: z.literal('tool_result'),
      tool_use_id: callId,
      content: blocks(z.discriminatedUnion('type', [contentBlock, toolReference])),
      is_error: z.boolean().optional(),
      cache_control: cacheControl,
    })
    .refine(
      ({ is_error, content }) => !is_error || content.every((block) => block.type === 'text'),
      'a tool_result with is_error may hold only text',
    )
    .refine(
      ({ content }) => new Set(content.map(({ type }) => type === 'tool_reference')).size === 1,
      'tool definitions cannot be mixed with other content',
    ),
]);

const assistantBlock = z.discriminatedUnion('type', [
  textBlock,
  z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
  z.strictObject({ type: z.literal('redacted_thinking'), data: z.string() }),
  z.object({ type: z.literal('tool_use'), id: callId, name: z.string().min(1), input: jsonObject }),
]);

const bodySchema = z.strictObject({
  model: z.string(),
  max_tokens: z.int().positive(),
  stream: streamFlag,
  system: blocks(textBlock).optional(),
  messages: z.array(
    z.discriminatedUnion('role', [
      z.strictObject({ role: z.literal('user'), content: blocks(userBlock) }),
      z.strictObject({ role: z.literal('assistant'), content: blocks(assistantBlock) }),
    ]),
  ),
  tools: z
    .array(
      z.object({
        name: z.string(),
        description: z.string().default(''),
        input_schema: jsonObject,
        defer_loading: z.boolean().optional(),
        cache_control: cacheControl,
      }),
    )
    .default([]),
  tool_choice: z.object({ type: z.enum(['auto', 'none']) }).optional(),
  cache_control: cacheControl,
  thinking: jsonObject.optional(),
  metadata: jsonObject.optional(),
  stop_sequences: z.array(z.string()).optional(),
  output_config: z
    .strictObject({
      effort: z.enum(['low', 'medium', 'high', 'xhigh', 'max']).nullish(),
      format: z.strictObject({ type: z.literal('json_schema'), schema: jsonObject }).nullish(),
    })
    .optional(),
});

type Body = z.output<typeof bodySchema>;

/** Signs thinking together with everything that came before it. */
export type Signer = (thinking: string) => string;

const bannedKeywords = ['minimum', 'maximum', 'multipleOf', 'minLength', 'maxLength', 'maxItems', 'oneOf', '$schema'];

export function readAnthropicRequest(
  raw: unknown,
  { hasPaused }: { hasPaused: boolean },
): { model: string; request: LLMRequest; sign: Signer } {
  const body = parseBody(bodySchema, raw);
  checkBreakpoints(raw);
  const outputSchema = body.output_config?.format?.schema;
  if (outputSchema)
    checkStrictSchema(outputSchema, { banned: bannedKeywords, allRequired: false, oneTypePerEnum: true });
  if (body.messages.at(-1)?.role === 'assistant' && !hasPaused) {
    throw new Refusal('this model does not support prefill: the conversation must end with a user message');
  }
  checkDeferredTools(body);
  const request: LLMRequest = {
    system: body.system?.map((block) => block.text).join('\n') ?? '',
    messages: messagesOf(body),
    tools: body.tools.filter((tool) => !tool.defer_loading).map(specOf),
    outputSchema,
    maxOutputTokens: body.max_tokens,
  };
  return { model: body.model, request, sign: verifySignatures(body) };
}

function specOf({ name, description, input_schema }: Body['tools'][number]): ToolSpec {
  return { name, description, inputSchema: input_schema };
}

function checkDeferredTools({ tools }: Body): void {
  const deferred = tools.filter((tool) => tool.defer_loading);
  if (deferred.length === 0) return;
  if (deferred.length === tools.length) throw new Refusal('at least one tool must have defer_loading=false');
  if (deferred.some((tool) => tool.cache_control)) throw new Refusal('a deferred tool cannot have cache_control');
  const problem = findToolProblem(tools.map(specOf));
  if (problem) throw new Refusal(problem);
}

/** A deferred tool is signed from the first block that refers to it or calls it. */
function verifySignatures({ model, system, tools, messages }: Body): Signer {
  const prefix = createHash('sha256');
  const extend = (value: unknown): unknown =>
    prefix.update(JSON.stringify(value, (key, inner) => (key === 'cache_control' ? undefined : inner)));
  const sign: Signer = (thinking) => prefix.copy().update(thinking).digest('base64');
  extend([model, system, tools.filter((tool) => !tool.defer_loading)]);
  for (const [index, message] of messages.entries()) {
    for (const block of message.content) {
      if (block.type === 'thinking' && block.signature !== sign(block.thinking)) {
        throw new Refusal(
          `messages.${index}: invalid signature in thinking block: it, or what precedes it, has changed`,
        );
      }
    }
    extend(message);
    const used = message.content.flatMap(namesUsedBy);
    extend(tools.filter((tool) => tool.defer_loading && used.includes(tool.name)));
  }
  return sign;
}

function namesUsedBy(block: Body['messages'][number]['content'][number]): string[] {
  if (block.type === 'tool_use') return [block.name];
  if (block.type !== 'tool_result') return [];
  return block.content.flatMap((inner) => (inner.type === 'tool_reference' ? inner.tool_name : []));
}

function messagesOf(body: Body): Message[] {
  const messages: Message[] = [];
  const callIds = new Set<string>();
  for (const message of body.messages) {
    if (message.role === 'assistant') {
      messages.push({ role: 'assistant', content: message.content.map(assistantPartOf) });
      for (const block of message.content) {
        if (block.type !== 'tool_use') continue;
        if (callIds.has(block.id)) throw new Refusal(`tool_use ids must be unique: ${block.id}`);
        callIds.add(block.id);
      }
      continue;
    }
    for (const [index, block] of message.content.entries()) {
      if (block.type === 'tool_result') addResult(messages, resultOf(block, body));
      else addUserParts(messages, [contentPartOf(block)], { continues: index > 0 });
    }
  }
  return messages;
}

function resultOf(
  block: Extract<z.output<typeof userBlock>, { type: 'tool_result' }>,
  { tools }: Body,
): Omit<ToolResultPart, 'type' | 'name'> {
  const content = block.content.map((inner) => {
    if (inner.type !== 'tool_reference') return contentPartOf(inner);
    const tool = tools.find(({ name }) => name === inner.tool_name);
    if (!tool) throw new Refusal(`Tool reference '${inner.tool_name}' not found in available tools`);
    return loadedPart([specOf(tool)]);
  });
  return { callId: block.tool_use_id, content, isError: block.is_error ?? false };
}

function contentPartOf(block: z.output<typeof contentBlock>): ContentPart {
  if (block.type === 'text') return { type: 'text', text: block.text };
  const media = { mediaType: block.source.media_type, data: block.source.data };
  return block.type === 'image'
    ? { type: 'image', ...media }
    : { type: 'document', ...media, name: block.title ?? undefined };
}

function assistantPartOf(block: z.output<typeof assistantBlock>): AssistantPart {
  if (block.type === 'text') return { type: 'text', text: block.text };
  if (block.type === 'tool_use') return { type: 'tool_call', id: block.id, name: block.name, input: block.input };
  return { type: 'reasoning', text: block.type === 'thinking' ? block.thinking : '' };
}
