import type { ElementDescription } from '../page/messages.js';
import { normalize } from '../text.js';
import { type Step, targetOf } from '../workflow/steps.js';
import { type Variables, variablesIn } from '../workflow/templates.js';
import type { Observation } from './observation.js';
import { choosingVariables } from './places.js';

const SHORT_LENGTH = 3;
const SEARCH = /search|find|filter|query|look ?up|^q$/i;
const SEARCH_PARAMETER = /[?&](q|s|query|search|filter|term|keywords?)=[^&#]*/gi;

const folded = (text: string): string => normalize(text).toLowerCase();
/** With a space around each run of letters or digits, so that 100 is found in `row100`, and not in `1000`. */
const spaced = (text: string): string => ` ${(folded(text).match(/\p{L}+|\p{N}+/gu) ?? []).join(' ')} `;

interface Search {
  names: string[];
  /** For typing that was no search by name: the lists that it changed. Only their rows are its results. */
  regions?: string[];
}

/**
 * Finds the variables that seem to have chosen an element whose step doesn't name them. A replay would type the new
 * value, and then act on the old record.
 */
export class Steering {
  readonly suspects = new Set<string>();
  /** Until a step chooses among the results. */
  #searches: Search[] = [];
  /** What the last step typed. */
  #typed: string[] = [];

  constructor(private readonly variables: Variables) {}

  /** The variables whose search may have brought this element up. */
  soughtFor({ role, regions }: Pick<ElementDescription, 'role' | 'regions'>): string[] {
    if (role === 'option') return this.#typed;
    return this.#searches.flatMap((each) =>
      each.regions?.some((region) => regions.includes(region)) === false ? [] : each.names,
    );
  }

  /** Call for each step in turn. */
  note(step: Step, { element, value, outcome, author }: Observation): void {
    if (step.action === 'read' || step.action === 'hover' || step.action === 'expect' || step.action === 'waitFor')
      return;
    if (step.action === 'press' && step.key.startsWith('Arrow')) return;
    const target = targetOf(step);
    const byKey = step.action === 'select' && step.key !== undefined;
    if (choosingVariables([step]).length > 0 || target?.onlyResult || (byKey && step.optionParts)) this.#searches = [];
    else if (element) {
      const words = step.action === 'select' ? [step.option, value ?? ''] : namesOf(element);
      if (author !== 'code')
        for (const [name, each] of this.variables) if (shows(each, words, element.marks)) this.suspects.add(name);
      const inRecord =
        (target?.anchor?.selects && element.context?.kind === 'row') ||
        target?.within !== undefined ||
        isListedName(element);
      const sought = byKey
        ? this.#typed
        : (inRecord && !element.editable) || element.role === 'option'
          ? this.soughtFor(element)
          : [];
      for (const name of sought) this.suspects.add(name);
    }
    const typed = step.action === 'type' && !element?.password ? variablesIn({ text: step.text }) : undefined;
    const isSearch = [element?.role, element?.name, element?.caption, element?.key].some((each) =>
      SEARCH.test(each ?? ''),
    );
    if (step.action === 'navigate') this.#searches.push({ names: variablesIn(step.url.match(SEARCH_PARAMETER)) });
    else if (isSearch || (step.action === 'press' && step.key === 'Enter'))
      this.#searches.push({ names: typed ?? this.#typed });
    else {
      const regions = outcome.changes.flatMap((each) => (each.kind === 'added' ? [] : (each.regions[0] ?? [])));
      if (typed) this.#searches.push({ names: typed, regions });
    }
    this.#typed = typed ?? [];
  }
}

/** A link that is all of its row, and differs from row to row. */
function isListedName({ fixedParts, regions }: ElementDescription): boolean {
  return fixedParts?.join('') === '' && !regions.some((each) => /(^|>)(nav|header|footer|aside)\b/.test(each));
}

function namesOf({ editable, name, context }: ElementDescription): string[] {
  return editable ? [] : [name, ...(context?.kind === 'row' ? context.texts.map(({ text }) => text) : [])];
}

function shows(value: string, words: string[], marks: string[]): boolean {
  if (value.length >= SHORT_LENGTH && words.some((word) => folded(word) === folded(value))) return true;
  const wanted = spaced(value);
  return wanted.trim() !== '' && marks.some((mark) => spaced(mark).includes(wanted));
}
