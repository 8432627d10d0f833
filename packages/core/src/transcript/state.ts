import { emptyUsage } from '@terno/internal/model/usage';
import { checkUser } from '@terno/internal/users/identity';
import {
  type ApprovalRequest,
  type ConversationState,
  type Message,
  type Prefix,
  TernoError,
  type ToolCallPart,
} from '@terno/protocol';
import { copyJson } from '../schema.js';
import { notRun, outcomeUnknown, stepsInterrupted } from './results.js';

export function createState(id: string): ConversationState {
  return { version: 1, id, epoch: 0, messages: [], usage: emptyUsage(), subagents: 0 };
}

/** A subagent's state has its parent's user, whatever a stored copy says. */
export function ownedBy(state: ConversationState, user: string | undefined): ConversationState {
  if (user === undefined) delete state.user;
  else state.user = user;
  return state;
}

/** Gives a conversation that has not begun to `user`. Any other must be theirs already. With no user, it stays as it is. */
export function claim(state: ConversationState, user: string | undefined): void {
  checkUser(user);
  if (user === undefined || user === state.user) return;
  if (state.user !== undefined) throw new TernoError('forbidden', `Conversation ${state.id} belongs to another user.`);
  if (state.messages.length > 0) {
    throw new TernoError(
      'forbidden',
      `Conversation ${state.id} began with no user. If it is this user's, set \`user\` in its state.`,
    );
  }
  state.user = user;
}

/** A copy that later steps leave alone. Messages never change, so it shares them. */
export function snapshot(state: ConversationState): ConversationState {
  return { ...state, messages: state.messages.slice(), ...(state.run && { run: copyJson(state.run) }) };
}

/** The calls that still lack their results. */
export function openCalls(state: ConversationState): ToolCallPart[] {
  const last = state.messages.at(-1);
  return last?.role === 'assistant' ? last.content.filter((part) => part.type === 'tool_call') : [];
}

export function waitingApprovals(state: ConversationState): ApprovalRequest[] {
  return (state.run?.calls ?? []).flatMap((progress) => {
    if (progress?.status === 'waiting') return [progress.request];
    if (progress?.status === 'suspended')
      return progress.runs.flatMap((run) => (run ? waitingApprovals(run.state) : []));
    return progress?.status === 'delegated' ? waitingApprovals(progress.child) : [];
  });
}

/** Gives each open call its one result, saying honestly what became of those that didn't finish. */
export function closeCalls(state: ConversationState): void {
  const content = openCalls(state).map((call, index) => {
    const progress = state.run?.calls?.[index];
    if (progress?.status === 'finished') return progress.result;
    if (progress?.status === 'stepping') return stepsInterrupted(call, progress, state.run?.calls);
    return progress && progress.status !== 'waiting' ? outcomeUnknown(call) : notRun(call);
  });
  if (content.length > 0) state.messages.push({ role: 'tool', content });
  delete state.run?.calls;
}

export function beginEpoch(state: ConversationState, messages: Message[]): void {
  state.epoch += 1;
  state.messages = messages;
  delete state.context;
}

/** Makes `prefix` the conversation's. Reasoning is bound to the prefix that it was made under, so a change drops it. */
export function adoptPrefix(state: ConversationState, prefix: Prefix): void {
  const previous = state.prefix;
  state.prefix = prefix;
  if (!previous || previous === prefix || canonical(previous) === canonical(prefix)) return;
  const task = state.run && state.messages[state.run.task];
  beginEpoch(state, withoutReasoning(state.messages));
  if (state.run && task) state.run.task = state.messages.indexOf(task);
}

/** Stores such as PostgreSQL's `jsonb` reorder keys, and that changes the bytes sent; so order counts here too. */
function canonical({ provider, model, system, tools }: Prefix): string {
  return JSON.stringify([provider, model, system, tools]);
}

/**
 * Leaves only what is accepted under any prefix. Text and calls keep their provider's data, since some models refuse a
 * call that lacks its signature. Other than assistant messages keep their identity.
 */
export function withoutReasoning(messages: readonly Message[]): Message[] {
  return messages.flatMap((message): Message[] => {
    if (message.role !== 'assistant') return [message];
    const kept = message.content.filter((part) => part.type === 'text' || part.type === 'tool_call');
    // That data may point at an opaque block, which goes.
    const hadOpaque = message.content.some((part) => part.type === 'opaque');
    const content = hadOpaque ? kept.map(({ providerData: _bound, ...part }) => part) : kept;
    return content.length > 0 ? [{ ...message, content }] : [];
  });
}
