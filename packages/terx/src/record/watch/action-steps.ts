import type { Action } from '../../page/watch/messages.js';
import type { Step } from '../../workflow/steps.js';
import { escapeTemplate } from '../../workflow/templates.js';
import { type Observation, SEEN } from '../observation.js';

/** An action as a step in literal words, with what else the writer needs of it. */
export function detailsOf(action: Action): Pick<Observation, 'step'> & Partial<Observation> {
  const step = (fields: object = {}): Step => ({ action: action.action, target: SEEN, ...fields }) as Step;
  switch (action.action) {
    case 'type':
      return {
        step: step({ text: escapeTemplate(action.text) }),
        entered: action.entered,
        kept: action.kept,
        wasEmpty: action.wasEmpty,
        steppedFrom: action.from,
      };
    case 'select':
      return {
        step: step({ option: escapeTemplate(action.label) }),
        value: action.value,
        rank: action.rank,
        steppedFrom: action.from,
      };
    case 'press':
      return { step: step({ key: action.key }), choices: action.choices };
    case 'upload':
      return { step: step({ files: action.names.map(escapeTemplate) }) };
    case 'drag':
      return { step: step({ to: SEEN, at: action.at }), destination: action.to };
    default:
      return { step: step(action) };
  }
}
