import { alreadyMet } from '../perform/execution.js';
import type { Recorder } from '../record/recorder.js';
import type { Digester } from '../store/cache.js';
import type { CacheEntry } from '../store/store.js';
import { isEmpty } from '../workflow/contract.js';
import type { Reason } from '../workflow/report.js';
import { isActing, mapTemplates, type Step } from '../workflow/steps.js';
import { ANYWHERE, concealConditions, entryId, pinOf, policyFingerprint, routesOf } from './identity.js';

const DISMISSAL = /^(close|dismiss|ok|okay|done|got it|back|refresh|reload)\b|^\P{L}*$/iu;

/** Why a cold run that succeeded can't be stored; nothing when it can. */
export function reasonsNotToStore(recorder: Recorder): Reason[] {
  const { contract, redactor, provenBefore } = recorder.execution;
  const reasons = [...recorder.problems];
  if (isEmpty(contract.precondition) || isEmpty(contract.postcondition)) {
    reasons.push({
      code: 'incomplete_contract',
      message: 'Only a workflow with a precondition and a postcondition is stored. Give both.',
    });
  }
  if (provenBefore[0]) reasons.push({ code: 'postcondition_already_met', message: alreadyMet().message });
  if (recorder.steps.every(({ action }) => action === 'waitFor') && reasons.length === 0) {
    reasons.push({ code: 'no_steps', message: 'The run performed no step, so there is nothing to replay.' });
  }
  mapTemplates(recorder.steps, (template, field) => {
    if (field !== 'key' && field !== 'checked' && redactor.shows(template) && reasons.length === 0) {
      reasons.push({
        code: 'value_in_step',
        message: `A step holds a variable's value in an encoded form (${template}), and values are never stored.`,
      });
    }
    return template;
  });
  return reasons;
}

/** After a button, success may show at any moment. That is no fault if what follows only tidies up or moves on. */
function maySucceedEarlier(steps: Step[]): boolean {
  const actions = steps.filter(isActing);
  const commits = (step: Step | undefined): boolean =>
    step?.action === 'press'
      ? !/^(Escape|Tab)$/.test(step.key)
      : step?.action === 'click' && !/^(link|tab)$/.test(step.target.role) && !DISMISSAL.test(step.target.name);
  return !commits(actions.pop()) && actions.some(({ action }) => action !== 'type');
}

export function entryOf(recorder: Recorder, digester: Digester, start: URL): CacheEntry {
  const { contract, redactor, provenBefore } = recorder.execution;
  const steps = recorder.steps.map(
    (step): Step => ({ ...step, dialogs: step.dialogs?.length ? step.dialogs : undefined }),
  );
  const anywhere = steps[0]?.action === 'navigate' && steps[0].origin === undefined;
  const now = Date.now();
  const pins = [...recorder.templater.pinned].map((name) => [
    name,
    pinOf(digester, name, contract.variables.get(name) as string),
  ]);
  return {
    id: entryId(digester, contract, anywhere ? ANYWHERE : routesOf(contract, start)[0]),
    keyId: digester.keyId,
    task: redactor.redact(contract.task),
    scopeHash: digester.digest('scope', contract.scopeId),
    origin: anywhere ? ANYWHERE : redactor.redact(start.origin),
    workflowVersion: contract.workflowVersion,
    sideEffect: contract.sideEffect,
    policyFingerprint: policyFingerprint(digester, contract),
    steps: concealConditions(steps, contract),
    pins: Object.fromEntries(pins),
    lastActionProves: provenBefore.at(-1) === false && !maySucceedEarlier(steps),
    createdAt: new Date(now).toISOString(),
    expiresAt: new Date(now + contract.ttlSeconds * 1000).toISOString(),
    hits: 0,
  };
}
