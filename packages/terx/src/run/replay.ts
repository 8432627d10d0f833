import { checkStep } from '../perform/check-step.js';
import { failingParts } from '../perform/conditions.js';
import { alreadyMet, type Execution } from '../perform/execution.js';
import { isPresent, locate } from '../perform/locate.js';
import { isActing } from '../workflow/actions.js';
import { Stop } from '../workflow/report.js';
import type { Step } from '../workflow/steps.js';
import { fill, requireVariables, variablesIn } from '../workflow/templates.js';
import { keptNamesOf, type Workflow } from '../workflow/workflow.js';
import { noteSignIn, requireSameAccount, type SignIns } from './sign-in.js';

/** Everything about the steps that can be refused without a page. */
export async function checkSteps({ contract }: Execution, steps: Step[]): Promise<void> {
  const kept = keptNamesOf(steps);
  requireVariables(steps, new Map([...contract.variables, ...kept.map((name): [string, string] => [name, ''])]));
  for (const step of steps)
    if (!variablesIn(step).some((name) => kept.includes(name)))
      await checkStep(fill(step, contract.variables), contract);
}

/** A workflow that opens with a sign-in may have a precondition that only the sign-in page meets. */
export async function requireStart(execution: Execution, steps: Step[]): Promise<void> {
  const start = steps.findIndex(({ optional }) => optional !== true);
  const { precondition, variables } = execution.contract;
  if (
    steps[start]?.optional === 'sign-in' &&
    (await failingParts(execution.driver, fill(precondition, variables))).length > 0
  ) {
    const next = steps.slice(start).find(({ optional }) => !optional);
    const request = next && execution.requestOf(next);
    if (request && !(await isNeeded(execution, steps, start)) && (await isPresent(execution.driver, request))) return;
  }
  await execution.requirePrecondition();
}

/** Checks the first step against the page without touching it. The later ones depend on what it does. */
export async function rehearse(execution: Execution, [first]: Step[]): Promise<void> {
  const request =
    first &&
    !first.optional &&
    !first.pager &&
    !('target' in first && first.target?.scrolled) &&
    execution.requestOf(first);
  if (!first || !request) return;
  await locate(execution.driver, { ...request, dry: true });
  if (isActing(first) && (await execution.isProven())) throw alreadyMet();
}

export async function replaySteps(
  execution: Execution,
  { steps, lastActionProves }: Workflow,
  signIns: SignIns,
): Promise<void> {
  const lastAction = steps.findLastIndex(isActing);
  const lastChange = steps.findLastIndex((step) => step.action !== 'read' && step.action !== 'waitFor');
  const skipped: Step[] = [];
  let hasActed = false;
  let signsIn: boolean | undefined;
  const mustProve = (index: number): boolean => !hasActed || (index === lastAction && lastActionProves);
  // A banner that was not there in its turn may come later, over another step's target.
  const onCovered = async (): Promise<void> => {
    const request = skipped[0] && execution.requestOf(skipped[0]);
    if (request && (await isPresent(execution.driver, request, { ready: true })))
      await execution.perform(skipped.shift() as Step);
  };
  execution.followsChanges = steps.some(
    (step) =>
      step.effect?.changes ||
      step.effect?.loads ||
      step.effect?.writesAfterMs ||
      (step.action === 'select' && step.key),
  );
  for (const [index, step] of steps.entries()) {
    try {
      if (step.optional === 'sign-in' && signsIn === undefined) {
        signsIn = await isNeeded(execution, steps, index);
        if (!signsIn) await requireSameAccount(steps, execution, signIns);
      }
      if (step.optional === 'sign-in' && !signsIn) continue;
      if (step.optional === true && !(await isNeeded(execution, steps, index))) {
        skipped.push(step);
        continue;
      }
      // The closing reads are of the outcome, so the outcome must be there.
      if (
        step.action === 'read' &&
        index > lastChange &&
        !steps.slice(index).some(({ action }) => action === 'waitFor')
      )
        await execution.requireProof();
      const next = steps[index + 1];
      const proves = isActing(step) && mustProve(index);
      hasActed ||= isActing(step) && !step.optional;
      await execution.perform(step, {
        number: index + 1,
        mustProve: proves,
        last: !next,
        next: next && { step: next, mustProve: mustProve(index + 1) },
        onCovered: skipped.length > 0 ? onCovered : undefined,
      });
      if (step.optional === 'sign-in' && next?.optional !== 'sign-in') noteSignIn(steps, execution, signIns);
    } catch (error) {
      throw error instanceof Stop ? error.at(index + 1, steps.length) : error;
    }
  }
  await execution.requireProof();
  await execution.finishDownloads();
}

/** Whether an optional step's target comes before the page is ready for the step after it. */
async function isNeeded(execution: Execution, steps: Step[], index: number): Promise<boolean> {
  const { driver, effects } = execution;
  const step = steps[index] as Step;
  const own = execution.requestOf(step);
  const next = steps.slice(index).find(({ optional }) => optional !== step.optional && optional !== true);
  const after =
    next && !next.pager && variablesIn(next).every((name) => execution.variables.has(name))
      ? execution.requestOf(next)
      : undefined;
  if (!own) return true;
  await driver.settle();
  if (await isPresent(driver, own)) return true;
  if (!after) {
    await effects.beforeInput();
    await effects.awaitCalm();
    return isPresent(driver, own);
  }
  const outcome = await driver.poll(async () => {
    if (await isPresent(driver, own)) return 'needed';
    return (await isPresent(driver, after, { ready: true })) ? 'not needed' : undefined;
  });
  return outcome === 'needed';
}
