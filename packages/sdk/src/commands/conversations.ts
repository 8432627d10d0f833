import { ageOf, shortId } from '@terno/internal/messages/wording';
import { headOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { ConversationStore } from '@terno/store';
import type { Command, Invocation } from '../session/command.js';

const PICKER_LENGTH = 15;
const TITLE_LENGTH = 60;

export const CONVERSATION_COMMANDS: readonly Command[] = [
  {
    name: 'resume',
    argumentHint: '[id]',
    description: 'go to a saved conversation',
    async run({ args, session, ask }) {
      const { agent } = session;
      const { user } = session.conversation;
      const id = args || (await pickConversation(agent.features.conversations, ask, user));
      session.switchTo((await agent.reopen({ id, user })).state);
    },
  },
  {
    name: 'fork',
    description: 'go on in a copy of this conversation',
    async run({ session }) {
      const { id } = session.conversation;
      await session.fork();
      return `This is a copy. To go back: /resume ${shortId(id)}`;
    },
  },
  {
    name: 'continue',
    description: 'finish a turn that a crash cut short',
    run({ session }) {
      if (!session.conversation.state.run)
        throw new TernoError('invalid_input', 'No turn was cut short. Send a message instead.');
      return { resume: true };
    },
  },
];

/** Asks which of the latest conversations to go on with. Gives its id, or what the person typed in place of a choice. */
export async function pickConversation(
  store: ConversationStore | undefined,
  ask: Invocation['ask'],
  user?: string,
): Promise<string> {
  const saved = (await store?.list({ limit: PICKER_LENGTH, user })) ?? [];
  if (saved.length === 0)
    throw new TernoError('not_found', 'No conversation has been saved here yet. Start a new one.');
  const labels = saved.map(
    ({ id, title, updatedAt }) => `${shortId(id)}  ${ageOf(updatedAt).padEnd(10)}  ${headOf(title, TITLE_LENGTH)}`,
  );
  if (!ask) throw new TernoError('invalid_input', `With no terminal, resuming needs an id:\n${labels.join('\n')}`);
  const { selected, text = '' } = await ask({
    topic: 'resume',
    question: 'Saved conversations',
    options: labels.map((label) => ({ label })),
  });
  return saved[labels.indexOf(selected[0] ?? '')]?.id ?? text;
}
