import type { ElementDescription } from '../page/lookalikes.js';
import { normalize } from '../page/text.js';
import { type Step, targetOf } from '../workflow/steps.js';
import { type Variables, variablesIn } from '../workflow/templates.js';
import type { Observation } from './observation.js';
import { choosingVariables } from './places.js';

const SHORT_LENGTH = 3;
const SEARCH = /search|find|filter|query|look ?up|^q$/i;

const folded = (text: string): string => normalize(text).toLowerCase();
/** With a space around each run of letters or digits, so that 100 is found in `row100`, and not in `1000`. */
const spaced = (text: string): string => ` ${(folded(text).match(/\p{L}+|\p{N}+/gu) ?? []).join(' ')} `;

/**
 * Finds the variables that seem to have chosen an element whose step doesn't name them. A replay would type the new
 * value, and then act on the old record.
 */
export class Steering {
  readonly suspects = new Set<string>();
  /** The variables that were searched for, until a step chooses among the results. */
  #sought: string[] = [];
  #typed: string[] = [];

  constructor(private readonly variables: Variables) {}

  /** Call for each step in turn. */
  note(step: Step, { deed, subject }: Observation): void {
    if (step.action === 'read' || step.action === 'hover') return;
    const target = targetOf(step);
    if (choosingVariables([step]).length > 0) this.#sought = [];
    else if (subject) {
      const words = deed.action === 'select' ? [deed.label, deed.value ?? ''] : namesOf(subject);
      for (const [name, value] of this.variables) if (shows(value, words, subject.marks)) this.suspects.add(name);
      const inRecord = target?.anchor?.selects && subject.context?.kind === 'row';
      if (inRecord && !subject.editable) for (const name of this.#sought) this.suspects.add(name);
    }
    if (step.action === 'press' && step.key === 'Enter') this.#sought.push(...this.#typed);
    this.#typed = step.action === 'type' && !subject?.password ? variablesIn({ text: step.text }) : [];
    if (subject && [subject.role, subject.name, subject.caption, subject.key].some((each) => SEARCH.test(each ?? '')))
      this.#sought.push(...this.#typed);
  }
}

function namesOf({ editable, name, context }: ElementDescription): string[] {
  return editable ? [] : [name, ...(context?.kind === 'row' ? context.texts.map(({ text }) => text) : [])];
}

function shows(value: string, words: string[], marks: string[]): boolean {
  if (value.length >= SHORT_LENGTH && words.some((word) => folded(word) === folded(value))) return true;
  const wanted = spaced(value);
  return wanted.trim() !== '' && marks.some((mark) => spaced(mark).includes(wanted));
}
