import { wordsIn } from '@terno/internal/messages/wording';
import type { Command } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { oneLine } from '../output/rows.js';

const SEARCH_MS = 3000;
const KEYS = [
  ['Enter', 'send; during a turn, steer its next step'],
  ['Ctrl-J', 'new line (also Alt-Enter, or \\ then Enter)'],
  ['Esc, Ctrl-C', 'stop the turn'],
  ['Up, Down', 'earlier messages'],
  ['@', 'mention a file, which attaches it'],
  ['!', 'run a shell command yourself'],
  ['Ctrl-O', 'show or hide whole tool output'],
  ['Shift-Tab', 'plan mode on or off'],
  ['Ctrl-D', 'leave'],
];

export function isExit(line: string): boolean {
  return /^(\/?(exit|quit)|:q)$/i.test(line);
}

/** The commands that need a terminal. The session has the others. */
export function terminalCommands(context: CommandContext): Command[] {
  /** Without the flags that were meant for the chat's own turns. */
  const forPeople = (signal: AbortSignal): CommandContext => ({
    ...context,
    signal,
    flags: { ...context.flags, json: false, attach: undefined },
  });
  return [
    {
      name: 'help',
      description: 'list the commands and keys',
      anytime: true,
      async run({ session, signal }) {
        // An MCP server that is slow to start must not hold the help back.
        await session
          .findCommands({ signal: AbortSignal.any([signal, AbortSignal.timeout(SEARCH_MS)]) })
          .catch(() => {});
        const rows = session.commands.map(({ name, argumentHint = '', description }) => [
          oneLine(`/${name} ${argumentHint}`, 40),
          oneLine(description, 80),
        ]);
        return { show: [{ type: 'rows', rows }, '', { type: 'rows', rows: KEYS }] };
      },
    },
    {
      name: 'skills',
      description: 'list the skills',
      async run({ signal }) {
        await (await import('../commands/skills.js')).showSkills(forPeople(signal));
      },
    },
    {
      name: 'deep_research',
      argumentHint: '[file...]',
      description: 'study the database',
      async run({ args, session: { llm, agent }, signal }) {
        const { deepResearch } = await import('../commands/deep-research.js');
        await deepResearch(forPeople(signal), { document: wordsIn(args) }, llm === agent.llm ? undefined : llm);
      },
    },
    // The chat's own loop acts on this one.
    { name: 'exit', description: 'leave the chat', run() {} },
  ];
}
