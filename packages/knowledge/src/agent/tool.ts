import type { ToolDisplay, ToolPreview } from '@terno/protocol';
import { z } from 'zod';

/** A tool that needs nothing of an agent, so that MCP can serve it too. */
export interface KnowledgeTool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  preview?(input: Input): ToolPreview;
  execute(
    input: Input,
    context: { signal?: AbortSignal; user?: string },
  ): Promise<{ content: string; display?: ToolDisplay }>;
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
