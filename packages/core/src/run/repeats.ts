import type { RunProgress, ToolResultPart } from '@terno/protocol';
import type { Session } from '../session/session.js';
import { reminder } from '../transcript/content.js';
import { type CallOutcome, fingerprint } from './failures.js';
import type { Stop } from './stop.js';

/** The longest circle that is noticed, in steps. */
const REMEMBERED_STEPS = 16;
const REPEATS_BEFORE_REMINDER = 3;
/** However slow a step is, a circle of them has to end too. */
const SLOW_STEPS_PER_REPEAT = 6;
/** A duration or a time of day. Test runners and builds print a new one each time. */
const TIMING = /(?<![\d.])(\d+(\.\d+)? ?(ms|s|secs?|seconds)\b|\d\d:\d\d:\d\d(\.\d+)?)/g;
/** Numbers that name one run of a command and say nothing of its outcome: its process, seed and addresses. */
const RUN_NUMBER = /(\(node:|\b(pid|seed)[ :=]{1,3})\d+| at 0x[\da-f]{6,16}\b/gi;

/**
 * Tells a run that its steps bring nothing new, and then stops it. A step repeats when its calls and their results are
 * those of a recent one, timings and run numbers aside. The longer a step takes, the less it counts, so a run that waits
 * between polls can go on.
 */
export function countRepeats(
  { agent, state }: Session,
  run: RunProgress,
  outcomes: readonly CallOutcome[],
  seconds: number,
): Stop | undefined {
  const { maxRepeatedSteps } = agent.limits;
  // A durable run keeps the limits that it began with, which may lack this one.
  if (maxRepeatedSteps === undefined) return undefined;
  const step = fingerprint(outcomes.map(({ call, result }) => [call.name, call.input, substanceOf(result)]));
  const { recent = [], count: before = 0 } = run.repeats ?? {};
  const count = recent.includes(step) ? before + 1 / Math.min(1 + Math.round(seconds), SLOW_STEPS_PER_REPEAT) : 0;
  run.repeats = { recent: [...recent.filter((each) => each !== step), step].slice(-REMEMBERED_STEPS), count };

  const names = [...new Set(outcomes.map(({ call }) => call.name))].join(', ');
  if (count >= maxRepeatedSteps) {
    return {
      stopReason: 'stuck',
      stopMessage: `The run went in circles: its calls (${names}) kept giving the same results. If that was meant, raise maxRepeatedSteps.`,
    };
  }
  const reminderAt = Math.min(REPEATS_BEFORE_REMINDER, maxRepeatedSteps - 1);
  if (before < reminderAt && count >= reminderAt) {
    state.messages.push(
      reminder(
        `You are repeating the same calls (${names}) and getting the same results. If that goes on, the run will be stopped. Try something else, or answer with what you have. If you are waiting for something, wait longer within one call.`,
      ),
    );
  }
  return undefined;
}

function substanceOf({ content, memo }: ToolResultPart): string {
  const text = JSON.stringify(content).replace(TIMING, '').replace(RUN_NUMBER, '');
  return typeof memo?.incidental === 'string' ? text.replaceAll(memo.incidental, '') : text;
}
