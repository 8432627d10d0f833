import { type AgentEvent, TernoError } from '@terno/protocol';
import type { Conversation, CreateAgentOptions, TernoAgent } from '@terno/sdk';
import type { CommandContext } from './context.js';
import { eventRevealer, revealingPrompter } from './output/reveal.js';
import { askPermission } from './prompts/permission.js';

const PATIENCE_MS = 1500;

/** What shows an agent at work. */
export interface Watcher {
  /** Gets the ids of the calls that a person is asked about. */
  readonly previewed: Set<string>;
  show(event: AgentEvent): void;
  onProgress?: CreateAgentOptions['onProgress'];
}

/** An agent that shows its work, and asks for permission when there is someone to ask. */
export async function startAgent(
  context: CommandContext,
  watcher: Watcher,
  options: CreateAgentOptions = {},
): Promise<TernoAgent> {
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
    ...options,
    ...(watcher.onProgress && { onProgress: watcher.onProgress }),
    approve:
      dialog &&
      (async (request, { signal }) => {
        watcher.previewed.add(request.call.id);
        const { approvalChoices } = await import('@terno/sdk');
        return askPermission(dialog, request, approvalChoices(agent, request), signal);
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
  if (resume !== true && resume !== '') return agent.reopen({ id: resume, fork });
  const { pickConversation } = await import('@terno/sdk');
  const { prompter } = context;
  const id = await pickConversation(agent.features.conversations, prompter && ((question) => prompter.ask(question)));
  return agent.reopen({ id, fork });
}
