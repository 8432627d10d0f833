import { existsSync } from 'node:fs';
import { throwIfAborted } from '@terno/internal/abort';
import { nearestName } from '@terno/internal/messages/nearest-name';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Command, CommandSource } from './command.js';
import type { Session } from './session.js';

const COMMAND_LINE = /^\/([\p{L}\p{N}_:.-]*)(?:\s+(.*))?$/su;

/** A session's commands, and which of them a line names. */
export class CommandList {
  readonly #fixed: Command[];
  readonly #hasShell: boolean;
  /** By feature. */
  readonly #found: Command[][] = [];
  /** Why some could not be found, last time. */
  #problems: string[] = [];

  constructor(
    private readonly features: readonly CommandSource[],
    own: readonly Command[],
  ) {
    this.#fixed = [...own, ...features.flatMap(({ commands = [] }) => commands)];
    this.#hasShell = named(this.#fixed, 'shell') !== undefined;
  }

  /** The fixed ones, and those that were found last. The first of each name. */
  get known(): Command[] {
    const names = new Set<string>();
    return [...this.#fixed, ...this.#found.flat()].filter(
      ({ name }) => !names.has(name.toLowerCase()) && names.add(name.toLowerCase()),
    );
  }

  /** A feature that fails, or is still looking when the signal aborts, leaves the others' commands usable. */
  async refresh(session: Session, signal: AbortSignal): Promise<void> {
    const searches = this.features.map(async (feature, at) => {
      this.#found[at] = (await feature.findCommands?.(session, signal)) ?? [];
    });
    const all = await Promise.allSettled(searches);
    throwIfAborted(signal);
    this.#problems = all.flatMap((each) => (each.status === 'rejected' ? [messageOf(each.reason)] : []));
  }

  kindOf(line: string): 'message' | 'command' | 'anytime' {
    const parsed = parse(line, this.#hasShell);
    const command = parsed && named(this.known, parsed.name);
    // With arguments it may send a message, as `/plan TASK` does.
    if (command) return command.anytime && parsed.args === '' ? 'anytime' : 'command';
    return !parsed || isPath(parsed) ? 'message' : 'command';
  }

  /** Undefined for a message. Throws `invalid_input` for a command that doesn't exist. */
  async match(
    line: string,
    session: Session,
    signal: AbortSignal,
  ): Promise<{ command: Command; args: string } | undefined> {
    const parsed = parse(line, this.#hasShell);
    if (!parsed) return undefined;
    const { name, args } = parsed;
    if (!named(this.#fixed, name)) await this.refresh(session, signal);
    const command = named(this.known, name);
    if (command) return { command, args };
    if (isPath(parsed)) return undefined;
    const near = nearestName(
      name.toLowerCase(),
      this.known.map((each) => each.name),
    );
    const advice = near ? `Did you mean /${near}?` : 'See /help.';
    throw new TernoError('invalid_input', [`There is no command /${name}.`, advice, ...this.#problems].join(' '));
  }
}

function parse(line: string, hasShell: boolean): { name: string; args: string } | undefined {
  // `![` begins an image in Markdown.
  if (hasShell && /^!(?![[!=])/.test(line)) return { name: 'shell', args: line.slice(1).trim() };
  const [, name, args = ''] = COMMAND_LINE.exec(line.trim()) ?? [];
  return name === undefined ? undefined : { name: name || 'help', args };
}

function named(commands: readonly Command[], name: string): Command | undefined {
  return commands.find((command) => command.name.toLowerCase() === name.toLowerCase());
}

/** A message may well start with a path, such as /tmp or /index.html. */
function isPath({ name, args }: { name: string; args: string }): boolean {
  return name.includes('.') || (args !== '' && existsSync(`/${name}`));
}
