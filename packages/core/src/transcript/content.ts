import { type ContentPart, TernoError, type UserMessage } from '@terno/protocol';

/** What a user says: text, or parts. */
export type Input = string | readonly ContentPart[];

const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp'];
/** As base64. Providers refuse more, and would refuse every later request too. */
const MAX_SIZES = { image: 5 * 2 ** 20, document: 30 * 2 ** 20 };

/** Why no provider would take this part, if that is so. */
export function problemWith(part: ContentPart): string | undefined {
  if (part?.type === 'text') return typeof part.text === 'string' ? undefined : 'a text part has no text';
  if (part?.type !== 'image' && part?.type !== 'document') return 'a part must be text, an image or a document';
  if (typeof part.data !== 'string' || part.data === '') return `the ${part.type} has no base64 data`;
  if (part.type === 'image' && !IMAGE_TYPES.includes(part.mediaType)) {
    return `an image must be JPEG, PNG, GIF or WebP, not ${part.mediaType}`;
  }
  const limit = MAX_SIZES[part.type];
  return part.data.length > limit ? `the ${part.type} is over ${limit / 2 ** 20} MB as base64` : undefined;
}

/** Drops blank text and mends half characters, since providers refuse both. */
export function sendable(parts: readonly ContentPart[]): ContentPart[] {
  return parts.flatMap((part): ContentPart[] => {
    if (part.type !== 'text') return [part];
    return /\S/.test(part.text) ? [{ ...part, text: part.text.toWellFormed() }] : [];
  });
}

export function userMessage(input: Input): UserMessage {
  const parts = typeof input === 'string' ? [{ type: 'text' as const, text: input }] : input;
  const problem = Array.isArray(parts) ? parts.map(problemWith).find(Boolean) : 'pass a string or an array of parts';
  if (problem) throw new TernoError('invalid_input', `The input can't be sent: ${problem}.`);
  return { role: 'user', content: sendable(parts) };
}

/** Something that the loop tells the model. */
export function reminder(text: string, source = 'loop'): UserMessage {
  return { role: 'user', content: [{ type: 'text', text, source }] };
}

/** The message without the text that hooks or the loop added. */
export function ownWords(message: UserMessage): UserMessage {
  return { ...message, content: message.content.filter((part) => part.type !== 'text' || !part.source) };
}
