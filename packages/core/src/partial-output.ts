import type { AgentEvent } from '@terno/protocol';

/** A long answer is parsed again only when it has grown by this share, which keeps the work linear. */
const GROWTH = 1 / 64;

/** Gives a function that follows a run's events, and makes a `partial_output` event when the main agent's JSON has grown. */
export async function partialOutputs(): Promise<(event: AgentEvent) => AgentEvent | undefined> {
  const { parse, Allow } = await import('partial-json');
  let text = '';
  let parsedLength = 0;
  let shown = '';
  return (event) => {
    if (event.depth > 0) return undefined;
    if (event.type === 'iteration_start' || event.type === 'retry') [text, parsedLength, shown] = ['', 0, ''];
    if (event.type !== 'text_delta') return undefined;
    text += event.text;
    if (text.length - parsedLength < parsedLength * GROWTH) return undefined;
    parsedLength = text.length;
    const start = /^\s*(?:```\w*\n)?(?=\s*[{[])/.exec(text)?.[0];
    try {
      // Half a number is another number, so one shows only when it is whole.
      const output: unknown =
        start === undefined ? undefined : parse(text.slice(start.length), Allow.STR | Allow.COLLECTION);
      const json = JSON.stringify(output) ?? '';
      if (json === shown) return undefined;
      shown = json;
      const { type: _type, text: _text, ...source } = event;
      return { ...source, type: 'partial_output', output };
    } catch {
      // Whether the answer is JSON at all is judged when it is whole.
      return undefined;
    }
  };
}
