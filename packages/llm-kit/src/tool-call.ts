import type { JsonObject, ToolCallPart } from '@terno/protocol';

const cutOff =
  'The arguments were cut off by the output token limit, so the call was not run. Send it again with shorter arguments, or split the work over several calls.';

/**
 * Makes a call from the argument text that a model wrote. Nothing is repaired: a guess at
 * half a command could do harm. `truncated` says that the reply ended inside this call.
 */
export function parseToolCall(call: {
  id: string;
  name: string;
  argumentText: string;
  truncated?: boolean;
}): ToolCallPart {
  const part: ToolCallPart = { type: 'tool_call', id: call.id, name: call.name, input: {} };
  if (call.argumentText.trim() === '') return call.truncated ? { ...part, invalid: cutOff } : part;
  let input: unknown;
  try {
    input = JSON.parse(call.argumentText);
  } catch (error) {
    if (call.truncated) return { ...part, invalid: cutOff };
    const reason = (error as SyntaxError).message.replace(/\p{Surrogate}/gu, '\ufffd');
    return { ...part, invalid: `The arguments were not valid JSON (${reason}), so the call was not run.` };
  }
  if (input === null) return part;
  if (typeof input !== 'object' || Array.isArray(input)) {
    return { ...part, invalid: 'The arguments were not a JSON object, so the call was not run.' };
  }
  return { ...part, input: input as JsonObject };
}
