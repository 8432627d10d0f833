import type { Message } from '@terno/protocol';

export type Measure = (text: string) => number;

/** The pieces that tokenizers split text into before they look anything up. No token spans two. */
const PIECE = /[^\r\n\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s+/gu;
/** Digits, capitals, punctuation and other scripts can cost a token a character. */
const DENSE = /[^a-z ]/g;
/** What a chat template adds to one message. */
export const MESSAGE_OVERHEAD = 16;
const MOST_MEDIA_TOKENS = 4000;

/** Costs nothing to work out, and is never below `fewestTokens`. */
export const roughTokens: Measure = (text) => text.length / 4;

/** About the least that any tokenizer makes of a text. */
export const fewestTokens: Measure = (text) => Math.min(roughTokens(text), text.match(PIECE)?.length ?? 0);

/** About the most, as for a language that the tokenizer hardly knows. */
const mostTokens: Measure = (text) => {
  const dense = text.match(DENSE)?.length ?? 0;
  return dense + (text.length - dense) / 2;
};

/** Measures what every chat template shows: not media, and not reasoning. */
export function measureMessages(messages: readonly Message[], measure: Measure): number {
  let tokens = 0;
  for (const { content } of messages) {
    for (const part of content) {
      if (part.type === 'text') tokens += measure(part.text);
      else if (part.type === 'tool_call') tokens += measure(JSON.stringify(part.input));
      else if (part.type === 'tool_result')
        for (const inner of part.content) if (inner.type === 'text') tokens += measure(inner.text);
    }
  }
  return tokens;
}

/** Templates drop earlier reasoning, and not always at once, so a count may fall by this much. */
export function reasoningTokens(messages: readonly Message[]): number {
  let tokens = 0;
  for (const { content } of messages)
    for (const part of content) if (part.type === 'reasoning') tokens += mostTokens(part.text);
  return tokens;
}

/** About the most that images and documents can take. */
export function mediaTokens(messages: readonly Message[]): number {
  const media = messages
    .flatMap(({ content }) =>
      content.flatMap<{ type: string }>((part) => (part.type === 'tool_result' ? part.content : [part])),
    )
    .filter(({ type }) => type === 'image' || type === 'document');
  return media.length * MOST_MEDIA_TOKENS;
}

/** About the most that messages can take, with all that a template might show. */
export function mostTokensIn(messages: readonly Message[]): number {
  const parts = messages.reduce((sum, { content }) => sum + content.length, 0);
  return (
    measureMessages(messages, mostTokens) + reasoningTokens(messages) + mediaTokens(messages) + parts * MESSAGE_OVERHEAD
  );
}
