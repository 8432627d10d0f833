import type { Input } from '@terno/core';
import type { Answer, Question, ToolDisplay } from '@terno/protocol';
import type { Session } from './session.js';

/** Plain text, rows to align in columns, or what a tool would display, such as a diff. The front end makes it safe to print. */
export type Shown = string | { type: 'rows'; rows: string[][] } | ToolDisplay;

export interface CommandReply {
  /** For the person. The model doesn't see it. */
  show?: Shown | Shown[];
  /** Sent as the next message, once `show` has been shown. */
  send?: Input;
  /** In place of a message: goes on with the turn that was cut short. */
  resume?: boolean;
}

export interface Invocation {
  /** The rest of the line, trimmed. */
  args: string;
  session: Session;
  /** Aborts when the person stops this command. */
  signal: AbortSignal;
  /** Shows how a long command is going. Each text replaces the one before. */
  progress(text: string): void;
  /** Asks through the front end. Absent where nobody can be asked. */
  ask?(question: Question): Promise<Answer>;
}

/** What `/name arguments` does. It throws a `TernoError` for wrong use. */
export interface Command {
  name: string;
  argumentHint?: string;
  description: string;
  /** Whether it may run during a turn, when given no arguments. The others wait for the turn's end. */
  anytime?: boolean;
  /** Text alone is shown. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a command need not reply
  run(invocation: Invocation): string | CommandReply | void | Promise<string | CommandReply | void>;
}

/** What a session takes from a feature. */
export interface CommandSource {
  readonly name: string;
  /** Listed also when the feature is off, so that they can say why. */
  readonly commands?: readonly Command[];
  /** Commands that depend on files or servers. Asked anew for each use. A fixed command wins over one of its name. */
  findCommands?(session: Session, signal: AbortSignal): Promise<Command[]>;
}
