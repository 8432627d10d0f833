import type { Conversation, ConversationOptions, Input } from '@terno/core';
import { addressOf } from '@terno/internal/users/identity';
import type { PermissionMode } from '@terno/permissions';
import {
  type AgentEvent,
  type Approval,
  type Attachment,
  type ConversationState,
  type Prompter,
  type RunResult,
  TernoError,
} from '@terno/protocol';
import type { Model } from '../model.js';
import type { TernoAgent } from '../terno-agent.js';
import type { Command, CommandReply, CommandSource, Shown } from './command.js';
import { CommandList } from './command-list.js';
import { mentionedFiles } from './mentions.js';

export interface SessionOptions<Context = unknown> extends Omit<ConversationOptions<Context>, 'llm'> {
  /** The front end's own. They win over built-in ones of the same name. */
  commands?: readonly Command[];
  /** Whether `!command` runs, with no gate. Only for lines that this machine's own user types. Default: false. */
  shell?: boolean;
  /** How commands ask. Default: the agent's. */
  prompter?: Prompter;
  /** Called when another conversation takes this one's place, to be shown from its start. */
  onSwitch?(): void;
}

export interface TurnOptions {
  signal?: AbortSignal;
  /** Gets this turn's events alone, where the agent's `onEvent` gets those of all its sessions. */
  onEvent?(event: AgentEvent): void;
  /** Beside those that are queued. */
  attachments?: readonly Attachment[];
}

export interface SubmitOptions extends TurnOptions {
  /** Gets what a command shows, before the message that it may send. */
  onShow?(shown: Shown): void;
  /** Gets the latest output of a command that is still running. */
  onProgress?(text: string): void;
}

export interface Outcome {
  /** What a command has for the person. */
  shown: Shown[];
  /** Absent if the agent didn't run. */
  result?: RunResult;
}

/** What a chat can do, however it is shown. Get one from `agent.session()`. */
export class Session<Context = unknown> {
  /** Files for the next turn. */
  attachments: string[] = [];
  readonly #options: SessionOptions<Context>;
  readonly #commands: CommandList;
  #llm: Model;
  #conversation: Conversation<Context>;
  #notes: string[] = [];
  #origins: string[] = [];

  /** @internal */
  constructor(
    readonly agent: TernoAgent<Context>,
    features: readonly CommandSource[],
    options: SessionOptions<Context>,
  ) {
    // The conversations that follow the first are its user's too.
    this.#options = { ...options, user: options.user === undefined ? options.state?.user : options.user };
    this.#commands = new CommandList(
      features.filter(({ name }) => name !== 'shell' || options.shell),
      options.commands ?? [],
    );
    this.#llm = agent.llm;
    this.#conversation = this.#open(options.state);
  }

  /** A command may replace it, so read it anew each time. */
  get conversation(): Conversation<Context> {
    return this.#conversation;
  }

  get llm(): Model {
    return this.#llm;
  }

  /** The ids of the conversations that `fork` left, the latest first. */
  get origins(): readonly string[] {
    return this.#origins;
  }

  /** It is the agent's, and so shared by its sessions. */
  get mode(): PermissionMode {
    return this.agent.features.permissions?.mode ?? 'ask';
  }

  set mode(mode: PermissionMode) {
    const { permissions, plan } = this.agent.features;
    if (this.#conversation.user !== undefined)
      throw new TernoError('forbidden', "The mode holds for all of this agent's users, so one user can't change it.");
    if (plan && this.mode !== 'plan') plan.endsIn = this.mode;
    if (permissions) permissions.mode = mode;
  }

  /** Enters plan mode, or goes back to the mode before it. */
  togglePlan(): void {
    this.mode = this.mode === 'plan' ? (this.agent.features.plan?.endsIn ?? 'ask') : 'plan';
  }

  /** The fixed commands, and those found so far. */
  get commands(): Command[] {
    return this.#commands.known;
  }

  /** All commands, after looking for those that files and servers bring. This starts the MCP servers. */
  async findCommands({ signal = new AbortController().signal }: TurnOptions = {}): Promise<Command[]> {
    await this.#commands.refresh(this, signal);
    return this.commands;
  }

  /** During a turn, a message can steer it, an `anytime` command can be submitted, and any other command must wait. */
  kindOf(line: string): 'message' | 'command' | 'anytime' {
    return this.#commands.kindOf(line);
  }

  /** Takes a line from the machine's own user: a command, or a message whose `@file` mentions are attached. Others' text goes to `send`. */
  async submit(line: string, options: SubmitOptions = {}): Promise<Outcome> {
    const { signal = new AbortController().signal } = options;
    const matched = await this.#commands.match(line, this, signal);
    if (!matched) {
      const attachments = [...(options.attachments ?? []), ...(await mentionedFiles(line, this.agent.config.workdir))];
      return { shown: [], result: await this.send(line, { ...options, attachments }) };
    }
    const { prompter } = this.#options;
    const given = await matched.command.run({
      args: matched.args,
      session: this,
      signal,
      progress: (text) => options.onProgress?.(text),
      ask:
        prompter &&
        ((question) =>
          prompter.ask(
            {
              ...question,
              ...addressOf({ conversationId: this.#conversation.id, depth: 0, user: this.#conversation.user }),
            },
            { signal },
          )),
    });
    const { show = [], send, resume }: CommandReply = typeof given === 'string' ? { show: given } : given || {};
    const shown = [show].flat();
    for (const each of shown) options.onShow?.(each);
    if (send !== undefined) return { shown, result: await this.send(send, options) };
    return { shown, result: resume ? await this.resume(options) : undefined };
  }

  /** One turn, with the input as it is. The queued attachments stay if it never got into the conversation. */
  async send(input: Input, { signal, onEvent, attachments: given = [] }: TurnOptions = {}): Promise<RunResult> {
    const conversation = this.#conversation;
    const options = { signal, attachments: [...new Set([...this.attachments, ...given])] };
    for (const note of this.#notes.splice(0)) conversation.steer([{ type: 'text', text: note, source: 'chat' }]);
    const last = conversation.messages.at(-1);
    try {
      return await (onEvent
        ? resultOf(conversation.stream(input, options), onEvent)
        : conversation.run(input, options));
    } finally {
      if (conversation.messages.at(-1) !== last) this.attachments = [];
    }
  }

  /** Goes on with a turn that waits for approvals, or that a crash cut short. */
  resume({
    signal,
    onEvent,
    approvals,
  }: Omit<TurnOptions, 'attachments'> & { approvals?: Record<string, Approval> } = {}): Promise<RunResult> {
    const options = { signal, approvals };
    return onEvent ? resultOf(this.#conversation.resumeStream(options), onEvent) : this.#conversation.resume(options);
  }

  /** The model reads this before the next message. */
  tellModel(note: string): void {
    this.#notes.push(note);
  }

  /** Goes on with a conversation in this state, or with a new one. `origins` are those that it was copied from. */
  switchTo(state?: ConversationState, origins: readonly string[] = []): void {
    this.#conversation = this.#open(state);
    this.#notes = [];
    this.#origins = [...origins];
    this.#options.onSwitch?.();
  }

  /** Goes on in a saved copy. To the person it is the same conversation, so nothing is shown again. */
  async fork(): Promise<void> {
    const { id, messages } = this.#conversation;
    if (messages.length === 0)
      throw new TernoError('invalid_input', 'There is nothing to fork yet. Send a message first.');
    this.#conversation = this.#open((await this.agent.reopen({ id, fork: true })).state);
    this.#origins.unshift(id);
  }

  /** Goes on with another model of the configured provider. Throws `model_not_found` if it has no such model. */
  async useModel(name: string, options: { signal?: AbortSignal } = {}): Promise<void> {
    const { models } = this.agent.features;
    if (!models)
      throw new TernoError('configuration', 'This agent has its own client (`llm`), so it has no other model.');
    const llm = await models.open(name, options);
    await this.close();
    this.#llm = llm;
    this.#conversation = this.#open(this.#conversation.state);
  }

  /** Closes the model that `useModel` opened. The agent stays open. */
  async close(): Promise<void> {
    if (this.#llm !== this.agent.llm) await this.#llm.close?.();
  }

  #open(state: ConversationState | undefined): Conversation<Context> {
    const { commands: _, prompter: _prompter, onSwitch: _switch, shell: _shell, ...own } = this.#options;
    return this.agent.conversation({ ...own, state, llm: this.#llm === this.agent.llm ? undefined : this.#llm });
  }
}

async function resultOf(
  events: AsyncIterable<AgentEvent<undefined>>,
  onEvent: (event: AgentEvent) => void,
): Promise<RunResult> {
  let result: RunResult | undefined;
  for await (const event of events) {
    onEvent(event);
    if (event.type === 'run_end' && event.depth === 0) result = event.result;
  }
  if (!result) throw new TernoError('aborted', 'The turn ended with no result.');
  return result;
}
