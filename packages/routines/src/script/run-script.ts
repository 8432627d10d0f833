import { clipMiddle } from '@terno/internal/text';
import { type JsonValue, type NextStep, type StepContext, textOf } from '@terno/protocol';
import { SAVE_TOOL, SCRIPT_TOOL } from '../names.js';
import { listSteps, memoOf, reportOf } from './journal.js';
import type { LiveScripts } from './live-scripts.js';

const MAX_RETURN_LENGTH = 30_000;
const NOT_CALLABLE = [SCRIPT_TOOL, SAVE_TOOL];

export function textOfValue(value: JsonValue): string {
  return clipMiddle(typeof value === 'string' ? value : JSON.stringify(value), MAX_RETURN_LENGTH);
}

export async function nextScriptStep(scripts: LiveScripts, code: string, context: StepContext): Promise<NextStep> {
  const { steps } = context;
  const stop = (problem: string): NextStep => {
    scripts.forget(context.idempotencyKey);
    const list =
      steps.length > 0
        ? `Its calls, not to be repeated blindly:\n${listSteps(steps.map(reportOf))}`
        : 'It made no call.';
    return { reply: { content: `The script stopped. ${problem}\n${list}`, isError: true, memo: memoOf(steps) } };
  };
  // The script is not told, since one that tries again would repeat the effect.
  const last = steps.at(-1)?.result;
  if (last?.forScript?.lost)
    return stop(
      `Its last call was cut off, and may have taken effect.${last.memo ? ` It said:\n${textOf(last)}` : ''}`,
    );
  const state = await scripts.advance({ code, input: {} }, context);
  if (state.type === 'error') return stop(state.message);
  if (state.type === 'call')
    return NOT_CALLABLE.includes(state.call.name) ? stop(`It can't call ${state.call.name}.`) : { call: state.call };
  const hint = state.logged ? ' What it logs is not shown: return it.' : '';
  const content =
    state.value === undefined
      ? `The script made ${steps.length} calls, and returned nothing.${hint}`
      : textOfValue(state.value);
  return { reply: { content, memo: memoOf(steps) } };
}
