import { relative } from 'node:path';
import { printable } from '@terno/internal/text';
import { totalTokens } from '@terno/internal/usage';
import { TernoError, textOf, type Usage } from '@terno/protocol';
import { dollars } from '../output/cost.js';
import { print, printTable } from '../output/print.js';
import { oneLine } from '../output/rows.js';
import { pickConversation, SHORT_ID_LENGTH } from '../session.js';
import type { ChatSession } from './chat-session.js';
import type { Invocation, SlashCommand } from './slash-commands.js';

export const CONVERSATION_COMMANDS: readonly SlashCommand[] = [
  {
    name: 'model',
    argumentHint: '[name]',
    description: 'show the model, or change to another',
    async run({ typed, session }) {
      if (typed !== '') await session.useModel(typed);
      print(printable(`Model: ${session.llm.model} (${session.llm.provider})`));
    },
  },
  {
    name: 'clear',
    description: 'start a new conversation',
    run({ session }) {
      session.attachments = [];
      session.switchTo();
      print('Started a new conversation.');
    },
  },
  {
    name: 'compact',
    description: 'summarise the older messages',
    async run({ session, context }) {
      if (!(await session.conversation.compact({ signal: context.signal }))) print('There is nothing to compact yet.');
    },
  },
  { name: 'pin', argumentHint: '[text]', description: 'keep a note through compaction', run: pin },
  {
    name: 'usage',
    description: 'show the tokens spent, and their cost',
    anytime: true,
    run: ({ session }) => printUsage(session),
  },
  { name: 'undo', argumentHint: '[skip]', description: "take back the last turn's file edits", run: undo },
  {
    name: 'plan',
    description: 'allow only reading, or end that',
    anytime: true,
    run({ session, context }) {
      print(togglePlan(session, context.flags.yes) ? 'Plan mode is on: the agent may only read.' : 'Plan mode is off.');
    },
  },
  {
    name: 'resume',
    argumentHint: '[id]',
    description: 'go to a saved conversation',
    async run({ typed, session, context }) {
      const { agent } = session;
      session.switchTo(await agent.reopen({ id: typed || (await pickConversation(context, agent)) }));
    },
  },
  {
    name: 'fork',
    description: 'go on in a copy of this conversation',
    async run({ session }) {
      const { id, messages } = session.conversation;
      if (messages.length === 0)
        throw new TernoError('invalid_input', 'There is nothing to fork yet. Send a message first.');
      await session.fork();
      print(`This is a copy. To go back: /resume ${id.slice(0, SHORT_ID_LENGTH)}`);
    },
  },
  {
    name: 'continue',
    description: 'finish a turn that a crash cut short',
    run({ session: { conversation }, context: { signal } }) {
      if (!conversation.state.run)
        throw new TernoError('invalid_input', 'No turn was cut short. Send a message instead.');
      return conversation.resume({ signal });
    },
  },
];

/** Whether plan mode is now on. */
export function togglePlan({ agent }: ChatSession, approveAll = false): boolean {
  const { permissions } = agent.features;
  if (permissions) permissions.mode = permissions.mode !== 'plan' ? 'plan' : approveAll ? 'allow' : 'ask';
  return permissions?.mode === 'plan';
}

async function pin({ typed, session: { conversation } }: Invocation): Promise<void> {
  if (typed !== '') {
    await conversation.pin(typed);
    return print('Pinned: it stays word for word.');
  }
  const pinned = conversation.messages.filter((message) => message.role === 'user' && message.pinned);
  if (pinned.length === 0) print('Nothing is pinned. Use /pin TEXT.');
  for (const message of pinned) print(`- ${oneLine(textOf(message))}`);
}

function printUsage({ agent, conversation, llm }: ChatSession): void {
  const row = (label: string, count: (usage: Usage) => number): string[] => [
    label,
    ...[conversation.usage, agent.usage].map((usage) => count(usage).toLocaleString('en-US')),
  ];
  printTable([
    ['TOKENS', 'CONVERSATION', 'SINCE START'],
    row('input', (usage) => usage.inputTokens),
    row('cache read', (usage) => usage.cacheReadTokens),
    row('cache write', (usage) => usage.cacheWriteTokens),
    row('output', (usage) => usage.outputTokens),
    row('(reasoning)', (usage) => usage.reasoningTokens),
    row('total', totalTokens),
    ['cost', ...[conversation, agent].map(({ costUsd }) => (costUsd === undefined ? 'unknown' : dollars(costUsd)))],
  ]);
  if (conversation.usage.estimated || agent.usage.estimated)
    print('Partly estimated: a reply broke off, or came with no counts.');
  const used = conversation.state.context?.tokens.toLocaleString('en-US');
  print(`Context window: ${llm.limits.contextWindow.toLocaleString('en-US')} tokens${used ? `, ${used} in use` : ''}.`);
}

async function undo({ typed, session }: Invocation): Promise<void> {
  if (typed !== '' && typed !== 'skip') throw new TernoError('invalid_input', 'Use /undo, or /undo skip.');
  const { restored, removed, skipped } = await session.undo(typed === 'skip').catch((error: unknown) => {
    if (!(error instanceof TernoError) || error.code !== 'undo_conflict') throw error;
    throw new TernoError(error.code, `${error.message} To undo only the other files: /undo skip`, { cause: error });
  });
  const listed = (verb: string, paths: string[]): string[] =>
    paths.map((path) => `${verb} ${relative(session.agent.config.workdir, path)}`);
  const changes = [...listed('Restored', restored), ...listed('Removed', removed)];
  const lines = [...changes, ...listed('Left alone', skipped)];
  print(printable(lines.join('\n')) || 'There is nothing to undo. Only the edits of the file tools can be.');
  if (changes.length > 0) session.tellModel(`The user undid your last file edits:\n${changes.join('\n')}`);
}
