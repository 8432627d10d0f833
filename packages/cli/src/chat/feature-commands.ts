import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { splitTableOptions } from '@terno/internal/table/options';
import { printable } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { CommandContext } from '../context.js';
import { print, printTable } from '../output/print.js';
import { oneLine } from '../output/rows.js';
import { isFile } from './chat-session.js';
import { promptsOf, usageOf } from './mcp-prompts.js';
import type { Invocation, SlashCommand } from './slash-commands.js';

export const FEATURE_COMMANDS: readonly SlashCommand[] = [
  { name: 'attach', argumentHint: 'file...', description: 'queue files for the next message', run: attach },
  {
    name: 'attachments',
    argumentHint: '[clear]',
    description: 'list the queued files',
    run({ typed, session }) {
      if (typed === 'clear') session.attachments = [];
      else if (typed !== '') throw new TernoError('invalid_input', 'Use /attachments, or /attachments clear.');
      print(printable(session.attachments.join('\n')) || 'No files are queued. Use /attach FILE.');
    },
  },
  {
    name: 'memory',
    argumentHint: '[action]',
    description: 'list, show, search, forget, restore',
    async run({ typed, session, context }) {
      const { memorySlashCommand } = await import('../commands/memory.js');
      await memorySlashCommand(
        session.agent.features.memory,
        typed,
        context.signal,
        session.agent.features.conversations,
      );
    },
  },
  {
    name: 'mcp',
    description: "show the MCP servers' tools and prompts",
    async run({ session, context }) {
      const { mcp } = session.agent.features;
      if (!mcp) return print('No MCP servers are in use. List them in .mcp.json or .terno/mcp.json.');
      const prompts = await promptsOf(session, context.signal);
      (await import('../commands/mcp.js')).printServers(mcp.status());
      if (prompts.length === 0) return;
      print('\nPrompts');
      printTable(prompts.map((prompt) => ['', oneLine(usageOf(prompt), 120), oneLine(prompt.description, 80)]));
    },
  },
  {
    name: 'skills',
    description: 'list the skills',
    async run({ context }) {
      await (await import('../commands/skills.js')).showSkills(forPeople(context));
    },
  },
  {
    name: 'deep_research',
    argumentHint: '[file...]',
    description: 'study the database',
    async run({ typed, session: { llm, agent }, context }) {
      const { deepResearch } = await import('../commands/deep-research.js');
      await deepResearch(forPeople(context), { document: wordsIn(typed) }, llm === agent.llm ? undefined : llm);
    },
  },
];

/** Without the flags that were meant for the chat's own turns. */
function forPeople(context: CommandContext): CommandContext {
  return { ...context, flags: { ...context.flags, json: false, attach: undefined } };
}

function attach({ typed, session }: Invocation): void {
  if (typed === '') throw new TernoError('invalid_input', 'Name a file, as in: /attach report.pdf');
  const locate = (name: string): string =>
    resolve(session.agent.config.workdir, name.replace(/^~(?=[\\/])/, homedir()));
  const isAttachable = (path: string): boolean => isFile(splitTableOptions(path).path);
  const names = isAttachable(locate(typed)) ? [typed] : wordsIn(typed);
  const paths = names.map((name) => {
    const path = [name, name.replace(/^@/, '')].map(locate).find(isAttachable);
    if (!path)
      throw new TernoError('invalid_input', `${name} is not a file. Check the name, and quote it if it has spaces.`);
    return path;
  });
  session.attachments = [...new Set([...session.attachments, ...paths])];
  print(printable(`Queued for the next message: ${names.join(', ')}`));
}

/** Splits as a shell does, which is how a terminal writes a file that is dropped on it. */
function wordsIn(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\\ |\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\([ '"()&[\]])/g, '$1$2$3'));
}
