import { MAX_JSON_DEPTH, nestsTooDeep } from '@terno/internal/formats/json-depth';
import { messageOf } from '@terno/internal/text';
import { type JsonSchema, type RunProgress, type StopReason, textOf } from '@terno/protocol';
import { type Validation, validate } from '../schema.js';
import type { Session } from '../session/session.js';
import { reminder } from '../transcript/content.js';
import type { Turn } from './turn.js';

export interface Stop {
  stopReason: StopReason;
  stopMessage?: string;
  output?: unknown;
}

export const ABORTED: Stop = { stopReason: 'aborted', stopMessage: 'The run was aborted.' };

const MAX_CORRECTIONS = 2;

export function budgetStop({ scope, agent }: Session): Stop | undefined {
  const { iterations, tokens, costUsd = 1 } = scope.budget.left();
  if (iterations > 0 && tokens > 0 && costUsd > 0) return undefined;
  const limit = iterations <= 0 ? 'maxIterations' : tokens <= 0 ? 'maxTokens' : 'maxCostUsd';
  return {
    stopReason: 'limit',
    stopMessage: `The run used up ${limit} (${agent.limits[limit]}). Raise it, or ask the agent to go on.`,
  };
}

/** Whether this reply ends the run. A reply that can be put right gets a reminder instead. */
export async function judgeReply(
  session: Session,
  run: RunProgress,
  { message, finishReason, filledWindow }: Turn,
): Promise<Stop | undefined> {
  if (finishReason === 'refusal') return { stopReason: 'refused', stopMessage: 'The model declined to answer.' };
  if (finishReason === 'continue' || message.content.some((part) => part.type === 'tool_call')) {
    run.corrections = 0;
    return undefined;
  }
  if (filledWindow) {
    const stopMessage = `The answer was cut off by the model's context window of ${session.contextWindow} tokens. Give the server a larger window, or shorten the input.`;
    return { stopReason: 'length', stopMessage };
  }
  if (finishReason === 'length') {
    const spent = session.scope.budget.left().tokens <= 0 ? budgetStop(session) : undefined;
    return spent ?? { stopReason: 'length', stopMessage: 'The answer was cut off by the limit on output tokens.' };
  }

  if (finishReason !== 'stop' && finishReason !== 'tool_calls') {
    return {
      stopReason: 'length',
      stopMessage: `The provider ended the reply with "${finishReason}", so it may be incomplete.`,
    };
  }

  const answer = textOf(message);
  if (answer.trim() === '')
    return correct(session, run, 'The reply was empty.', 'Go on with the task, or give your final answer.');
  if (!run.outputSchema) return finish(session, answer, undefined);
  const checked = await parseOutput(session, run.outputSchema, answer);
  if ('value' in checked) return finish(session, answer, checked.value);
  return correct(
    session,
    run,
    `The answer does not fit the output schema: ${checked.problem}.`,
    'Reply with the corrected JSON alone.',
  );
}

async function finish(
  { agent, executor, scope, state }: Session,
  answer: string,
  output: unknown,
): Promise<Stop | undefined> {
  const asks = agent.checksAnswer && scope.depth === 0;
  const objection = asks && (await executor.beforeFinish({ answer, output, messages: state.messages }, scope));
  if (!objection) return { stopReason: 'done', output };
  state.messages.push(reminder(objection, 'hook'));
  return undefined;
}

function correct({ state }: Session, run: RunProgress, problem: string, request: string): Stop | undefined {
  if (++run.corrections > MAX_CORRECTIONS) return { stopReason: 'stuck', stopMessage: problem };
  state.messages.push(reminder(`${problem} ${request}`));
  return undefined;
}

function parseOutput({ host }: Session, schema: JsonSchema, answer: string): Promise<Validation> | Validation {
  const text = answer.trim();
  const fenced = /^```\w*\n([\s\S]*)\n```$/.exec(text)?.[1];
  let value: unknown;
  try {
    value = JSON.parse(fenced ?? text);
  } catch (error) {
    return { problem: `it is not JSON (${messageOf(error)})` };
  }
  if (nestsTooDeep(value)) return { problem: `it is nested over ${MAX_JSON_DEPTH} deep` };
  return validate(host.output ?? schema, value);
}
