import { normalize, renderedText } from '../text.js';
import type { OptionKey } from '../workflow/steps.js';
import type { Rank } from '../workflow/target.js';
import { showsAll } from './formatting.js';
import type { Obstacle } from './messages.js';
import type { Tree } from './tree.js';

const PICKER = /^(date|time|datetime-local|month|week|color|range)$/;

const MAX_SEGMENT_LENGTH = 4;

export const MOVED_OPTION: Obstacle = {
  code: 'premise_changed',
  detail:
    'has that option at another place than when recorded, and the script went by its place. Pass it in "variables"',
};

type Field = HTMLInputElement | HTMLTextAreaElement;

function isField(element: Element): element is Field {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

export function kindOf(element: Element): 'text' | 'picker' | 'select' | 'other' {
  if (element instanceof HTMLSelectElement) return 'select';
  if (element instanceof HTMLInputElement && PICKER.test(element.type)) return 'picker';
  if (element.matches('input:is([type=checkbox],[type=radio],[type=file],[type=button],[type=submit])')) return 'other';
  return isField(element) || (element as HTMLElement).isContentEditable ? 'text' : 'other';
}

export function contentOf(element: Element): string {
  if (element instanceof HTMLSelectElement) return Array.from(element.selectedOptions, (each) => each.label).join(', ');
  if (element.matches('input:is([type=checkbox],[type=radio])')) return String(isChecked(element));
  if (isField(element)) return element.value;
  return renderedText(element).trim();
}

export function isChecked(element: Element): boolean | undefined {
  if (element.matches('input:is([type=checkbox],[type=radio])')) return (element as HTMLInputElement).checked;
  const state = element.getAttribute('aria-checked') ?? element.getAttribute('aria-pressed');
  return state === null ? undefined : state === 'true';
}

/** Neither checked nor clear, as a "select all" box is when some are selected. */
export function isMixed(element: Element): boolean {
  return element.matches('input[type=checkbox]:indeterminate,[aria-checked=mixed],[aria-pressed=mixed]');
}

/** Gives an element the keyboard. For typing, its content is selected, so that the text replaces it. */
export function focusOn(tree: Tree, element: Element, typing: boolean): Obstacle | undefined {
  const kind = kindOf(element);
  if (typing && kind !== 'text' && kind !== 'picker')
    return { code: 'wrong_kind', detail: 'does not take text', final: true };
  (element as HTMLElement).focus({ preventScroll: true });
  const focused = tree.focused();
  if (!focused || !tree.ancestorsOf(focused).includes(element))
    return { code: 'target_disabled', detail: 'does not take the focus' };
  if (!typing) return undefined;
  if (element.matches('[readonly],[aria-readonly=true]')) return { code: 'target_disabled', detail: 'is read-only' };
  if (kind === 'text') selectContent(element);
  return undefined;
}

export function placeCaret(element: Element, where: 'start' | 'end'): void {
  const selection = getSelection();
  if (isField(element)) selection?.modify('move', where === 'end' ? 'forward' : 'backward', 'documentboundary');
  else if (where === 'end') selection?.collapseToEnd();
  else selection?.collapseToStart();
}

function selectContent(element: Element): void {
  if (isField(element)) element.select();
  else getSelection()?.selectAllChildren(element);
}

/** Whether a field, or the boxes of which it is the first, hold the text. */
export function holds(element: Element, text: string): boolean {
  const value = contentOf(element);
  if (value === text.replace(/\r\n?/g, '\n') || (!isField(element) && normalize(value) === normalize(text)))
    return true;
  if (element.matches('[type=password]')) return false;
  if (kindOf(element) === 'picker') return value === text.toLowerCase();
  const isPadded = /^\d{1,2}$/.test(text) && value === text.padStart(2, '0');
  return isPadded || showsAll(text, value) || showsAll(text, segmentsOf(element).map(contentOf).join('') || value);
}

/** The boxes that take one value between them, as a code's digits or a date's parts do. None for an ordinary field. */
export function segmentsOf(element: Element): Element[] {
  const isBox = (each: Element): boolean =>
    each.matches('[role=spinbutton][contenteditable],input[autocomplete=one-time-code],input[size="1"]') ||
    (isField(each) && each.maxLength > 0 && each.maxLength <= MAX_SEGMENT_LENGTH);
  for (
    let box = element.parentElement, level = 0;
    box && level < 3 && isBox(element);
    box = box.parentElement, level++
  ) {
    const fields = Array.from(box.querySelectorAll('input:not([type=hidden],[aria-hidden=true]),[role=spinbutton]'));
    if (fields.length > 1) return fields.every(isBox) ? fields : [];
  }
  return [];
}

/** Pickers and lists take no text from the keyboard in any portable way, so their value is set and announced. */
export function setValue(element: Element, text: string, by?: OptionKey, at?: Rank): Obstacle | undefined {
  if (element instanceof HTMLSelectElement) {
    const option = optionOf(element, text, by);
    if (!(option instanceof HTMLOptionElement)) return option;
    const { before, after } = rankOf(element, option);
    if ((at?.before ?? before) !== before || (at?.after ?? after) !== after) return MOVED_OPTION;
    if (option.selected && element.selectedOptions.length === 1) return undefined;
    element.selectedIndex = option.index;
  } else {
    const probe = element.cloneNode() as HTMLInputElement;
    probe.value = text;
    if (!holds(probe, text))
      return { code: 'value_rejected', detail: `does not take this value as a ${probe.type}`, final: true };
    (element as HTMLInputElement).value = text;
  }
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
  return undefined;
}

export function rankOf({ options }: HTMLSelectElement, { index }: HTMLOptionElement): Required<Rank> {
  return { before: index, after: options.length - 1 - index };
}

/** By default by its label, or failing that by its value. */
function optionOf(select: HTMLSelectElement, text: string, by?: OptionKey): HTMLOptionElement | Obstacle {
  const options = Array.from(select.options);
  const labelled = options.filter((each) => normalize(each.label) === normalize(text));
  const valued = options.filter((each) => each.value === text);
  const [option, ...others] = labelled.length === 0 || (by === 'value' && valued.length > 0) ? valued : labelled;
  if (!option) return { code: 'option_not_found', detail: 'has no such option' };
  if (by === 'either' && valued.length > 0 && !valued.includes(option))
    return {
      code: 'ambiguous_target',
      detail: 'has one option with that label and another with that value. Record with an option whose two differ',
    };
  if (others.some((each) => each.value !== option.value))
    return { code: 'ambiguous_target', detail: 'has several such options' };
  return option.matches(':disabled') ? { code: 'target_disabled', detail: 'has that option disabled' } : option;
}

export function hasValue(element: Element, text: string, by?: OptionKey): boolean {
  if (!(element instanceof HTMLSelectElement)) return holds(element, text);
  const option = optionOf(element, text, by);
  return option instanceof HTMLOptionElement && option.selected;
}
