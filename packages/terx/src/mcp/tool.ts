import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { constantsSchema } from '../workflow/contract.js';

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

export const constantsInput = constantsSchema
  .optional()
  .describe(
    'Texts, options and control names that are the same whatever the variables are; or true for all. Without this, a choice, tick or text that is no variable holds only for the recorded values.',
  );
