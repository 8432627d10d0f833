import { type RunIdentity, TernoError } from '@terno/protocol';

const MAX_USER_LENGTH = 256;

/** A subagent's ids are its root's, followed by `/n` for each level. */
export function rootOf(id: string, depth: number): string {
  return depth === 0 || !id.includes('/') ? id : id.split('/').slice(0, -depth).join('/');
}

/** Whom an event, an approval or a question is for: the main agent's conversation, and its user. */
export function addressOf({ conversationId, depth, user }: Pick<RunIdentity, 'conversationId' | 'depth' | 'user'>): {
  conversationId: string;
  user?: string;
} {
  return { conversationId: rootOf(conversationId, depth), ...(user !== undefined && { user }) };
}

/** Only `undefined` means no user. Taking `null` or `''` for it would put a caller whose login failed in the shared state. */
export function checkUser(user: unknown): asserts user is string | undefined {
  if (user === undefined) return;
  if (typeof user === 'string' && user.trim() && user.length <= MAX_USER_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(user))
    return;
  throw new TernoError(
    'invalid_input',
    `\`user\` must be an id of 1 to ${MAX_USER_LENGTH} characters, as a string with no control characters.`,
  );
}
