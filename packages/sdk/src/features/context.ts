import { dollars } from '@terno/internal/messages/wording';
import { totalTokens } from '@terno/internal/model/usage';
import { textOf, type Usage } from '@terno/protocol';
import type { CommandReply, Invocation } from '../session/command.js';
import type { Feature } from './feature.js';

/** What is in the model's window, and what it has cost. */
export const contextFeature: Feature = {
  name: 'context',
  commands: [
    {
      name: 'clear',
      description: 'start a new conversation',
      run({ session }) {
        session.attachments = [];
        session.switchTo();
        return 'Started a new conversation.';
      },
    },
    {
      name: 'compact',
      argumentHint: '[what to keep]',
      description: 'summarise the older messages',
      run: async ({ args, session, signal }) =>
        (await session.conversation.compact({ signal, instructions: args }))
          ? undefined
          : 'There is nothing to compact yet.',
    },
    { name: 'pin', argumentHint: '[text]', description: 'keep a note through compaction', run: pin },
    { name: 'usage', description: 'show the tokens spent, and their cost', anytime: true, run: usage },
  ],
};

async function pin({ args, session: { conversation } }: Invocation): Promise<string> {
  if (args !== '') {
    await conversation.pin(args);
    return 'Pinned: it stays word for word.';
  }
  const pinned = conversation.messages.filter((message) => message.role === 'user' && message.pinned);
  return pinned.map((message) => `- ${textOf(message)}`).join('\n') || 'Nothing is pinned. Use /pin TEXT.';
}

function usage({ session: { agent, conversation, llm } }: Invocation): CommandReply {
  const row = (label: string, count: (usage: Usage) => number): string[] => [
    label,
    ...[conversation.usage, agent.usage].map((usage) => count(usage).toLocaleString('en-US')),
  ];
  const rows = [
    ['TOKENS', 'CONVERSATION', 'SINCE START'],
    row('input', (usage) => usage.inputTokens),
    row('cache read', (usage) => usage.cacheReadTokens),
    row('cache write', (usage) => usage.cacheWriteTokens),
    row('output', (usage) => usage.outputTokens),
    row('(reasoning)', (usage) => usage.reasoningTokens),
    row('total', totalTokens),
    ['cost', ...[conversation, agent].map(({ costUsd }) => (costUsd === undefined ? 'unknown' : dollars(costUsd)))],
  ];
  const estimated = conversation.usage.estimated || agent.usage.estimated;
  const used = conversation.state.context?.tokens.toLocaleString('en-US');
  return {
    show: [
      { type: 'rows', rows },
      ...(estimated ? ['Partly estimated: a reply broke off, or came with no counts.'] : []),
      `Context window: ${llm.limits.contextWindow.toLocaleString('en-US')} tokens${used ? `, ${used} in use` : ''}.`,
    ],
  };
}
