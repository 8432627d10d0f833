import { createHash } from 'node:crypto';
import { type ContentPart, type LLMRequest, type Message, type ToolSpec, textOf } from '@terno/protocol';
import { z } from 'zod';
import { findToolProblem } from '../request-rules.js';
import { addAssistantParts, addResult, addUserParts, loadedPart } from './transcript.js';
import {
  checkArrayItems,
  checkStrictSchema,
  jsonObject,
  parseArguments,
  parseBody,
  partOfDataUrl,
  Refusal,
  streamFlag,
} from './wire-format.js';

const callId = z.string().min(1).max(64);

const contentPart = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['input_text', 'output_text']), text: z.string() }),
  z.object({ type: z.literal('refusal'), refusal: z.string() }),
  z.object({ type: z.literal('input_image'), image_url: z.string() }),
  z.object({ type: z.literal('input_file'), filename: z.string(), file_data: z.string() }),
]);
const content = z.union([z.string(), z.array(contentPart)]);

const functionTool = z.strictObject({
  type: z.literal('function'),
  name: z.string(),
  description: z.string().default(''),
  parameters: jsonObject,
  strict: z.boolean().default(true),
});

const item = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('message').optional(),
    id: z.string().optional(),
    role: z.enum(['user', 'assistant', 'system', 'developer']),
    content,
  }),
  z.object({
    type: z.literal('reasoning'),
    id: z.string(),
    summary: z.array(z.object({ text: z.string() })),
    encrypted_content: z.string('reasoning is not stored, so its encrypted_content must be sent back'),
  }),
  z.object({
    type: z.literal('function_call'),
    id: z.string().optional(),
    call_id: callId,
    name: z.string().min(1),
    arguments: z.string(),
  }),
  z.strictObject({ type: z.literal('function_call_output'), call_id: callId, output: content }),
  z.strictObject({
    type: z.literal('additional_tools'),
    role: z.literal('developer'),
    tools: z.array(functionTool).min(1),
  }),
]);

const bodySchema = z.strictObject({
  model: z.string(),
  stream: streamFlag,
  store: z.boolean().optional(),
  include: z.array(z.string()).default([]),
  instructions: z.string().default(''),
  input: z.preprocess(
    (value) => (typeof value === 'string' ? [{ role: 'user', content: value }] : value),
    z.array(item),
  ),
  tools: z.array(functionTool).default([]),
  tool_choice: z.unknown().optional(),
  parallel_tool_calls: z.boolean().optional(),
  prompt_cache_key: z.string().max(64).optional(),
  prompt_cache_options: z.strictObject({ mode: z.enum(['implicit', 'explicit']) }).optional(),
  max_output_tokens: z.int().min(16).optional(),
  reasoning: jsonObject.optional(),
  text: z
    .object({ format: z.object({ name: z.string(), schema: jsonObject, strict: z.boolean().optional() }).optional() })
    .optional(),
});

type Item = z.output<typeof item>;

const strictRules = { banned: ['oneOf', 'allOf', 'not'], allRequired: true };

export function encryptReasoning(model: string, id: string): string {
  return createHash('sha256').update(`${model} ${id}`).digest('base64');
}

/** The id of the item that follows a reasoning item names it, which lets the mock check the pair without state. */
export function followerId(kind: string, reasoningId: string): string {
  return `${kind}_after_${reasoningId}`;
}

export function readResponsesRequest(raw: unknown): { model: string; request: LLMRequest; encrypts: boolean } {
  const body = parseBody(bodySchema, raw);
  const format = body.text?.format;
  if (format && format.schema.type !== 'object') throw new Refusal('the output schema must have type "object"');
  if (format?.strict) checkStrictSchema(format.schema, strictRules);
  const added = body.input.flatMap((each) => (each.type === 'additional_tools' ? each.tools : []));
  const tools = [...body.tools, ...added];
  const problem = added.length > 0 && findToolProblem(tools.map(specOf));
  if (problem) throw new Refusal(problem);
  for (const tool of tools) if (tool.strict) checkStrictSchema(tool.parameters, strictRules);
  for (const schema of [format?.schema, ...tools.map((tool) => tool.parameters)]) checkArrayItems(schema);
  checkReasoning(body.input, body.model);
  const request: LLMRequest = {
    system: [
      body.instructions,
      ...body.input
        .filter(isInstruction)
        .map(({ content }) => textOf({ role: 'user', content: partsOf(content, 'input_text') })),
    ]
      .filter(Boolean)
      .join('\n'),
    messages: messagesOf(body.input.filter((each): boolean => !isInstruction(each))),
    tools: body.tools.map(specOf),
    outputSchema: format?.schema,
    maxOutputTokens: body.max_output_tokens,
  };
  return { model: body.model, request, encrypts: body.include.includes('reasoning.encrypted_content') };
}

function specOf({ name, description, parameters }: z.output<typeof functionTool>): ToolSpec {
  return { name, description, inputSchema: parameters };
}

function checkReasoning(items: Item[], model: string): void {
  const idAt = (index: number): string | undefined => {
    const found = items[index];
    return found && 'id' in found ? found.id : undefined;
  };
  for (const [index, current] of items.entries()) {
    const reasoningId = idAt(index)?.split('_after_')[1];
    if (reasoningId && idAt(index - 1) !== reasoningId) {
      throw new Refusal(`Item '${idAt(index)}' was provided without its required 'reasoning' item.`);
    }
    if (current.type !== 'reasoning') continue;
    if (current.encrypted_content !== encryptReasoning(model, current.id)) {
      throw new Refusal(`The encrypted content for item ${current.id} could not be verified.`);
    }
    if (!idAt(index + 1)?.endsWith(`_after_${current.id}`)) {
      throw new Refusal(`Item '${current.id}' of type 'reasoning' was provided without its required following item.`);
    }
  }
}

function isInstruction(given: Item): given is Extract<Item, { content: unknown }> {
  return 'content' in given && (given.role === 'system' || given.role === 'developer');
}

function messagesOf(items: Item[]): Message[] {
  const messages: Message[] = [];
  for (const item of items) {
    if (item.type === 'reasoning') {
      addAssistantParts(messages, [{ type: 'reasoning', text: item.summary.map(({ text }) => text).join('') }]);
    } else if (item.type === 'function_call') {
      addAssistantParts(messages, [
        { type: 'tool_call', id: item.call_id, name: item.name, input: parseArguments(item.arguments) },
      ]);
    } else if (item.type === 'function_call_output') {
      addResult(messages, { callId: item.call_id, content: partsOf(item.output, 'input_text'), isError: false });
    } else if (item.type === 'additional_tools') {
      const last = messages.at(-1);
      const part = loadedPart(item.tools.map(specOf));
      if (last?.role === 'tool') last.content.at(-1)?.content.push(part);
      else addUserParts(messages, [part]);
    } else if (item.role === 'user') {
      addUserParts(messages, partsOf(item.content, 'input_text'));
    } else {
      addAssistantParts(
        messages,
        partsOf(item.content, 'output_text').filter((part) => part.type === 'text'),
      );
    }
  }
  return messages;
}

function partsOf(given: z.output<typeof content>, textType: 'input_text' | 'output_text'): ContentPart[] {
  if (typeof given === 'string') return [{ type: 'text', text: given }];
  return given.map((part) => {
    if (part.type === 'input_image') return partOfDataUrl(part.image_url);
    if (part.type === 'input_file') return partOfDataUrl(part.file_data, part.filename);
    if (part.type === 'refusal') return { type: 'text', text: part.refusal };
    if (part.type !== textType) throw new Refusal(`Invalid value: '${part.type}'. Expected '${textType}'.`);
    return { type: 'text', text: part.text };
  });
}
