import type { Purpose } from '../page/messages.js';
import { checkStep } from '../perform/check-step.js';
import { alreadyMet, type Execution } from '../perform/execution.js';
import { locate } from '../perform/locate.js';
import { Stop } from '../workflow/report.js';
import { isActing, type Step, targetOf } from '../workflow/steps.js';
import { fill, requireVariables } from '../workflow/templates.js';

/** Everything about the steps that can be refused without a page. */
export async function checkSteps({ contract }: Execution, steps: Step[]): Promise<void> {
  requireVariables(steps, contract.variables);
  for (const step of steps) await checkStep(fill(step, contract.variables), contract);
}

/** Checks the first step against the page without touching it. The later ones depend on what it does. */
export async function rehearse(execution: Execution, [first]: Step[]): Promise<void> {
  const step = first && fill(first, execution.contract.variables);
  const target = step && targetOf(step);
  if (!step || !target) return;
  await locate(execution.driver, { step, target, purpose: step.action as Purpose, dry: true });
  if (isActing(step) && (await execution.isProven())) throw alreadyMet();
}

export async function replaySteps(execution: Execution, steps: Step[], lastActionProves: boolean): Promise<void> {
  const firstAction = steps.findIndex(isActing);
  const lastAction = steps.findLastIndex(isActing);
  const lastChange = steps.findLastIndex((step) => step.action !== 'read' && step.action !== 'waitFor');
  const mustProve = (index: number): boolean => index === firstAction || (index === lastAction && lastActionProves);
  for (const [index, step] of steps.entries()) {
    try {
      // The closing reads are of the outcome, so the outcome must be there.
      if (
        step.action === 'read' &&
        index > lastChange &&
        !steps.slice(index).some(({ action }) => action === 'waitFor')
      )
        await execution.requireProof();
      const next = steps[index + 1];
      await execution.perform(step, {
        mustProve: mustProve(index),
        last: !next,
        next: next && { step: next, mustProve: mustProve(index + 1) },
      });
    } catch (error) {
      throw error instanceof Stop
        ? new Stop(error.code, `Step ${index + 1} of ${steps.length}: ${error.message}`)
        : error;
    }
  }
  await execution.requireProof();
}
