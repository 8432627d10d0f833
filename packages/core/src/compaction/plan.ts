import { pinsIn } from '@terno/internal/model/pins';
import { estimateTokens, textTokens } from '@terno/internal/model/tokens';
import { type Message, type ToolMessage, textOf, type UserMessage } from '@terno/protocol';
import { ownWords } from '../transcript/content.js';
import { withoutReasoning } from '../transcript/state.js';
import { fitTexts } from './fit.js';

/** Shares of the room that the messages have. */
const RECENT_SHARE = 0.3;
const TASK_SHARE = 0.4;
const EARLIER_REQUESTS_SHARE = 0.1;
/** Of the whole window. */
const PINS_SHARE = 0.2;
/** Calls and results this small stay whole: a summary would be no shorter. */
const SMALL_EXCHANGE_TOKENS = 256;

export interface CompactionPlan {
  /** The user's messages that stay, ahead of the summary. */
  kept: UserMessage[];
  /** What the summary covers. Empty when shortening the last results is all there is to do. */
  summarised: Message[];
  recent: Message[];
  /** The task's message, as it stands in `kept` or `recent`. */
  task?: Message;
}

/** Divides a transcript so that what stays takes about half of `room` tokens. Calls stay beside their results. */
export function planCompaction(
  transcript: readonly Message[],
  task: Message | undefined,
  room: number,
): CompactionPlan {
  const messages = withoutReasoning(transcript);
  const recent = recentMessages(messages, room * RECENT_SHARE);
  const older = messages.slice(0, messages.length - recent.length);
  const requests = older.filter((message) => message.role === 'user');

  const stays = new Map<Message, UserMessage>();
  let left = room * EARLIER_REQUESTS_SHARE;
  // The first request often sets the goal; after it, the newest matter most.
  for (const message of [...requests.slice(0, 1), ...requests.slice(1).reverse()]) {
    if (message.pinned) stays.set(message, message);
    else if (message === task)
      stays.set(message, estimateTokens([message]) <= room * TASK_SHARE ? message : textAlone(message));
    else {
      const words = ownWords(message);
      const size = estimateTokens([words]);
      if (words.content.length === 0 || size > left) continue;
      left -= size;
      stays.set(message, words);
    }
  }
  return {
    kept: requests.flatMap((message) => stays.get(message) ?? []),
    summarised: older.every((message) => stays.has(message)) ? [] : older,
    recent,
    task: task && (stays.get(task) ?? task),
  };
}

/** One message with the pinned parts that would otherwise go. If they are too much for the window, the longest still do. */
export function lostPins(before: readonly Message[], after: readonly Message[], window: number): UserMessage[] {
  const kept = pinsIn(after);
  const lost = [...pinsIn(before)].flatMap(([key, part]) => (kept.get(key)?.text === part.text ? [] : [part]));
  let left = window * PINS_SHARE;
  const fitting = lost
    .toSorted((a, b) => a.text.length - b.text.length)
    .filter(({ text }) => {
      left -= textTokens(text);
      return left >= 0;
    });
  const content = lost.filter((part) => fitting.includes(part));
  return content.length > 0 ? [{ role: 'user', content }] : [];
}

/** A task gives up what hooks added to it only when that leaves it some words. */
function textAlone(task: UserMessage): UserMessage {
  const words = ownWords(task);
  return words.content.length > 0 ? words : task;
}

function recentMessages(messages: readonly Message[], tokens: number): Message[] {
  let start = messages.length;
  let left = tokens;
  for (let index = messages.length - 1; index > 0; index--) {
    left -= estimateTokens(messages.slice(index, index + 1));
    if (left < 0) break;
    if (messages[index]?.role !== 'tool') start = index;
  }
  const [calls, results] = messages.slice(-2);
  if (start < messages.length || !calls || results?.role !== 'tool') return messages.slice(start);
  // The model has not read the last results yet, so they stay, shortened if need be.
  if (estimateTokens([calls, results]) <= SMALL_EXCHANGE_TOKENS) return [calls, results];
  const forResults = tokens - estimateTokens([calls]);
  return forResults > 0 ? [calls, shorten(results, forResults)] : [];
}

function shorten({ content }: ToolMessage, tokens: number): ToolMessage {
  const texts = content.map((result) => {
    const hasMedia = result.content.some((part) => part.type !== 'text');
    return hasMedia ? `${textOf(result)}\n[Media left out to fit the context.]` : textOf(result);
  });
  const fitted = fitTexts(texts, tokens);
  return {
    role: 'tool',
    content: content.map((result, index) => ({ ...result, content: [{ type: 'text', text: fitted[index] ?? '' }] })),
  };
}
