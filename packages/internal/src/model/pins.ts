import type { Message, TextPart } from '@terno/protocol';

/** The last pinned part of each key in a transcript. */
export function pinsIn(messages: readonly Message[]): Map<string, TextPart> {
  const pins = new Map<string, TextPart>();
  for (const message of messages) {
    if (message.role === 'assistant') continue;
    const parts = message.role === 'user' ? message.content : message.content.flatMap((result) => result.content);
    for (const part of parts) if (part.type === 'text' && part.pin !== undefined) pins.set(part.pin, part);
  }
  return pins;
}
