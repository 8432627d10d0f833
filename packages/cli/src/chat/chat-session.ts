import type { RunResult } from '@terno/protocol';
import type { Session } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { printShown } from '../output/shown.js';
import { closeAgent, openConversation, startAgent, type Watcher } from '../session.js';
import { terminalCommands } from './terminal-commands.js';

/** The session that the flags describe, on an agent of its own. */
export async function openChat(context: CommandContext, watcher: Watcher, onSwitch?: () => void): Promise<Session> {
  const agent = await startAgent(context, watcher, { routines: { suggest: true } });
  try {
    const { state } = await openConversation(context, agent);
    const session = await agent.session({
      state,
      commands: terminalCommands(context),
      onSwitch,
      shell: context.interactive,
    });
    session.attachments = [...(context.flags.attach ?? [])];
    return session;
  } catch (error) {
    await agent.close();
    throw error;
  }
}

export async function closeChat(context: CommandContext, session: Session): Promise<void> {
  await closeAgent(context, session.agent);
  await session.close();
}

/** Runs a command, or sends a message. */
export async function perform(
  line: string,
  session: Session,
  { signal, notice }: CommandContext,
  onProgress?: (text: string) => void,
): Promise<RunResult | undefined> {
  try {
    return (await session.submit(line, { signal, onShow: printShown, onProgress })).result;
  } finally {
    if (session.attachments.length > 0 && session.kindOf(line) === 'message')
      notice('The attachments are still queued. To drop them: /attachments clear');
  }
}
