import { type AgentEvent, TernoError } from '@terno/protocol';
import type { Conversation, CreateAgentOptions, TernoAgent } from '@terno/sdk';
import type { CommandContext } from './context.js';
import { eventRevealer, revealingPrompter } from './output/reveal.js';
import { oneLine } from './output/rows.js';
import { choose } from './prompts/dialog.js';
import { askPermission } from './prompts/permission.js';

const PICKER_LENGTH = 15;
const PATIENCE_MS = 1500;
export const SHORT_ID_LENGTH = 8;

/** What shows an agent at work. */
export interface Watcher {
  /** Gets the ids of the calls that a person is asked about. */
  readonly previewed: Set<string>;
  show(event: AgentEvent): void;
  onProgress?: CreateAgentOptions['onProgress'];
}

/** An agent that shows its work, and asks for permission when there is someone to ask. */
export async function startAgent(context: CommandContext, watcher: Watcher): Promise<TernoAgent> {
  const { flags } = context;
  if (flags.continue && flags.resume !== undefined)
    throw new TernoError('invalid_input', 'Give either --continue or --resume, not both.');
  if (flags.fork && !flags.continue && flags.resume === undefined)
    throw new TernoError('invalid_input', '--fork copies a conversation: add --continue or --resume.');

  const { dialog, prompter } = context;
  const reveal = (text: string): string => agent.reveal(text);
  // `--events` is a trace for programs, so it keeps the tokens.
  const toShow = flags.events ? (event: AgentEvent) => [event] : eventRevealer(reveal);
  const agent: TernoAgent = await context.createAgent({
    onEvent(event) {
      for (const shown of toShow(event)) watcher.show(shown);
    },
    prompter: prompter && revealingPrompter(prompter, reveal),
    knowledge: { resultsShown: !flags.quiet && !flags.json && !flags.events },
    ...(watcher.onProgress && { onProgress: watcher.onProgress }),
    approve:
      dialog &&
      ((request, { signal }) => {
        watcher.previewed.add(request.call.id);
        return askPermission(dialog, request, { signal, grant: (rule) => agent.features.permissions?.grant(rule) });
      }),
  });
  return agent;
}

/** Closing waits for memory's extractor, which can take long enough to look like a hang. */
export async function closeAgent({ notice, interactive }: CommandContext, agent: TernoAgent): Promise<void> {
  const timer = setTimeout(() => interactive && notice('Finishing up. Ctrl-C twice skips this.'), PATIENCE_MS);
  await agent.close().finally(() => clearTimeout(timer));
}

/** The conversation that the flags name, or a new one. */
export async function openConversation(context: CommandContext, agent: TernoAgent): Promise<Conversation> {
  const { resume, fork } = context.flags;
  if (context.flags.continue) return agent.reopen({ fork });
  if (resume === undefined) return agent.conversation();
  const id = resume === true || resume === '' ? await pickConversation(context, agent) : resume;
  return agent.reopen({ id, fork });
}

export async function pickConversation({ dialog, signal }: CommandContext, agent: TernoAgent): Promise<string> {
  const saved = (await agent.features.conversations?.list({ limit: PICKER_LENGTH })) ?? [];
  if (saved.length === 0)
    throw new TernoError('not_found', 'No conversation has been saved here yet. Start a new one.');
  const choices = saved.map(
    ({ id, title, updatedAt }) =>
      `${oneLine(id).slice(0, SHORT_ID_LENGTH)}  ${ageOf(updatedAt).padEnd(10)}  ${oneLine(title, 60)}`,
  );
  if (!dialog) throw new TernoError('invalid_input', `With no terminal, resuming needs an id:\n${choices.join('\n')}`);
  const picked = await choose(
    dialog,
    { body: ({ colors }) => [{ text: colors.bold('Saved conversations') }], choices, label: 'resume' },
    signal,
  );
  return saved[picked]?.id ?? '';
}

export function ageOf(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} d ago`;
}
