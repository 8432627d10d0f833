import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { Condition } from '../workflow/steps.js';

export interface ServerTool {
  name: string;
  description: string;
  input: z.ZodObject;
  readOnly?: boolean;
  run(input: never, signal: AbortSignal): Promise<CallToolResult>;
}

/** Unknown parameters are refused: a misspelt `side_effect` must not pass for the default. */
export function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>, signal: AbortSignal) => Promise<CallToolResult>,
): ServerTool {
  return { name, description, input: z.strictObject(shape), run };
}

export function readOnly(made: ServerTool): ServerTool {
  return { ...made, readOnly: true };
}

/** The same answer as text and as data. */
export function answer(value: object, isError?: true): CallToolResult {
  const text = JSON.stringify(value);
  return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text), isError };
}

const part = z.string().min(1).optional();
export const conditionInput = z.strictObject({
  url_contains: part,
  title_contains: part,
  text_contains: part,
  selector_exists: part,
});

export function conditionOf(given: z.infer<typeof conditionInput> = {}): Condition {
  return {
    urlContains: given.url_contains,
    titleContains: given.title_contains,
    textContains: given.text_contains,
    selectorExists: given.selector_exists,
  };
}
