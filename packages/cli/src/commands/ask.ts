import { printable } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { CommandContext } from '../context.js';
import { exitCodeOfStop } from '../exit-code.js';
import { print, printError, printJson } from '../output/print.js';
import { readPipedInput } from '../piped-input.js';

export async function ask(context: CommandContext, words: readonly string[]): Promise<number> {
  const { flags, signal } = context;
  const typed = words.join(' ').trim();
  const task = [typed, await readPipedInput(context, typed !== '')].filter((text) => text.trim() !== '').join('\n\n');
  if (task === '') throw new TernoError('invalid_input', 'Give a task, as in: terno ask "explain this project"');

  const agent = await context.createAgent({
    onEvent(event) {
      if (event.type === 'notice') context.notice(event.message, event.level);
      if (event.type === 'tool_call') context.notice(`${event.call.name}`);
    },
  });
  try {
    const { answer, stopReason, stopMessage, iterations, usage } = await agent.run(task, {
      signal,
      attachments: flags.attach,
    });
    if (flags.json) printJson({ answer, stopReason, iterations, usage });
    else if (answer !== '') print(process.stdout.isTTY ? printable(answer) : answer);
    if (stopMessage) printError(stopMessage);
    return exitCodeOfStop(stopReason);
  } finally {
    await agent.close();
  }
}
