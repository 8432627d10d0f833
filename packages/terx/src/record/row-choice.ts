import type { ContextText } from '../page/messages.js';
import { escapeRegExp, isChanging, normalize } from '../text.js';
import { partsOf } from '../workflow/filters.js';
import { type HeldRow, MAX_MARKS, type Target } from '../workflow/target.js';
import { escapeTemplate } from '../workflow/templates.js';
import type { Observation } from './observation.js';
import { rowPlaceOf } from './positions.js';
import type { Templater } from './templater.js';
import { exclusionsOf, statesOf, textsOf } from './watch/selectors.js';
import type { Writing } from './writing.js';

const STATE_COLUMN = /\b(status|state)\b/i;
const MIN_FILTER_LENGTH = 2;

const contains = (text: string, part: string): boolean => text.toLowerCase().includes(normalize(part).toLowerCase());

/** The texts of an element's row by which the script may have chosen it, besides a variable's value. */
export function textsChosenBy(seen: Observation, templater: Templater): ContextText[] {
  const { element, readInRow = [] } = seen;
  if (element?.context?.kind !== 'row') return [];
  const mentions = (text: string): boolean => templater.mentions(text, 'chance');
  const values = [...templater.variables.values()].filter((each) => each !== '' && each.length <= 2000);
  const anyValue = new RegExp(values.map(escapeRegExp).join('|') || '$^', 'i');
  const filters = selectorsOf(seen, templater)
    .flatMap((selector) => textsOf(selector).filter((text) => !exclusionsOf(selector).includes(text)))
    .flatMap((text) => text.split(anyValue).map(normalize))
    .filter((text) => partsOf(text).join('').length >= MIN_FILTER_LENGTH && !contains(element.name, text));
  // A text that holds a variable's value was most likely read to find the row, so only the states in it count.
  const read = readInRow.flatMap((texts) => (texts.some(mentions) ? [] : texts));
  const searched = readInRow.flat();
  return element.context.texts.filter((each) => {
    const { text } = each;
    if (mentions(text)) return false;
    const isFiltered = filters.some((filter) => contains(text, filter) || (text.length > 2 && contains(filter, text)));
    return isFiltered || read.includes(text) || (isState(each) && searched.includes(text));
  });
}

/** What else the script chose the row by: its place in the list, a class or state that it has, or something that it lacks. */
export function rowChosenBy(target: Target, seen: Observation, writing: Writing): HeldRow | undefined {
  const { templater, redactor } = writing;
  const row = seen.element?.place?.row;
  if (!row) return undefined;
  const isFixed = (each: string): boolean => !templater.mentions(each, 'chance') && !redactor.shows(each);
  const selectors = seen.element?.context?.kind === 'row' ? selectorsOf(seen, templater) : [];
  const has = selectors.flatMap(statesOf).filter((each) => row.marks.includes(each));
  const lacks = selectors
    .flatMap(exclusionsOf)
    .filter((each) => !row.marks.includes(each) && !contains(row.text, each));
  const listed = (all: string[]): string[] | undefined => {
    const fixed = [...new Set(all)].filter(isFixed).slice(0, MAX_MARKS).map(escapeTemplate);
    return fixed.length > 0 ? fixed : undefined;
  };
  const held = { ...rowPlaceOf(target, seen, writing), has: listed(has), lacks: listed(lacks) };
  return Object.values(held).some((each) => each !== undefined) ? held : undefined;
}

/** A wait for something in a variable's row is a check of that row. */
function selectorsOf({ call, waits = [] }: Observation, templater: Templater): string[] {
  const awaited = waits.flatMap(({ selector = '' }) => (templater.mentions(selector, 'chance') ? selector : []));
  return [call?.selector ?? '', ...awaited];
}

function isState({ text, column = '' }: ContextText): boolean {
  return STATE_COLUMN.test(column) || (/^\p{L}+$/u.test(text) && isChanging(text));
}
