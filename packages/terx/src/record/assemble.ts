import { alreadyMet } from '../perform/execution.js';
import { isActing } from '../workflow/actions.js';
import { isEmpty } from '../workflow/contract.js';
import type { Redactor } from '../workflow/redaction.js';
import type { Reason } from '../workflow/report.js';
import { FORMAT, parseWorkflow, type SavedWorkflow } from '../workflow/saved.js';
import { mapTemplates, type Step } from '../workflow/steps.js';
import { variablesIn } from '../workflow/templates.js';
import { outputsOf, type Workflow } from '../workflow/workflow.js';
import type { Recorder } from './recorder.js';
import { type WriterSetup, type Written, writeSteps } from './step-writer.js';
import type { Templater } from './templater.js';

const DISMISSAL = /^(close|dismiss|ok|okay|done|got it|back|refresh|reload)\b|^\P{L}*$/iu;

type Contracted = Pick<Workflow, 'sideEffect' | 'precondition' | 'postcondition'>;
export type Draft = Contracted & Pick<SavedWorkflow, 'name' | 'description' | 'inputs' | 'url'>;

/** The steps of a recorder's run, with its own problems among theirs. */
export function writeRecording(recorder: Recorder, setup: Pick<WriterSetup, 'startUrl' | 'choicesReviewed'>): Written {
  const { contract, redactor } = recorder.execution;
  const written = writeSteps(recorder.observations, {
    ...contract,
    redactor,
    seesIdleSteps: recorder.seesIdleSteps,
    ...setup,
  });
  return { ...written, problems: [...written.problems, ...recorder.problems] };
}

/** With what the templater of the start URL and the conditions found. A value that shows nowhere else is in the URL on purpose. */
export function withStart(written: Written, { pinned, problems }: Templater): Written {
  const byChance = [...pinned].filter((name) => !written.unused.includes(name));
  return {
    ...written,
    pinned: new Set([...written.pinned, ...byChance]),
    problems: [...written.problems, ...problems],
  };
}

export function workflowOf(
  { steps, provenBefore }: Written,
  { sideEffect, precondition, postcondition }: Contracted,
): Workflow {
  return {
    sideEffect,
    precondition,
    postcondition,
    steps,
    lastActionProves: provenBefore.at(-1) === false && !maySucceedEarlier(steps),
  };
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

/** Why a run that succeeded can't be kept, in the cache or in a file; nothing when it can. `more` are other templates to be kept with it. */
export function reasonsNotToKeep(
  { steps, problems, provenBefore }: Written,
  contract: Contracted,
  redactor: Redactor,
  more?: unknown,
): Reason[] {
  const reasons = [...problems];
  if (isEmpty(contract.precondition) || isEmpty(contract.postcondition))
    reasons.push({
      code: 'incomplete_contract',
      message: 'Only a workflow with a precondition and a postcondition is stored. Give both.',
    });
  if (provenBefore[0]) reasons.push({ code: 'postcondition_already_met', message: alreadyMet().message });
  if (steps.every(({ action }) => action === 'waitFor') && reasons.length === 0)
    reasons.push({ code: 'no_steps', message: 'The run performed no step, so there is nothing to replay.' });
  mapTemplates([steps, more], (template, field) => {
    // The "true" of a box is no variable's value.
    if (
      !/^(key|checked)$/.test(field) &&
      !/^(true|false)$/.test(template) &&
      redactor.shows(template) &&
      reasons.length === 0
    )
      reasons.push({
        code: 'value_in_step',
        message: `"${redactor.redact(template)}" holds a variable's value in another form, and values are never stored.`,
      });
    return template;
  });
  return reasons;
}

export function unexplainedMessage(controls: string[]): string {
  return `No variable explains what went into ${controls.join(', ')}, so it may have been worked out from the variables, and the recording holds for their recorded values only. If it is the same whatever they are, name it in "constants"; if not, pass it as a variable.`;
}

/** A workflow for a file, which must hold for any inputs; or why the steps don't. */
export function savedWorkflowOf(
  draft: Draft,
  written: Written,
  redactor: Redactor,
): { workflow?: SavedWorkflow; reasons: Reason[] } {
  const { url, precondition, postcondition, inputs } = draft;
  const reasons = reasonsNotToKeep(written, draft, redactor, { url, precondition, postcondition });
  const names = reasons.some(({ code }) => code !== 'ambiguous_variable') ? [] : Object.keys(inputs);
  const { unused, pinned, unexplained } = written;
  if (names.length > 0 && unexplained.length > 0)
    reasons.push({ code: 'variable_pinned', message: unexplainedMessage(unexplained) });
  for (const name of names) {
    if (unused.includes(name) && !variablesIn(url).includes(name)) {
      const message = `No step uses the value of ${name}, so another value would change nothing. It must be exactly what was typed or chosen, a part of the URL, or the text that names the row.`;
      reasons.push({ code: 'unused_input', message });
    } else if (pinned.has(name) && unexplained.length === 0) {
      const message = `The value of ${name} also shows in a name, a text or a URL, by chance or in another form, or led to a row or a URL that doesn't show it, so the steps may hold for this value only. Use a more distinctive value, make the row's name an input, and follow links by clicking.`;
      reasons.push({ code: 'variable_pinned', message });
    }
  }
  if (reasons.length > 0)
    return { reasons: reasons.map(({ code, message }) => ({ code, message: redactor.redact(message) })) };
  return {
    workflow: parseWorkflow({ ...FORMAT, ...draft, ...workflowOf(written, draft), outputs: outputsOf(written.steps) }),
    reasons,
  };
}
