import type { RunIdentity } from '@terno/protocol';

/** A subagent's ids are its root's, followed by `/n` for each level. */
export function rootOf(id: string, depth: number): string {
  return depth === 0 || !id.includes('/') ? id : id.split('/').slice(0, -depth).join('/');
}

/** Whom an event, an approval or a question is for: the main agent's conversation. */
export function addressOf({ conversationId, depth }: Pick<RunIdentity, 'conversationId' | 'depth'>): {
  conversationId: string;
} {
  return { conversationId: rootOf(conversationId, depth) };
}
