import type { CommandContext } from '../context.js';
import { isTerminal } from '../output/print.js';
import { ensureModel } from '../prompts/first-run.js';

export async function chat(context: CommandContext, words: readonly string[]): Promise<number> {
  const { json, events } = context.flags;
  const first = words.join(' ').trim();
  await ensureModel(context);
  return context.interactive && isTerminal(process.stdout) && !json && !events
    ? (await import('./screen-chat.js')).screenChat(context, first)
    : (await import('./line-chat.js')).lineChat(context, first);
}
