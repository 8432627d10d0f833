import { existsSync } from 'node:fs';
import { nearestName } from '@terno/internal/nearest-name';
import { type RunResult, TernoError } from '@terno/protocol';
import type { CommandContext } from '../context.js';
import { print, printTable } from '../output/print.js';
import type { ChatSession } from './chat-session.js';
import { CONVERSATION_COMMANDS } from './conversation-commands.js';
import { EXPORT_COMMAND } from './export-command.js';
import { FEATURE_COMMANDS } from './feature-commands.js';
import { promptsOf, runPrompt } from './mcp-prompts.js';

export interface Invocation {
  /** The rest of the line, trimmed. */
  typed: string;
  session: ChatSession;
  /** Its signal aborts when the person stops this command. */
  context: CommandContext;
}

export interface SlashCommand {
  name: string;
  argumentHint?: string;
  description: string;
  /** Whether it may run during a turn. The others wait for the turn's end. */
  anytime?: boolean;
  /** Prints through `print.ts`. One that runs the agent gives the result. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most commands return nothing
  run(invocation: Invocation): void | Promise<RunResult | void>;
}

const KEYS = [
  ['Enter', 'send; during a turn, steer its next step'],
  ['Ctrl-J', 'new line (also Alt-Enter, or \\ then Enter)'],
  ['Esc, Ctrl-C', 'stop the turn'],
  ['Up, Down', 'earlier messages'],
  ['@', 'mention a file, which attaches it'],
  ['Ctrl-O', 'show or hide whole tool output'],
  ['Shift-Tab', 'plan mode on or off'],
  ['Ctrl-D', 'leave'],
];

export const SLASH_COMMANDS: readonly SlashCommand[] = [
  {
    name: 'help',
    description: 'list the commands and keys',
    anytime: true,
    run() {
      const usage = ({ name, argumentHint = '' }: SlashCommand): string => `/${name} ${argumentHint}`;
      printTable(SLASH_COMMANDS.map((command) => [usage(command), command.description]));
      print('');
      printTable(KEYS);
    },
  },
  ...CONVERSATION_COMMANDS,
  ...FEATURE_COMMANDS,
  EXPORT_COMMAND,
  // The chat's own loop acts on this one.
  { name: 'exit', description: 'leave the chat', run() {} },
];

export function isExit(line: string): boolean {
  return /^(\/?(exit|quit)|:q)$/i.test(line);
}

/** Undefined for a message, which may well start with a path such as /etc/hosts, or /tmp. */
function parse(line: string): { name: string; typed: string } | undefined {
  const [, name, typed = ''] = /^\/([\w-]*)(?:\s+(.*))?$/s.exec(line) ?? [];
  if (name === undefined) return undefined;
  const command = name.toLowerCase() || 'help';
  const isPath = typed !== '' && !SLASH_COMMANDS.some((known) => known.name === command) && existsSync(`/${name}`);
  return isPath ? undefined : { name: command, typed };
}

export function kindOf(line: string): 'message' | 'command' | 'anytime' {
  const name = parse(line)?.name;
  if (name === undefined) return 'message';
  return SLASH_COMMANDS.some((command) => command.name === name && command.anytime) ? 'anytime' : 'command';
}

/** Runs a command, or sends a message. */
export async function perform(
  line: string,
  session: ChatSession,
  context: CommandContext,
): Promise<RunResult | undefined> {
  const parsed = parse(line);
  if (!parsed) return session.send(line, context.signal);
  const command = SLASH_COMMANDS.find(({ name }) => name === parsed.name);
  if (command) return (await command.run({ typed: parsed.typed, session, context })) ?? undefined;
  const prompts = parsed.name.startsWith('mcp__') ? await promptsOf(session, context.signal) : [];
  const prompt = prompts.find(({ name }) => name.toLowerCase() === parsed.name);
  if (prompt) return runPrompt(prompt, { typed: parsed.typed, session, context });
  const near = nearestName(
    parsed.name,
    [...SLASH_COMMANDS, ...prompts].map(({ name }) => name),
  );
  const advice = near ? `Did you mean /${near}?` : `See ${prompts.length > 0 ? '/mcp' : '/help'}.`;
  throw new TernoError('invalid_input', `There is no command /${parsed.name}. ${advice}`);
}
