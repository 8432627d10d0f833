import {
  type AgentContext,
  type ClientCapabilities,
  methods,
  type PermissionOption,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
  type ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import { abortable } from '@terno/internal/abort';
import { isObject } from '@terno/internal/is-object';
import type { Answer, NoticeLevel, Prompter, Question } from '@terno/protocol';
import { textContent } from './tool-calls.js';

/** The editor, as one session sees it. */
export class Editor implements Prompter {
  #sessionId = '';
  /** What came before the editor knew the session's id, which it would drop. */
  #held: SessionUpdate[] | undefined = [];

  constructor(
    private readonly client: AgentContext,
    private readonly capabilities: ClientCapabilities,
  ) {}

  /** Sends what was held, and from now on each update at once. */
  connect(sessionId: string): void {
    const held = this.#held ?? [];
    this.#sessionId = sessionId;
    this.#held = undefined;
    for (const update of held) this.update(update);
  }

  /** Updates arrive in order, and before a later response. An editor that has gone loses them. */
  update(update: SessionUpdate): void {
    if (this.#held) this.#held.push(update);
    else this.client.notify(methods.client.session.update, { sessionId: this.#sessionId, update }).catch(() => {});
  }

  say(text: string): void {
    if (text !== '') this.update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
  }

  notice(message: string, level: NoticeLevel): void {
    if (this.capabilities.session?.notices) this.update({ sessionUpdate: 'notice', severity: level, title: message });
    else this.say(`\n\n> ${level === 'warning' ? 'Warning: ' : ''}${message.replaceAll('\n', '\n> ')}\n\n`);
  }

  /** The position of the option that the person chose, or -1 for none. */
  async choose(
    toolCall: ToolCallUpdate,
    offered: readonly Omit<PermissionOption, 'optionId'>[],
    signal: AbortSignal | undefined,
  ): Promise<number> {
    const options = offered.map((option, at) => ({ ...option, optionId: `${option.kind}-${at + 1}` }));
    const params: RequestPermissionRequest = { sessionId: this.#sessionId, toolCall, options };
    const asked: Promise<RequestPermissionResponse> = this.client.request(
      methods.client.session.requestPermission,
      params,
      { cancellationSignal: signal },
    );
    const { outcome } = await abortable(asked, signal);
    return outcome.outcome === 'selected' ? options.findIndex(({ optionId }) => optionId === outcome.optionId) : -1;
  }

  /** With no forms in the editor, a choice is put as a request for permission, and text can't be asked for. */
  async ask(question: Question, { signal }: { signal?: AbortSignal } = {}): Promise<Answer> {
    const { options, topic } = question;
    if (this.capabilities.elicitation?.form && !(topic && options.length > 0)) return this.#askByForm(question, signal);
    if (options.length === 0) return { selected: [] };
    const call = {
      toolCallId: crypto.randomUUID(),
      title: topic === 'plan' ? 'Go ahead with this plan?' : (question.question.split('\n')[0] ?? ''),
      kind: topic === 'plan' ? ('switch_mode' as const) : ('other' as const),
      content: [textContent(question.question)],
    };
    this.update({ sessionUpdate: 'tool_call', ...call, status: 'pending' });
    const offered = options.map(({ label, description }) => ({
      kind: 'allow_once' as const,
      name: description ? `${label}: ${description}` : label,
    }));
    try {
      const chosen =
        options[await this.choose(call, [...offered, { kind: 'reject_once', name: 'None of these' }], signal)];
      return { selected: chosen ? [chosen.label] : [] };
    } finally {
      this.update({ sessionUpdate: 'tool_call_update', toolCallId: call.toolCallId, status: 'completed' });
    }
  }

  async #askByForm({ question, options, multiple }: Question, signal: AbortSignal | undefined): Promise<Answer> {
    const labels = options.map(({ label }) => label);
    const one = { type: 'string' as const, enum: labels };
    const choice = { title: 'Choice', ...(multiple ? { type: 'array' as const, items: one } : one) };
    const text = { type: 'string' as const, title: labels.length > 0 ? 'Or, in your own words' : 'Answer' };
    const notes = options.flatMap(({ label, description }) => (description ? [`${label}: ${description}`] : []));
    const asked = this.client.request(
      methods.client.elicitation.create,
      {
        mode: 'form',
        sessionId: this.#sessionId,
        message: [question, ...notes].join('\n'),
        requestedSchema: { type: 'object', properties: labels.length > 0 ? { choice, text } : { text } },
      },
      { cancellationSignal: signal },
    );
    const reply = await abortable(asked, signal);
    const content = reply.action === 'accept' && isObject(reply.content) ? reply.content : {};
    return {
      selected: labels.filter((label) => [content.choice].flat().includes(label)),
      text: typeof content.text === 'string' ? content.text : undefined,
    };
  }
}
