import type { ContentPart, Message, ModelIdentity, ToolMessage, ToolResultPart } from '@terno/protocol';
import type { Feature } from './negotiation.js';
import { resultParts, withPortableCallIds } from './request.js';

/** Stands between results and the user's next words, for a server that wants a turn of the model's there. */
export const ACKNOWLEDGEMENT = 'I have the results.';

/** Mistral's two rules for a history, which vLLM also applies to Mistral's models. */
export const mistralFeatures = {
  userAfterResult: { marker: /"role":"tool"/, refusal: /unexpected role 'user' after role 'tool'/i },
  anyCallId: { marker: /"tool_calls":/, refusal: /tool call id.{0,120}length of 9/i },
} satisfies Record<string, Feature>;

const shortCallId = /^[A-Za-z0-9]{9}$/;

/** A history for any chat template: no two user turns in a row, and those of `mistralFeatures` that were `refused` mended. */
export function portableHistory(
  messages: readonly Message[],
  identity: ModelIdentity,
  refused: ReadonlySet<string>,
): Message[] {
  const history: Message[] = [];
  for (const message of withPortableCallIds(messages, identity, refused.has('anyCallId') ? shortCallId : undefined)) {
    const last = history.at(-1);
    if (message.role === 'user' && last?.role === 'user') {
      history[history.length - 1] = { role: 'user', content: [...last.content, ...message.content] };
    } else if (message.role === 'user' && last?.role === 'tool' && refused.has('userAfterResult')) {
      history.push({ role: 'assistant', content: [{ type: 'text', text: ACKNOWLEDGEMENT }] }, message);
    } else history.push(message);
  }
  return history;
}

/** For formats whose results hold only text: each result's text, and the parts of a user message to follow them. */
export function separateMedia(
  { content }: ToolMessage,
  filter = (parts: ContentPart[]): ContentPart[] => parts,
): { results: { result: ToolResultPart; text: string }[]; media: ContentPart[] } {
  const media: ContentPart[] = [];
  const results = content.map((result) => {
    const parts = filter(resultParts(result));
    const own = parts.filter((part) => part.type !== 'text');
    if (own.length > 0)
      media.push({ type: 'text', text: `From the result of ${result.name} (${result.callId}):` }, ...own);
    const texts = parts.map((part) => (part.type === 'text' ? part.text : `[${part.type}: see the next message]`));
    return { result, text: texts.join('\n\n') };
  });
  return { results, media };
}
