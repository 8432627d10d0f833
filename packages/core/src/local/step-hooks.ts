import { abortable } from '@terno/internal/abort';
import {
  type ExecutionScope,
  type FinishedAnswer,
  type Hooks,
  type Message,
  type StepPlan,
  TernoError,
} from '@terno/protocol';
import { checkModel } from '../options.js';
import { publicScope } from './tool-call.js';

/** The last hook that names a model decides it. A tool may run only if every hook that limits them lists it. */
export async function planStep(
  hooks: readonly Hooks[],
  messages: readonly Message[],
  scope: ExecutionScope,
): Promise<StepPlan> {
  const plan: StepPlan = {};
  for (const each of hooks) {
    if (!each.beforeStep) continue;
    const asked = Promise.resolve(each.beforeStep({ ...publicScope(scope), step: scope.iterations + 1, messages }));
    const { llm, tools, ...others } = (await abortable(asked, scope.signal)) || {};
    if (
      Object.keys(others).length > 0 ||
      (tools && !(Array.isArray(tools) && tools.every((name) => typeof name === 'string')))
    )
      throw new TernoError('configuration', 'beforeStep may return { llm, tools }, where tools is a list of names.');
    if (llm) checkModel(llm, 'The `llm` from beforeStep');
    plan.llm = llm ?? plan.llm;
    plan.tools = tools?.filter((name) => plan.tools?.includes(name) ?? true) ?? plan.tools;
  }
  return plan;
}

/** The first hook's reason to send the answer back, if any has one. */
export async function objectionTo(
  hooks: readonly Hooks[],
  answer: FinishedAnswer,
  scope: ExecutionScope,
): Promise<string | undefined> {
  for (const each of hooks) {
    const verdict = await abortable(
      Promise.resolve(each.beforeFinish?.({ ...publicScope(scope), ...answer })),
      scope.signal,
    );
    if (!verdict) continue;
    if (verdict.decision === 'retry' && typeof verdict.reason === 'string' && verdict.reason.trim() !== '')
      return verdict.reason;
    throw new TernoError('configuration', "beforeFinish may return { decision: 'retry', reason }, or nothing.");
  }
  return undefined;
}
