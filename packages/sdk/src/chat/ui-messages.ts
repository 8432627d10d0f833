import { isJson } from '@terno/internal/text';
import {
  type ApprovalRequest,
  type ConversationState,
  type Message,
  type ToolCallPart,
  type ToolResultPart,
  textOf,
} from '@terno/protocol';

/** The AI SDK's shapes, as far as they are used here. */
export type Chunk = { type: string } & Record<string, unknown>;

export type ToolState =
  | { state: 'input-available' }
  | { state: 'approval-requested'; approval: { id: string } }
  | { state: 'output-available'; output: unknown }
  | { state: 'output-error'; errorText: string };

export type ToolPart = { type: 'dynamic-tool'; toolCallId: string; toolName: string; input: unknown } & ToolState;
export type Part = { type: 'step-start' } | { type: 'text' | 'reasoning'; text: string } | ToolPart;

export interface UiMessage {
  id: string;
  role: 'user' | 'assistant';
  parts: Part[];
}

/** useChat sends decisions only once every other call of the step has an output, and a preliminary one won't do. */
export const WAITING = { state: 'output-available', output: 'Waiting for approval.' } as const;

/** What the person typed, without what hooks and compaction added. */
export function ownText(message: Message): string {
  if (message.role !== 'user') return '';
  return message.content.flatMap((part) => (part.type === 'text' && !part.source ? [part.text] : [])).join('\n');
}

export function hasFile(message: Message): boolean {
  return message.content.some((part) => part.type === 'text' && part.source === 'attachments');
}

export function toolPart({ id, name, input }: ToolCallPart, state: ToolState): ToolPart {
  return { type: 'dynamic-tool', toolCallId: id, toolName: name, input, ...state };
}

export function outcomeOf(result: ToolResultPart): ToolState {
  const text = textOf(result);
  if (result.isError) return { state: 'output-error', errorText: text };
  return { state: 'output-available', output: /^[[{]/.test(text) && isJson(text) ? JSON.parse(text) : text };
}

/** A subagent's call is shown only when it waits. Its own id may be one that the main agent has used. */
export function requestPart({ id, agent, call }: ApprovalRequest): ToolPart {
  return toolPart(agent === 'main' ? call : { ...call, id }, { state: 'approval-requested', approval: { id } });
}

/** The calls of the last reply that have been looked at, followed by the subagents' calls that wait. */
export function openParts({ messages, run }: ConversationState, approvals: readonly ApprovalRequest[]): ToolPart[] {
  const calls = (messages.at(-1)?.content ?? []).filter((part) => part.type === 'tool_call');
  const own = calls.flatMap((call, index): ToolPart[] => {
    const progress = run?.calls?.[index];
    if (!progress) return [];
    if (progress.status === 'waiting') return [requestPart(progress.request)];
    if (progress.status === 'finished') return [toolPart(call, outcomeOf(progress.result))];
    const cutShort: ToolState = { state: 'output-error', errorText: 'Interrupted, outcome unknown.' };
    return [toolPart(call, progress.status === 'started' ? cutShort : WAITING)];
  });
  return [...own, ...approvals.filter(({ agent }) => agent !== 'main').map(requestPart)];
}

/** A transcript as useChat holds it: all that the agent does after a message is one message. */
export function uiMessagesOf(state: ConversationState, approvals: readonly ApprovalRequest[]): UiMessage[] {
  const shown: UiMessage[] = [];
  const add = (role: UiMessage['role'], parts: Part[]): void => {
    const last = shown.at(-1);
    if (role === 'assistant' && last?.role === role) last.parts.push(...parts);
    else shown.push({ id: crypto.randomUUID(), role, parts });
  };
  for (const [index, message] of state.messages.entries()) {
    if (ownText(message) || hasFile(message)) add('user', [{ type: 'text', text: ownText(message) }]);
    if (message.role !== 'assistant') continue;
    const next = state.messages[index + 1];
    const parts = message.content.flatMap((part): Part[] => {
      if (part.type === 'text' || part.type === 'reasoning')
        return part.text ? [{ type: part.type, text: part.text }] : [];
      if (part.type !== 'tool_call' || next?.role !== 'tool') return [];
      return next.content.flatMap((result) => (result.callId === part.id ? toolPart(part, outcomeOf(result)) : []));
    });
    add('assistant', [{ type: 'step-start' }, ...parts, ...(next ? [] : openParts(state, approvals))]);
  }
  return shown;
}

export function inputChunk({ toolCallId, toolName, input }: ToolPart): Chunk {
  return { type: 'tool-input-available', toolCallId, toolName, input, dynamic: true };
}

/** Moves a call that the client has to this part's state. */
export function stateChunks(part: ToolPart): Chunk[] {
  const { toolCallId } = part;
  switch (part.state) {
    case 'input-available':
      return [];
    case 'approval-requested':
      return [{ type: 'tool-approval-request', toolCallId, approvalId: part.approval.id }];
    case 'output-error':
      return [{ type: 'tool-output-error', toolCallId, errorText: part.errorText, dynamic: true }];
    default:
      return [{ type: 'tool-output-available', toolCallId, output: part.output, dynamic: true }];
  }
}

/** Draws these parts for a client that has none of them. */
export function chunksOf(parts: readonly Part[]): Chunk[] {
  return parts.flatMap((part, index): Chunk[] => {
    if (part.type === 'step-start') return [{ type: 'start-step' }];
    if (part.type === 'dynamic-tool') return [inputChunk(part), ...stateChunks(part)];
    const id = `earlier-${index}`;
    const { type, text } = part;
    return [
      { type: `${type}-start`, id },
      { type: `${type}-delta`, id, delta: text },
      { type: `${type}-end`, id },
    ];
  });
}
