import { AsyncLocalStorage } from 'node:async_hooks';
import { type Answer, type Prompter, type Question, TernoError } from '@terno/protocol';

/** One execution of a tool: the answers that it has yet to be given, and the first question that has none. */
export interface Interview {
  mayAsk: boolean;
  answers: Answer[];
  question?: Question;
}

export const interviews = new AsyncLocalStorage<Interview>();

/**
 * Asks whoever follows the run. The tool is stopped, the run waits on no worker, and the tool then runs again from
 * its start with the answer. So only a tool that is idempotent, or has no external effect, may ask.
 */
export function durablePrompter(): Prompter {
  return {
    async ask(question) {
      const interview = interviews.getStore();
      if (!interview)
        throw new TernoError(
          'configuration',
          'durablePrompter() works only in a tool of a durable run. Use another prompter here.',
        );
      if (!interview.mayAsk) {
        throw new TernoError(
          'configuration',
          "A tool that asks runs again after each answer. Mark it `idempotent`, or give it the effect 'none' or 'internal'.",
        );
      }
      const answer = interview.answers.shift();
      if (answer) return answer;
      interview.question ??= question;
      throw new TernoError('aborted', 'The tool is stopped until its question has an answer.');
    },
  };
}
