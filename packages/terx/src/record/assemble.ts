import type { Redactor } from '../workflow/redaction.js';
import type { Reason } from '../workflow/report.js';
import { FORMAT, parseWorkflow, type SavedWorkflow } from '../workflow/saved.js';
import { isActing, mapTemplates } from '../workflow/steps.js';
import { variablesIn } from '../workflow/templates.js';
import type { Templater } from './templater.js';

export type Draft = Omit<SavedWorkflow, 'format' | 'version' | 'revision' | 'outputs' | 'lastActionProves'>;

/** Why steps that were written from observed values would not hold for other values, or would give one away. */
export function faultsOf(draft: Draft, templater: Templater, redactor: Redactor): Reason[] {
  const { inputs, url, steps, precondition, postcondition } = draft;
  // A dialog's message only echoes a value; it chooses nothing.
  const used = variablesIn([url, steps.map((step) => ({ ...step, dialogs: step.dialogs?.map(({ text }) => text) }))]);
  const faults: Reason[] = [...templater.problems];
  for (const name of Object.keys(inputs)) {
    if (!used.includes(name)) {
      const message = `No step uses the value of ${name}, so another value would change nothing. It must be exactly what was typed or chosen, a part of the URL, or the text that names the row.`;
      faults.push({ code: 'unused_input', message });
    } else if (templater.pinned.has(name)) {
      const message = `The value of ${name} also shows in a name or a URL where it may be chance, or led to a row or a URL that doesn't show it, so the steps may hold for this value only. Use a more distinctive value, make the row's name an input, and follow links by clicking.`;
      faults.push({ code: 'variable_pinned', message });
    }
  }
  mapTemplates({ url, steps, precondition, postcondition }, (template, field) => {
    if (field !== 'key' && redactor.shows(template))
      faults.push({
        code: 'value_in_step',
        message: `"${redactor.redact(template)}" holds an input's value in another form, and values are never saved.`,
      });
    return template;
  });
  return faults;
}

/** `provenBeforeLast`: whether the postcondition held just before the last action, if that is known. */
export function workflowOf(draft: Draft, provenBeforeLast: boolean | undefined): SavedWorkflow {
  const outputs = [...new Set(draft.steps.flatMap((step) => (step.action === 'read' ? step.output : [])))];
  // After a click, success may show at any moment; before the first one, it can only be an echo of what was typed.
  const onlyTyping = draft.steps
    .filter(isActing)
    .slice(0, -1)
    .every(({ action }) => action === 'type');
  return parseWorkflow({ ...FORMAT, ...draft, outputs, lastActionProves: provenBeforeLast === false && onlyTyping });
}
