import { createInterface } from 'node:readline';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Session } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT, exitCodeOfError, exitCodeOfStop } from '../exit-code.js';
import { printError, redirectOutput, writeAside } from '../output/print.js';
import { Reporter } from '../output/reporter.js';
import { readLine } from '../prompts/line-dialog.js';
import { closeChat, openChat, perform } from './chat-session.js';
import { isExit } from './terminal-commands.js';

/** The chat with no screen of its own: a turn a line. Gives the exit code of the first turn that failed. */
export async function lineChat(context: CommandContext, first: string): Promise<number> {
  const reporter = new Reporter(context);
  const session = await openChat(context, reporter);
  let code: number = EXIT.done;
  // What slash commands print must not get between the objects.
  if (context.flags.json || context.flags.events) redirectOutput(writeAside);
  try {
    for await (const line of linesOf(context, first)) {
      if (isExit(line) || context.signal.aborted) break;
      if (line === '') continue;
      const turnCode = await takeTurn(line, session, context, reporter);
      code ||= turnCode;
    }
  } finally {
    await closeChat(context, session);
    redirectOutput(undefined);
  }
  return context.signal.aborted ? EXIT.interrupted : code;
}

async function takeTurn(line: string, session: Session, context: CommandContext, reporter: Reporter): Promise<number> {
  try {
    const run = await perform(line, session, context);
    if (!run) return EXIT.done;
    const result = { ...run, answer: session.agent.reveal(run.answer) };
    reporter.finish({ result });
    reporter.summarize({ result }, result, session.conversation.id);
    return exitCodeOfStop(result.stopReason);
  } catch (error) {
    reporter.finish({ error });
    printError(messageOf(error));
    if (session.kindOf(line) !== 'message') return EXIT.done;
    reporter.summarize({ error }, error instanceof TernoError ? error : undefined, session.conversation.id);
    return exitCodeOfError(error);
  }
}

async function* linesOf({ interactive, signal }: CommandContext, first: string): AsyncGenerator<string> {
  yield first;
  if (interactive) {
    for (let line = await readLine('', signal); line !== undefined; line = await readLine('', signal)) yield line;
    return;
  }
  const lines = createInterface({ input: process.stdin, terminal: false, crlfDelay: Number.POSITIVE_INFINITY, signal });
  try {
    for await (const line of lines) yield line.trim();
  } finally {
    process.stdin.destroy();
  }
}
