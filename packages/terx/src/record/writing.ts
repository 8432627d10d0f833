import type { Redactor } from '../workflow/redaction.js';
import type { Step } from '../workflow/steps.js';
import { fill, variablesIn } from '../workflow/templates.js';
import type { Observation } from './observation.js';
import type { Steering } from './steering.js';
import type { Templater } from './templater.js';
import type { Values } from './values.js';

/** What the parts of the step writer share. */
export interface Writing {
  templater: Templater;
  values: Values;
  steering: Steering;
  /** Not the run's own, which also hides unnamed text: a row that was searched for must still be told from the others. */
  redactor: Redactor;
  observations: Observation[];
  /** The steps so far, and the observations that they came from. */
  steps: Step[];
  done: { seen: Observation; gave: string | undefined }[];
}

/** What an action put in its control, as the page would show it. */
export function givenBy({ step }: Observation, { templater: { variables } }: Writing): string | undefined {
  const given =
    step.action === 'type'
      ? step.text
      : step.action === 'select'
        ? step.option
        : step.action === 'setChecked'
          ? String(step.checked)
          : undefined;
  return given && variablesIn(given).every((name) => variables.has(name))
    ? fill({ text: given }, variables).text
    : given;
}
