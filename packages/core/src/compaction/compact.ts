import { estimateTokens } from '@terno/internal/model/tokens';
import type { EventBody } from '@terno/protocol';
import type { Session } from '../session/session.js';
import { reminder } from '../transcript/content.js';
import { beginEpoch } from '../transcript/state.js';
import { lostPins, planCompaction } from './plan.js';
import { summarise } from './summary.js';
import { contextTokens } from './tokens.js';

type Reason = Extract<EventBody, { type: 'compaction' }>['reason'];

/** The rest of the window is for the reply, and for the error of our estimate. */
const THRESHOLD = 0.8;

export function needsCompaction({ state, contextWindow }: Session): boolean {
  return contextTokens(state) > contextWindow * THRESHOLD;
}

/** Replaces older messages by a summary. Returns false, and changes nothing, if all of them must stay. */
export async function compact(session: Session, reason: Reason, instructions?: string): Promise<boolean> {
  const { state, scope } = session;
  const tokensBefore = contextTokens(state);
  const size = estimateTokens(state.messages);
  const prefixTokens = contextTokens({ ...state, context: undefined, messages: [] });
  // Our estimate and the stated window may both be wrong, so the room is never more than what proved too much.
  const room = Math.min(size, Math.max(0, session.contextWindow - prefixTokens));

  const plan = planCompaction(state.messages, state.run && state.messages[state.run.task], room);
  const pins = lostPins(state.messages, [...plan.kept, ...plan.recent], session.contextWindow);
  const staying = estimateTokens([...plan.kept, ...pins, ...plan.recent]);
  // When the task and the pins alone fill the window, a summary before every request would gain nothing.
  if (staying >= size * (reason === 'threshold' ? 0.9 : 1)) return false;

  const summary = plan.summarised.length > 0 ? [await summarise(session, plan.summarised, room, instructions)] : [];
  const bridge = summary.map((text) =>
    reminder(`The earlier work was replaced by this summary. Go on from it.\n\n${text}`, 'compaction'),
  );
  beginEpoch(state, [...plan.kept, ...pins, ...bridge, ...plan.recent]);
  if (state.run && plan.task) state.run.task = state.messages.indexOf(plan.task);
  await session.save();
  scope.emit({ type: 'compaction', reason, tokensBefore, tokensAfter: contextTokens(state) });
  return true;
}
