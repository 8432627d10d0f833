import { type Embedder, TernoError } from '@terno/protocol';
import { z } from 'zod';
import { MEMORY_TYPES } from './memory-store.js';

export const MAX_WAIT_MS = 2 ** 31 - 1;

/** A file that was written by hand may have a name that `save` would refuse. */
export const memoryName = z.string().trim().normalize('NFC');

const newName = memoryName
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'expected one line of text');

export const fileEvidence = z.object({ path: z.string().min(1), sha256: z.string() });

export const memoryInput = z.object({
  name: newName,
  type: z.enum(MEMORY_TYPES),
  description: z.string().max(8000),
  body: z.string().max(250_000),
  source: z.string().max(500).optional(),
  files: z
    .array(z.union([z.string().min(1), fileEvidence]))
    .max(50)
    .default([]),
});

export const searchInput = z.object({
  query: z.string(),
  k: z.int().min(0).default(5),
  type: z.enum(MEMORY_TYPES).optional(),
  embedderWaitMs: z.number().min(0).max(MAX_WAIT_MS).optional(),
});

export const openInput = z.object({
  dir: z.string().min(1),
  workdir: z.string().min(1).optional(),
  embedder: z
    .custom<Embedder>((value) => {
      const { id, embed } = (value ?? {}) as Partial<Embedder>;
      return typeof id === 'string' && typeof embed === 'function';
    }, 'expected an Embedder, with `id` and `embed`')
    .optional(),
});

export function parseInput<Output>(schema: z.ZodType<Output>, value: unknown, action: string): Output {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new TernoError('invalid_input', `Can't ${action}. Correct this: ${problems.join('; ')}.`);
}
