import type { ScriptView, ToolDisplay, ToolPreview } from '@terno/protocol';
import { z } from 'zod';

/** A tool that needs nothing of an agent, so that MCP can serve it too. */
export interface KnowledgeTool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  preview?(input: Input): ToolPreview;
  fingerprints?(input: Input, context: { signal?: AbortSignal }): Promise<Record<string, string>>;
  execute(
    input: Input,
    context: { signal?: AbortSignal; user?: string; scripted?: boolean },
  ): Promise<{ content: string; display?: ToolDisplay; forScript?: ScriptView }>;
}

export const MAX_OUTPUT_LENGTH = 24_000;

/** The arguments of every tool that runs a query. */
export const QueryInput = z.object({
  sql: z.string(),
  params: z
    .array(z.union([z.string(), z.number(), z.boolean(), z.null()]))
    .optional()
    .describe('The values of $1, $2, ...'),
});

export function previewQuery({ sql }: { sql: string }): ToolPreview {
  return { display: { type: 'code', language: 'sql', code: sql } };
}
