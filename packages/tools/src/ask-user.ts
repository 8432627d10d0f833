import { abortable, throwIfAborted } from '@terno/internal/abort';
import { addressOf } from '@terno/internal/users/identity';
import { defineTool, type Prompter, type Tool } from '@terno/protocol';
import pLimit, { type LimitFunction } from 'p-limit';
import { z } from 'zod';

const question = z.object({
  question: z.string().min(1),
  options: z
    .array(z.object({ label: z.string().min(1), description: z.string().optional() }))
    .min(2)
    .max(4),
  multiple: z.boolean().optional().describe('Whether several options may be chosen'),
});

export function askUserTool(prompter: Prompter): Tool {
  // A conversation's subagents run at once, but there is one person to ask.
  const queues = new Map<string, { queue: LimitFunction; waiting: number }>();
  return defineTool({
    name: 'ask_user',
    description: 'Ask the user 1 to 4 questions, each with 2 to 4 options. An "Other" option is added for you.',
    input: z.object({ questions: z.array(question).min(1).max(4) }),
    effect: 'internal',
    execute({ questions }, context) {
      const { signal } = context;
      const address = addressOf(context);
      const turns = queues.get(address.conversationId) ?? { queue: pLimit(1), waiting: 0 };
      queues.set(address.conversationId, turns);
      turns.waiting++;
      const asking = turns.queue(async () => {
        const replies: string[] = [];
        for (const asked of questions) {
          throwIfAborted(signal);
          const { selected, text } = await abortable(prompter.ask({ ...asked, ...address }, { signal }), signal);
          const answer = [...selected, ...(text ? [text] : [])].join('; ');
          replies.push(`Q: ${asked.question}\nA: ${answer || '(no answer)'}`);
        }
        return replies.join('\n\n');
      });
      return asking.finally(() => --turns.waiting === 0 && queues.delete(address.conversationId));
    },
  });
}
