import { isObject } from '@terno/internal/is-object';
import { withObjectRoot } from '@terno/llm-kit';
import type { ContentPart, DocumentPart, ImagePart, JsonSchema, ToolSpec } from '@terno/protocol';

/** One of OpenAI's hosted models, also under a gateway's prefix. */
export const OPENAI_MODEL = /(^|\/)(gpt-\d|o\d)/;

/** The parts as one string, which every server takes; undefined when there is an image or a document among them. */
export function plainText(parts: readonly ContentPart[]): string | undefined {
  return parts.every((part) => part.type === 'text') ? parts.map((part) => part.text).join('\n\n') : undefined;
}

export function dataUrl({ mediaType, data }: ImagePart | DocumentPart): string {
  return `data:${mediaType};base64,${data}`;
}

export function fileFields(part: DocumentPart): { filename: string; file_data: string } {
  return { filename: part.name || 'document.pdf', file_data: dataUrl(part) };
}

/** OpenAI refuses a tool whose schema names no `properties`, even when it takes none. */
export function functionOf(tool: ToolSpec): { name: string; description: string; parameters: JsonSchema } {
  const { name, description, inputSchema } = withObjectRoot(tool);
  return { name, description, parameters: withItems({ ...inputSchema, properties: inputSchema.properties ?? {} }) };
}

/** OpenAI refuses an array whose `items` is missing or a boolean, as in zod's tuples. */
export function withItems(schema: JsonSchema): JsonSchema {
  const convert = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(convert) : isObject(value) ? withItems(value) : value;
  const result = { ...schema };
  for (const keyword of ['items', 'prefixItems', 'additionalProperties', 'anyOf', 'oneOf', 'allOf']) {
    if (keyword in schema) result[keyword] = convert(schema[keyword]);
  }
  for (const keyword of ['properties', '$defs', 'definitions']) {
    const named = schema[keyword];
    if (isObject(named)) {
      result[keyword] = Object.fromEntries(Object.entries(named).map(([name, value]) => [name, convert(value)]));
    }
  }
  if ([schema.type].flat().includes('array') && typeof result.items !== 'object') result.items = {};
  return result;
}
