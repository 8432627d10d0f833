import { defineTool, type Tool } from '@terno/protocol';
import { z } from 'zod';
import type { Learning } from '../base/lessons.js';
import type { KnowledgeBase } from '../knowledge-base.js';

const Input = z.object({
  definition: z
    .object({ term: z.string(), meaning: z.string().describe('With the tables, columns and filters that compute it.') })
    .optional()
    .describe('What a term means. It replaces the old meaning, and withdraws every example that uses the term.'),
  note: z
    .object({ table: z.string(), column: z.string().optional(), text: z.string() })
    .optional()
    .describe("A fact about a table, or a column's new description."),
  example: z
    .object({ question: z.string(), sql: z.string() })
    .optional()
    .describe('A question and the query that the user confirmed, with no params and no personal value.'),
  withdraw: z
    .array(z.string())
    .optional()
    .describe('What else is now wrong, word for word: questions of examples, terms, notes or traps.'),
  keep: z.array(z.string()).optional().describe('Questions of examples that use the term and are still right.'),
});

function linesOf({ added, withdrawn }: Learning): string {
  const marked = (mark: string, texts: string[]): string[] =>
    texts.flatMap((text) => text.split('\n').map((line, at) => `${mark} ${at > 0 ? '  ' : ''}${line}`));
  return [...marked('-', withdrawn), ...marked('+', added)].join('\n');
}

/** Its effect is external, so a person is asked, and is shown all that would change. */
export function updateKnowledgeTool(kb: KnowledgeBase): Tool {
  const displayOf = (learning: Learning) => ({ type: 'diff', path: learning.dir, diff: linesOf(learning) }) as const;
  return defineTool({
    name: 'update_knowledge',
    description:
      "Records the user's correction or confirmed answer in the team's knowledge base, and withdraws what it contradicts. Only for what the user said.",
    input: Input,
    preview: async (lesson, { signal, user }) => {
      const learning = await kb.forUser(user).learn(lesson, { dryRun: true, signal });
      const note = user === undefined ? `This changes the Markdown in ${learning.dir}.` : 'This holds for you alone.';
      return { display: displayOf(learning), note };
    },
    async execute(lesson, { signal, user }) {
      const learning = await kb.forUser(user).learn(lesson, { signal });
      const others = learning.related.map((text) => `\n${text}`).join('');
      const advice = others && `\nThese also use the term. Correct any that is now wrong:${others}`;
      return { content: `Recorded.\n${linesOf(learning)}${advice}`, display: displayOf(learning) };
    },
  });
}
