import type { ContentBlock, McpServer, SessionModeState, StopReason } from '@agentclientprotocol/sdk';
import { shortId } from '@terno/internal/messages/wording';
import { type AgentEvent, type Approval, type ApprovalRequest, TernoError } from '@terno/protocol';
import { approvalChoices, type Session, setUpModel, type TernoAgent } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { eventRevealer, revealingPrompter, revealMessage } from '../output/reveal.js';
import type { Editor } from './editor.js';
import { messageOfBlocks, serversOf } from './input.js';
import { markdownOf } from './markdown.js';
import { idOf, previewedCall } from './tool-calls.js';
import { Updates } from './updates.js';

type Mode = Session['mode'];

const MODES: Record<Mode, { name: string; description: string }> = {
  ask: { name: 'Ask', description: 'Asks before it changes anything' },
  auto: { name: 'Auto', description: 'Edits the project and runs confined commands unasked' },
  plan: { name: 'Plan', description: 'Only reads, and presents a plan to approve' },
  allow: { name: 'Allow all', description: 'Approves all that no deny rule covers' },
};
const KINDS = { once: 'allow_once', always: 'allow_always', deny: 'reject_once' } as const;
const STOPS: Record<string, StopReason> = {
  aborted: 'cancelled',
  refused: 'refusal',
  length: 'max_tokens',
  limit: 'max_turn_requests',
};

export interface Opening {
  cwd: string;
  mcpServers?: readonly McpServer[];
  /** Of a saved conversation to go on with. */
  sessionId?: string;
}

/** One thread of an editor. It has an agent of its own, since each has its own folder, MCP servers and mode. */
export class EditorSession {
  readonly id: string;
  readonly #updates: Updates;
  readonly #life = new AbortController();
  #turn: { stop: AbortController; ended: Promise<unknown> } | undefined;
  #knownMode: Mode;
  #knownCommands = '';

  private constructor(
    private readonly session: Session,
    private readonly editor: Editor,
    id: string | undefined,
  ) {
    this.id = id ?? session.conversation.id;
    this.#updates = new Updates(editor, session.agent.config.workdir);
    this.#knownMode = session.mode;
  }

  static async open(
    context: CommandContext,
    editor: Editor,
    { mcpServers = [], sessionId }: Opening,
  ): Promise<EditorSession> {
    context.notice = (message, level = 'info') => editor.notice(message, level);
    await setUpModel(await context.config());
    let opened: EditorSession;
    const reveal = (text: string): string => agent.reveal(text);
    const toShow = eventRevealer(reveal);
    const agent: TernoAgent = await context.createAgent({
      mcp: { servers: serversOf(mcpServers) },
      prompter: revealingPrompter(editor, reveal),
      onProgress: undefined,
      onEvent(event) {
        for (const shown of toShow(event)) opened.#show(shown);
      },
      approve: (request, { signal }) => opened.#approve(request, signal),
    });
    try {
      const state = sessionId === undefined ? undefined : (await agent.reopen({ id: sessionId })).state;
      opened = new EditorSession(await agent.session({ state }), editor, sessionId);
      return opened;
    } catch (error) {
      await agent.close();
      throw error;
    }
  }

  /** Gives the modes for the response, and sends the commands once that has gone. */
  introduce(): SessionModeState {
    setImmediate(() => {
      this.editor.connect(this.id);
      this.#sendCommands();
      this.#findCommands();
    });
    return {
      currentModeId: this.session.mode,
      availableModes: Object.entries(MODES).map(([id, mode]) => ({ id, ...mode })),
    };
  }

  replay(): void {
    const { agent, conversation } = this.session;
    this.editor.connect(this.id);
    this.#updates.replay(conversation.messages.map((message) => revealMessage(message, (text) => agent.reveal(text))));
    if (conversation.state.run) this.editor.notice('This turn was cut short. /continue finishes it.', 'info');
  }

  setMode(id: string): void {
    if (!Object.hasOwn(MODES, id))
      throw new TernoError('invalid_input', `There is no mode "${id}". Choose from: ${Object.keys(MODES).join(', ')}.`);
    this.session.mode = id as Mode;
    this.#knownMode = id as Mode;
  }

  async prompt(blocks: readonly ContentBlock[], request: AbortSignal): Promise<StopReason> {
    // An editor may send the next message right after its cancel.
    if (this.#turn?.stop.signal.aborted) await this.#turn.ended;
    if (this.#turn)
      throw new TernoError('invalid_input', 'A turn is under way in this session. Cancel it, or wait for it.');
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, request, this.#life.signal]);
    const stopReason = this.#take(blocks, signal)
      .catch((error: unknown): StopReason => {
        if (signal.aborted) return 'cancelled';
        throw error;
      })
      .finally(() => {
        this.#turn = undefined;
        this.#updates.endTurn();
        this.#sendMode();
        this.#findCommands();
      });
    this.#turn = { stop, ended: stopReason.catch(() => {}) };
    return stopReason;
  }

  /** Resolves once the turn has ended. */
  async cancel(): Promise<void> {
    this.#turn?.stop.abort();
    await this.#turn?.ended;
  }

  async close(): Promise<void> {
    this.#life.abort();
    await this.#turn?.ended;
    await this.session.agent.close();
    await this.session.close();
  }

  async #take(blocks: readonly ContentBlock[], signal: AbortSignal): Promise<StopReason> {
    const { session, editor } = this;
    const { line, attachments } = messageOfBlocks(blocks);
    if (line === '' && attachments.length === 0) throw new TernoError('invalid_input', 'The message is empty.');
    const before = session.conversation.id;
    const { result } = await session.submit(line, {
      signal,
      attachments,
      onShow: (shown) => editor.say(`${markdownOf(shown)}\n\n`),
    });
    const { id } = session.conversation;
    if (id !== before)
      editor.notice(
        `This goes on as the conversation ${shortId(id)}. To come back to it later, pick it from the history.`,
        'info',
      );
    if (signal.aborted) return 'cancelled';
    if (result?.stopMessage) editor.notice(result.stopMessage, 'warning');
    return STOPS[result?.stopReason ?? ''] ?? 'end_turn';
  }

  #show(event: AgentEvent): void {
    this.#updates.show(event);
    this.#sendMode();
    if (event.type !== 'turn_end' || event.depth > 0) return;
    const { costUsd } = this.session.conversation;
    const cost = costUsd === undefined ? undefined : { amount: costUsd, currency: 'USD' };
    this.editor.update({ sessionUpdate: 'usage_update', used: event.context.tokens, size: event.context.window, cost });
  }

  async #approve(request: ApprovalRequest, signal: AbortSignal): Promise<Approval> {
    const { agent } = this.session;
    const choices = approvalChoices(agent, request);
    const options = choices.map(({ kind, label }) => ({ kind: KINDS[kind], name: label }));
    const choice = choices[await this.editor.choose(previewedCall(request, agent.config.workdir), options, signal)];
    if (!choice || choice.kind === 'deny') return { decision: 'deny' };
    await choice.apply?.();
    const toolCallId = idOf(request.call.id, request.agent);
    this.editor.update({ sessionUpdate: 'tool_call_update', toolCallId, status: 'in_progress' });
    return { decision: 'allow' };
  }

  /** A command, a plan's approval or a choice in a prompt may have changed it. */
  #sendMode(): void {
    const { mode } = this.session;
    if (mode !== this.#knownMode) this.editor.update({ sessionUpdate: 'current_mode_update', currentModeId: mode });
    this.#knownMode = mode;
  }

  #findCommands(): void {
    this.session.findCommands({ signal: this.#life.signal }).then(
      () => this.#sendCommands(),
      () => {},
    );
  }

  #sendCommands(): void {
    const availableCommands = this.session.commands.map(({ name, description, argumentHint: hint }) => ({
      name,
      description,
      input: hint ? { hint } : undefined,
    }));
    const json = JSON.stringify(availableCommands);
    if (json !== this.#knownCommands)
      this.editor.update({ sessionUpdate: 'available_commands_update', availableCommands });
    this.#knownCommands = json;
  }
}
