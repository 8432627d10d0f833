import { type LLMResponse, TernoError } from '@terno/protocol';
import type { z } from 'zod';

/** Reads the JSON in an answer, whatever thoughts, prose or fences stand around it. `fields` are those of the schema. */
export function parseAnswer<Output>(
  { content, finishReason }: LLMResponse,
  schema: z.ZodType<Output>,
  fields: readonly string[],
): Output {
  if (finishReason === 'refusal') throw new TernoError('refused', 'The model declined to answer.');
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const results = jsonIn(text.replace(/^.*<\/think(ing)?>/s, '')).map((json) =>
    // A model may give the one list that is wanted without the object around it.
    schema.safeParse(Array.isArray(json) && fields.length === 1 ? { [String(fields[0])]: json } : json),
  );
  const parsed = results.find(({ success }) => success) ?? results[0];
  if (parsed?.success) return parsed.data;
  const issue = parsed?.error.issues[0];
  const fault = issue
    ? `did not fit the schema at ${issue.path.join('.') || 'the top'}: ${issue.message}`
    : `was ${finishReason === 'length' ? 'cut off' : 'not JSON'}`;
  throw new TernoError('invalid_output', `The model's answer ${fault}.`);
}

/** What parses, of the whole text, its code blocks, and its outermost braces. A null counts as left out. */
function jsonIn(text: string): unknown[] {
  const blocks = text.split(/^```\w*[ \t]*$/m);
  const braced = text.slice(text.search(/\{\s*"/), text.lastIndexOf('}') + 1);
  return [...blocks.toReversed(), braced].flatMap((candidate) => {
    try {
      return [JSON.parse(candidate, (_, value) => value ?? undefined)];
    } catch {
      return [];
    }
  });
}
