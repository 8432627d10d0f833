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
  const { stateShape } = await import('./state-shape.js');
  const issue = stateShape.safeParse(state).error?.issues[0];
  if (issue) throw malformed(`${issue.path.join('.')}: ${issue.message}`);
}

function malformed(problem: string): TernoError {
  return new TernoError(
    'invalid_input',
    `This is not a conversation's state (${problem}). Pass the \`state\` of a run or a conversation, unchanged.`,
  );
}
