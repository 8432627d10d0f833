import { BLANK_CONTENT, isBlank } from '@terno/internal/provider-request';
import type { ContentPart, DocumentPart, ImagePart, JsonSchema, ToolResultPart } from '@terno/protocol';

/** The parts without blank text. Never empty. */
export function visibleParts(parts: readonly ContentPart[]): ContentPart[] {
  const visible = parts.filter((part) => part.type !== 'text' || !isBlank(part.text));
  return visible.length > 0 ? visible : [{ type: 'text', text: BLANK_CONTENT }];
}

/** Neither API has a flag for a failed call, so the text has to say so. */
export function resultParts({ content, isError }: ToolResultPart): ContentPart[] {
  const parts = visibleParts(content);
  const [first] = parts;
  if (!isError) return parts;
  if (first?.type !== 'text') return [{ type: 'text', text: 'Error:' }, ...parts];
  return /^error\b/i.test(first.text) ? parts : parts.with(0, { type: 'text', text: `Error: ${first.text}` });
}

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
export function objectSchema(schema: JsonSchema): JsonSchema {
  return { ...schema, type: schema.type ?? 'object', properties: schema.properties ?? {} };
}
