import { isUtf8 } from 'node:buffer';
import { isDeepStrictEqual } from 'node:util';
import { isObject } from '@terno/internal/is-object';
import { fitImage, imageTypeOf } from '@terno/internal/model/image';
import { clipMiddle, headOf } from '@terno/internal/text';
import type { ContentPart, JsonObject, ScriptView, ToolReply } from '@terno/protocol';
import { z } from 'zod';

/** A request to Anthropic holds 32 MB in all, and a result stays in every later one. */
const MAX_IMAGES = 8;
const MAX_IMAGE_CHARACTERS = 8_000_000;

const optionalText = z.string().nullish();
const blockSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.enum(['image', 'audio']), data: z.string(), mimeType: optionalText }),
  z.object({ type: z.literal('resource_link'), uri: z.string(), name: optionalText, description: optionalText }),
  z.object({
    type: z.literal('resource'),
    resource: z.object({ uri: z.string(), mimeType: optionalText, text: optionalText, blob: optionalText }),
  }),
]);

/** Text, or bytes that claim to be an image. */
type Piece = string | Buffer;

/** Turns a `tools/call` result into what any provider accepts. What has to be left out is named in its place. */
export async function replyOf(result: Record<string, unknown>, maxCharacters: number): Promise<ToolReply> {
  const pieces = [result.content ?? []].flat().flatMap(piecesOf);
  const structured = result.structuredContent;
  if (structured != null && !isRepeated(structured, result.content, pieces)) pieces.push(JSON.stringify(structured));

  const parts = await partsOf(pieces);
  const length = parts.reduce((sum, part) => sum + (part.type === 'text' ? part.text.length : 0), 0);
  const content = length > maxCharacters ? shorten(parts, maxCharacters) : parts;
  const isError = result.isError === true;
  const forScript = viewOf(structured, parts, length > maxCharacters);
  if (content.length > 0) return { content, isError, ...(forScript && { forScript }) };
  return { content: isError ? 'The tool failed, and gave no reason.' : 'The tool gave no output.', isError };
}

/** A script gets the structured result, unless that only wraps the text. */
function viewOf(structured: unknown, parts: readonly ContentPart[], isCut: boolean): ScriptView | undefined {
  if (isCut) return { cut: 'Ask for less at a time.' };
  const text = parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');
  if (!isObject(structured)) return undefined;
  if (isDeepStrictEqual(parseIfJson(text), structured)) return { json: true };
  const values = Object.values(structured);
  return values.length === 1 && (values[0] === text || 'content' in structured)
    ? undefined
    : { data: structured as JsonObject };
}

function piecesOf(raw: unknown): Piece[] {
  const block = blockSchema.safeParse(raw).data;
  switch (block?.type) {
    case undefined:
      return [typeof raw === 'string' ? raw : headOf(JSON.stringify(raw), 2000)];
    case 'text':
      return [block.text];
    case 'image':
      return [Buffer.from(block.data.replace(/^data:[^,]*,/, ''), 'base64')];
    case 'audio':
      return [`[Audio (${block.mimeType ?? 'unknown type'}) left out: the model can't hear it.]`];
    case 'resource_link':
      return [[`[Resource ${block.uri}]`, block.name, block.description].filter(Boolean).join(' ')];
    case 'resource': {
      const { uri, mimeType, text, blob } = block.resource;
      if (text != null) return [`[Resource ${uri}]`, text];
      const bytes = Buffer.from(blob ?? '', 'base64');
      if (imageTypeOf(bytes)) return [`[Resource ${uri}]`, bytes];
      if (isUtf8(bytes) && !bytes.includes(0)) return [`[Resource ${uri}]`, bytes.toString()];
      return [`[Resource ${uri} left out: ${bytes.length} bytes of ${mimeType ?? 'binary data'}.]`];
    }
  }
}

/** Most servers give their structured result as text too, as it is or under one key. The model needs it once. */
function isRepeated(structured: unknown, content: unknown, pieces: readonly Piece[]): boolean {
  const texts = pieces.filter((piece) => typeof piece === 'string');
  const parsed = texts.map(parseIfJson);
  const forms = [content, texts, parsed, ...texts, ...parsed];
  const values = isObject(structured) ? Object.values(structured) : [];
  const candidates = values.length === 1 ? [structured, values[0]] : [structured];
  return candidates.some((candidate) => forms.some((form) => isDeepStrictEqual(candidate, form)));
}

function parseIfJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

async function partsOf(pieces: readonly Piece[]): Promise<ContentPart[]> {
  const parts: ContentPart[] = [];
  const addText = (text: string): void => {
    const last = parts.at(-1);
    if (last?.type === 'text') last.text += `\n${text.toWellFormed()}`;
    else if (text.trim() !== '') parts.push({ type: 'text', text: text.toWellFormed() });
  };
  let images = 0;
  let imageCharacters = 0;
  for (const piece of pieces) {
    if (typeof piece === 'string') addText(piece);
    else if (++images > MAX_IMAGES || imageCharacters > MAX_IMAGE_CHARACTERS) {
      addText('[Image left out: this result has too many. Ask for fewer at a time.]');
    } else {
      const fitted = await fitImage(piece, 'the image').catch(() => undefined);
      if (!fitted) addText('[Image left out: it is damaged, or in a format that is not supported.]');
      else parts.push(fitted.part);
      imageCharacters += fitted?.part.data.length ?? 0;
      if (fitted?.original) {
        const { width, height, original } = fitted;
        addText(`[Shrunk from ${original.width}x${original.height} to ${width}x${height}.]`);
      }
    }
  }
  return parts;
}

function shorten(parts: readonly ContentPart[], maxCharacters: number): ContentPart[] {
  const whole = parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');
  const text = `${clipMiddle(whole, maxCharacters)}\n[The result was too long. To see the rest, ask for less at a time.]`;
  return [{ type: 'text', text }, ...parts.filter((part) => part.type !== 'text')];
}
