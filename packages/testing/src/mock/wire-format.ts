import { isObject } from '@terno/internal/is-object';
import type { ContentPart, JsonObject, JsonValue, LLMRequest, ToolSpec, Usage } from '@terno/protocol';
import { z } from 'zod';
import type { CompleteReply, Reply } from '../script.js';

export type WireFormatName = 'anthropic' | 'responses' | 'chat';

export type FailureKind =
  'invalid_request' | 'authentication' | 'unknown_model' | 'rate_limit' | 'overloaded' | 'quota' | 'context_overflow';

export interface Failure {
  status: number;
  body: JsonObject;
}

/** A reply as server-sent events. A fault in mid stream comes after `content`, in place of `ending`. */
export interface Frames {
  content: string[];
  ending: string[];
}

export interface Exchange {
  model: string;
  request: LLMRequest;
  frames(reply: CompleteReply<Reply>, usage: Usage): Frames;
}

export interface WireFormat {
  name: WireFormatName;
  /** Throws a `Refusal` for what the real service answers with 400. */
  read(body: unknown, context: { hasPaused: boolean }): Exchange;
  failure(kind: FailureKind, detail: string): Failure;
  errorFrame: string;
}

export class Refusal extends Error {}

export function parseBody<Output>(schema: z.ZodType<Output>, body: unknown): Output {
  const result = schema.safeParse(body);
  if (!result.success) throw new Refusal(z.prettifyError(result.error));
  return result.data;
}

export const jsonObject = z.custom<JsonObject>(isObject, 'expected an object');

export const cacheControl = z
  .strictObject({ type: z.literal('ephemeral'), ttl: z.enum(['5m', '1h']).optional() })
  .nullish();

export function checkBreakpoints(body: unknown): void {
  const found = JSON.stringify(body).split('"cache_control":{"type":"ephemeral"').length - 1;
  if (found > 4) throw new Refusal(`a maximum of 4 blocks with cache_control may be provided; found ${found}`);
}

export const streamFlag = z.literal(true, 'the mock provider only streams');

export function namedFrame(type: string, fields: object = {}): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}

/** Argument text in pieces that ignore the JSON's own structure. */
export function argumentPieces(text: string): string[] {
  return text.match(/[\s\S]{1,20}/gu) ?? [];
}

export function textParts(text: string | null | undefined): { type: 'text'; text: string }[] {
  return typeof text === 'string' ? [{ type: 'text', text }] : [];
}

export function partOfDataUrl(url: string, name?: string): ContentPart {
  const [, mediaType, data] = /^data:([^;]+);base64,(.+)$/.exec(url) ?? [];
  if (!mediaType || !data) throw new Refusal('an image or a file must be a base64 data URL');
  return mediaType.startsWith('image/')
    ? { type: 'image', mediaType, data }
    : { type: 'document', mediaType, data, name };
}

export function parseArguments(text: string): JsonObject {
  try {
    return jsonObject.parse(JSON.parse(text));
  } catch {
    throw new Refusal('the arguments of a call in the history are not a JSON object');
  }
}

/** Refuses what constrained decoding can't take. `banned` lists the keywords that the provider lacks. */
export function checkStrictSchema(
  schema: unknown,
  rules: { banned: readonly string[]; allRequired: boolean; oneTypePerEnum?: boolean },
): void {
  const node = parseBody(jsonObject, schema);
  const banned = rules.banned.find((keyword) => keyword in node);
  if (banned) throw new Refusal(`the schema keyword "${banned}" is not supported`);
  if (rules.oneTypePerEnum && node.enum && Array.isArray(node.type)) {
    throw new Refusal('an enum cannot stand beside a list of types');
  }
  const properties = parseBody(jsonObject, node.properties ?? {});
  if (node.type === 'object' && node.additionalProperties !== false) {
    throw new Refusal('additionalProperties must be false on every object of a strict schema');
  }
  const required = Array.isArray(node.required) ? node.required : [];
  const optional = Object.keys(properties).find((key) => !required.includes(key));
  if (rules.allRequired && optional) throw new Refusal(`a strict schema must require every property: "${optional}"`);
  for (const child of [...Object.values(properties), node.items ?? [], node.anyOf ?? []].flat()) {
    checkStrictSchema(child, rules);
  }
}

export function checkToolRoot({ name, inputSchema }: ToolSpec): void {
  const keyword = ['oneOf', 'anyOf', 'allOf'].find((each) => each in inputSchema);
  if (keyword) throw new Refusal(`the schema of the tool ${name} cannot have ${keyword} at its top level`);
}

/** OpenAI holds every schema to this, strict or not. */
export function checkArrayItems(schema: JsonValue | undefined): void {
  const node = jsonObject.safeParse(schema).data;
  if (!node) return;
  if (node.type === 'array' && !jsonObject.safeParse(node.items).success) {
    throw new Refusal('the items of an array schema must be an object');
  }
  const named = [node.properties, node.$defs].flatMap((each) => Object.values(each ?? {}));
  for (const child of [...named, node.items, node.anyOf].flat()) checkArrayItems(child);
}
