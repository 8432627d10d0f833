import type { LLMRequest, Message } from '@terno/protocol';

/** Below what prose has, because code and JSON are denser. */
export const CHARACTERS_PER_TOKEN = 3.5;
const IMAGE_TOKENS = 1600;
const BASE64_PER_DOCUMENT_TOKEN = 50;
const PART_OVERHEAD = 4;

export function textTokens(text: string): number {
  // Scripts such as Chinese cost about a token a character.
  let wide = 0;
  const first = text.search(/[\u0800-\uffff]/);
  for (let index = first; index >= 0 && index < text.length; index++) if (text.charCodeAt(index) >= 0x800) wide++;
  return Math.ceil((text.length - wide) / CHARACTERS_PER_TOKEN) + wide;
}

function partTokens(part: Message['content'][number]): number {
  switch (part.type) {
    case 'text':
    case 'reasoning':
      return textTokens(part.text);
    case 'image':
      return IMAGE_TOKENS;
    case 'document':
      return IMAGE_TOKENS + Math.ceil(part.data.length / BASE64_PER_DOCUMENT_TOKEN);
    case 'tool_call':
      return textTokens(JSON.stringify(part.input));
    case 'tool_result':
      return part.content.reduce((sum, each) => sum + partTokens(each), 0);
    default:
      return textTokens(JSON.stringify(part));
  }
}

export function estimateTokens(messages: readonly Message[]): number {
  let tokens = 0;
  for (const { content } of messages) for (const part of content) tokens += PART_OVERHEAD + partTokens(part);
  return tokens;
}

export function requestTokens({ system, tools, messages }: LLMRequest): number {
  return textTokens(system) + (tools.length > 0 ? textTokens(JSON.stringify(tools)) : 0) + estimateTokens(messages);
}
