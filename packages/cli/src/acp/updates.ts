import {
  type AgentEvent,
  type Message,
  type Task,
  type ToolCallPart,
  type ToolResultPart,
  textOf,
} from '@terno/protocol';
import { ownText, recoveryNote } from '../output/activity.js';
import type { Editor } from './editor.js';
import { fenced } from './markdown.js';
import { finishedCall, idOf, startedCall, textContent } from './tool-calls.js';

/** Turns events, and saved messages, into the editor's updates. */
export class Updates {
  /** The calls that have no result yet. */
  readonly #open = new Set<string>();
  /** Whether the current attempt has sent text, which can't be taken back. */
  #spoke = false;

  constructor(
    private readonly editor: Editor,
    private readonly workdir: string,
  ) {}

  show(event: AgentEvent): void {
    const { editor } = this;
    const { agent } = event;
    if (event.type === 'notice') editor.notice(event.message, event.level);
    if (event.type === 'tool_call') this.#begin(event.call, agent);
    if (event.type === 'tool_progress') this.progress(idOf(event.callId, agent), event.text);
    if (event.type === 'tool_result') this.#finish(event.call, event.result, agent);
    if (event.depth > 0) return;
    if (event.type === 'text_delta') editor.say(event.text);
    if (event.type === 'reasoning_delta')
      editor.update({ sessionUpdate: 'agent_thought_chunk', content: { type: 'text', text: event.text } });
    if (event.type === 'retry' && this.#spoke) editor.say('\n\n> The reply above is discarded.\n\n');
    if (event.type === 'retry' || event.type === 'compaction') editor.notice(recoveryNote(event), 'info');
    if (['text_delta', 'retry', 'turn_end', 'run_end'].includes(event.type)) this.#spoke = event.type === 'text_delta';
  }

  progress(toolCallId: string, text: string): void {
    const content = [textContent(fenced(text))];
    this.editor.update({ sessionUpdate: 'tool_call_update', toolCallId, status: 'in_progress', content });
  }

  /** So that no call spins for ever after a turn that was cut short. */
  endTurn(): void {
    for (const toolCallId of this.#open)
      this.editor.update({ sessionUpdate: 'tool_call_update', toolCallId, status: 'failed' });
    this.#open.clear();
  }

  replay(messages: readonly Message[]): void {
    let calls: ToolCallPart[] = [];
    for (const message of messages) {
      const text = ownText(message);
      if (text !== '') this.editor.update({ sessionUpdate: 'user_message_chunk', content: { type: 'text', text } });
      if (message.role === 'assistant') {
        this.editor.say(textOf(message));
        calls = message.content.filter((part) => part.type === 'tool_call');
        for (const call of calls) this.#begin(call, 'main');
      }
      if (message.role !== 'tool') continue;
      for (const [at, call] of calls.entries()) {
        const result = message.content[at];
        if (result) this.#finish(call, result, 'main');
      }
    }
    this.endTurn();
  }

  #begin(call: ToolCallPart, agent: string): void {
    const started = startedCall(call, agent, this.workdir);
    if (this.#open.has(started.toolCallId)) return;
    this.#open.add(started.toolCallId);
    this.editor.update({ sessionUpdate: 'tool_call', ...started });
  }

  #finish(call: ToolCallPart, result: ToolResultPart, agent: string): void {
    this.#begin(call, agent);
    this.#open.delete(idOf(call.id, agent));
    this.editor.update({ sessionUpdate: 'tool_call_update', ...finishedCall(result, agent, this.workdir) });
    if (result.display?.type === 'tasks') this.#plan(result.display.tasks);
  }

  #plan(tasks: readonly Task[]): void {
    const entries = tasks.map(({ subject, status }) => ({ content: subject, status, priority: 'medium' as const }));
    this.editor.update({ sessionUpdate: 'plan', entries });
  }
}
