import { type RunResult, TernoError } from '@terno/protocol';
import type { Conversation, TernoAgent } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { exitCodeOfStop } from '../exit-code.js';
import { type Outcome, Reporter } from '../output/reporter.js';
import { readPipedInput } from '../piped-input.js';
import { closeAgent, openConversation, startAgent } from '../session.js';

export async function ask(context: CommandContext, words: readonly string[]): Promise<number> {
  const reporter = new Reporter(context);
  let agent: TernoAgent | undefined;
  let conversation: Conversation | undefined;
  let outcome: Outcome;
  try {
    const late = new AbortController();
    const task = await taskOf(context, words, late);
    await (await import('../prompts/first-run.js')).ensureModel(context);
    agent = await startAgent(context, reporter);
    conversation = await openConversation(context, agent);
    const result = await run(
      { ...context, signal: AbortSignal.any([context.signal, late.signal]) },
      conversation,
      task,
    );
    late.signal.throwIfAborted();
    outcome = { result: { ...result, answer: agent.reveal(result.answer) } };
  } catch (error) {
    outcome = { error };
  }
  reporter.finish(outcome);
  // Closing waits for memory's extractor, whose tokens belong in the total.
  if (agent) await closeAgent(context, agent);
  reporter.summarize(outcome, agent, conversation?.id);
  if ('error' in outcome) throw outcome.error;
  return exitCodeOfStop(outcome.result.stopReason);
}

/** Empty only with an attachment, or for a saved conversation, which may have a run to finish. */
async function taskOf(context: CommandContext, words: readonly string[], late: AbortController): Promise<string> {
  const typed = words.join(' ').trim();
  const { flags } = context;
  const needsNone = Boolean(flags.continue || flags.attach) || flags.resume !== undefined;
  const piped = await readPipedInput(context, typed !== '' || needsNone, late);
  const task = [typed, piped].filter((text) => text.trim() !== '').join('\n\n');
  if (task === '' && !needsNone) throw noTask();
  return task;
}

function run({ signal, flags }: CommandContext, conversation: Conversation, task: string): Promise<RunResult> {
  if (task !== '' || flags.attach) return conversation.run(task, { signal, attachments: flags.attach });
  if (!conversation.state.run) throw noTask();
  return conversation.resume({ signal });
}

function noTask(): TernoError {
  return new TernoError('invalid_input', 'Give a task, as in: terno ask "explain this project"');
}
