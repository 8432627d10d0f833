import { z } from 'zod';

const count = z.int().nonnegative();
const usage = z.object({
  inputTokens: count,
  cacheReadTokens: count,
  cacheWriteTokens: count,
  outputTokens: count,
  reasoningTokens: count,
});
const message = z.object({
  role: z.enum(['user', 'assistant', 'tool']),
  content: z.array(z.object({ type: z.string() })).min(1),
});
const run = z.object({
  id: z.string(),
  task: count,
  iterations: count,
  iterationsSpent: count,
  corrections: count,
  failures: z.record(z.string(), count),
  usage,
});

export const stateShape = z.object({
  id: z.string().min(1),
  epoch: count,
  subagents: count,
  messages: z.array(message),
  usage,
  run: run.optional(),
});
