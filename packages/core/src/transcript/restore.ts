import { checkUser } from '@terno/internal/users/identity';
import { type ConversationState, TernoError } from '@terno/protocol';
import { snapshot } from './state.js';

/** Takes a copy of state that comes from outside. */
export function restoreState(state: ConversationState): ConversationState {
  if (typeof state?.version === 'number' && state.version > 1) {
    throw new TernoError(
      'unsupported_version',
      `This conversation has format ${state.version}; this release reads 1. Upgrade Terno.`,
    );
  }
  if (state?.version !== 1 || !Array.isArray(state.messages)) throw malformed('it has no version or no messages');
  checkUser(state.user);
  return snapshot(state);
}

/** The thorough check, which waits for the first run so that zod stays out of start-up. */
export async function checkState(state: ConversationState): Promise<void> {
  const { z } = await import('zod');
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
  const shape = z.object({
    id: z.string().min(1),
    epoch: count,
    subagents: count,
    messages: z.array(message),
    usage,
    run: run.optional(),
  });
  const issue = shape.safeParse(state).error?.issues[0];
  if (issue) throw malformed(`${issue.path.join('.')}: ${issue.message}`);
}

function malformed(problem: string): TernoError {
  return new TernoError(
    'invalid_input',
    `This is not a conversation's state (${problem}). Pass the \`state\` of a run or a conversation, unchanged.`,
  );
}
