import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isInside, realTarget } from '@terno/internal/real-path';
import { isSecretFile } from '@terno/internal/secret-files';
import type { ContentPart, RunResult } from '@terno/protocol';
import { type Conversation, createModel, type Model, type ModelOptions, type TernoAgent } from '@terno/sdk';
import type { UndoResult } from '@terno/tools';
import type { CommandContext } from '../context.js';
import { closeAgent, openConversation, startAgent, type Watcher } from '../session.js';

const MENTION = /(?<=^|\s)@(?:"([^"\n]+)"|(\S+))/g;

/** What a chat holds between turns, however it is shown. */
export class ChatSession {
  /** Files for the next turn. */
  attachments: string[];
  llm: Model;
  /** Called when another conversation takes this one's place. */
  onSwitch?: () => void;
  #conversation: Conversation;
  /** What the model should hear before the next message. */
  #notes: string[] = [];
  /** The conversations that `fork` left, the latest first. */
  #origins: string[] = [];

  private constructor(
    readonly agent: TernoAgent,
    conversation: Conversation,
    private readonly context: CommandContext,
    private readonly onProgress: ModelOptions['onProgress'],
  ) {
    this.#conversation = conversation;
    this.llm = agent.llm;
    this.attachments = [...(context.flags.attach ?? [])];
  }

  static async open(context: CommandContext, watcher: Watcher): Promise<ChatSession> {
    const agent = await startAgent(context, watcher);
    try {
      return new ChatSession(agent, await openConversation(context, agent), context, watcher.onProgress);
    } catch (error) {
      await agent.close();
      throw error;
    }
  }

  get conversation(): Conversation {
    return this.#conversation;
  }

  /** One turn. Its attachments stay queued if the message never got into the conversation. */
  async send(input: string | ContentPart[], signal: AbortSignal): Promise<RunResult> {
    const { conversation } = this;
    // Only what the person typed may mention files.
    const mentioned = typeof input === 'string' ? await this.#mentionedFiles(input) : [];
    const attachments = [...new Set([...this.attachments, ...mentioned])];
    for (const note of this.#notes.splice(0)) conversation.steer([{ type: 'text', text: note, source: 'chat' }]);
    const last = conversation.messages.at(-1);
    try {
      return await conversation.run(input, { signal, attachments });
    } finally {
      if (conversation.messages.at(-1) !== last) this.attachments = [];
      else if (this.attachments.length > 0)
        this.context.notice('The attachments are still queued. To drop them: /attachments clear');
    }
  }

  tellModel(note: string): void {
    this.#notes.push(note);
  }

  /** Goes on with a saved conversation, or with a new one. */
  switchTo(saved?: Conversation): void {
    this.#conversation = this.agent.conversation({ state: saved?.state, llm: this.llm });
    this.#notes = [];
    this.#origins = [];
    this.onSwitch?.();
  }

  /** Goes on in a saved copy. To the person it is the same conversation, so nothing is shown again. */
  async fork(): Promise<void> {
    const { state } = await this.agent.reopen({ id: this.#conversation.id, fork: true });
    this.#origins.unshift(this.#conversation.id);
    this.#conversation = this.agent.conversation({ state, llm: this.llm });
  }

  /** Takes back the last turn's file edits, even if that turn came before a `fork`. */
  async undo(skipConflicts: boolean): Promise<UndoResult> {
    let result = await this.agent.undo(this.#conversation.id, { skipConflicts });
    for (const id of this.#origins) {
      if (result.restored.length + result.removed.length + result.skipped.length > 0) break;
      result = await this.agent.undo(id, { skipConflicts });
    }
    return result;
  }

  async useModel(model: string): Promise<void> {
    const llm = await createModel(this.agent.config, { model, onProgress: this.onProgress });
    await this.#closeModel();
    this.llm = llm;
    this.#conversation = this.agent.conversation({ state: this.#conversation.state, llm });
  }

  async close(): Promise<void> {
    await closeAgent(this.context, this.agent);
    await this.#closeModel();
  }

  async #closeModel(): Promise<void> {
    if (this.llm !== this.agent.llm) await this.llm.close?.();
  }

  /** Pasted text may mention anything, so secret files and those outside the project are left to the tools, which ask. */
  async #mentionedFiles(text: string): Promise<string[]> {
    const { workdir } = this.agent.config;
    const files: string[] = [];
    for (const [, quoted, bare = ''] of text.matchAll(MENTION)) {
      const names = quoted ? [quoted] : [bare, bare.replace(/[.,:;!?)]+$/, '')];
      const path = names.map((name) => resolve(workdir, name)).find(isFile);
      if (!path) continue;
      const real = await realTarget(path);
      if (isInside(await realTarget(workdir), real) && !isSecretFile(real.replaceAll('\\', '/'))) files.push(path);
    }
    return files;
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
