import { wholeView } from '@terno/internal/model/script-view';
import { clipMiddle, isJson } from '@terno/internal/text';
import { type JsonValue, type ToolResultPart, textOf } from '@terno/protocol';
import type { Call, Outcome } from './engine.js';

const MAX_ERROR_LENGTH = 2000;
const MAX_CALL_LENGTH = 300;

export function outcomeOf(result: ToolResultPart): Outcome {
  const { data, json, cut, edited } = wholeView(result) ?? {};
  // News of changed tools is for the model, and no part of the result.
  const content = result.content
    .slice(edited ? 1 : 0)
    .filter((part) => part.type !== 'text' || part.source !== 'tools');
  const text = textOf({ ...result, content });
  const parsed = json && isJson(text) ? { value: JSON.parse(text) as JsonValue, text } : undefined;
  return {
    ...(parsed ?? { value: data === undefined ? text : data }),
    ...(cut && { cut }),
    ...(result.isError && { error: clipMiddle(text, MAX_ERROR_LENGTH) }),
  };
}

/** A call on one line, for a message. */
export function callText({ name, input }: Call, length = MAX_CALL_LENGTH): string {
  const text = typeof input.command === 'string' ? input.command : JSON.stringify(input);
  // The note on what was left out takes room too.
  const shown = text.length > length + 40 ? clipMiddle(text, length) : text;
  return `${name} ${shown.replace(/\s*\n\s*/g, ' ↵ ')}`;
}
