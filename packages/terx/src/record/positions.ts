import { passes } from '../page/items.js';
import type { Standing } from '../page/messages.js';
import { normalize } from '../text.js';
import { type HeldRow, MAX_MARKS, type Target } from '../workflow/target.js';
import { escapeTemplate, variablesIn } from '../workflow/templates.js';
import type { Observation } from './observation.js';
import { classesOf, countsFrom, exclusionsOf, lastCompoundOf, statesOf, textsOf } from './watch/selectors.js';
import type { Writing } from './writing.js';

/** A selector's last part that says what kind of element it wants, and not which. */
const OF_A_KIND = /^[a-z]*(\.[\w-]+|:not\([^()]*\)|:enabled|\[(role|type=["']?(radio|checkbox))[^\]]*\])*$/;
const OF_A_GROUP = /^(input)?(\[type=[^\]]*\])?\[name=[^\]]*\](\[type=[^\]]*\])?$/;
const NUMBERED_OPTION = /option-\d|index=["']?\d/;

/** Where a row must stand in its list, if the script went by that and not by what the row says. */
export function rowPlaceOf(target: Target, seen: Observation, writing: Writing): HeldRow | undefined {
  const { element, call, ofList, pager } = seen;
  const row = element?.place?.row;
  if (!row || pager || target.onlyResult || variablesIn({ ...target, page: undefined }).length > 0) return undefined;
  if (ofList) return { before: row.before, after: row.after };
  const { context, fixedParts, lookalikes, marks } = element;
  const selector = call?.selector;
  if (!selector || (context?.kind !== 'row' && !fixedParts) || isNamedBy(selector, seen, fixedParts !== undefined))
    return undefined;
  if (marks.some((mark) => mark !== '' && selector.split(/[\s#.=[\]"'>:]+/).includes(mark))) return undefined;
  const from = countsFrom(selector);
  const place = placeIn(row, from ?? 'start', selector, writing);
  // Of several matches, a library may take the first without being asked to.
  const hasOthers = lookalikes.length > 0 || (row.after > 0 && isOfAKind(lastCompoundOf(selector), element.role));
  const takesFirst = hasOthers && place.before === 0 && !selector.includes('internal:');
  return from || takesFirst ? place : undefined;
}

/** The same for the element among those of its kind: an option, a tab, or one of a row's buttons. */
export function peerPlaceOf(target: Target, seen: Observation, writing: Writing): HeldRow | undefined {
  const { element, call: { selector = '' } = {}, pager } = seen;
  const peers = element?.place?.peers;
  if (!peers || !selector || pager || target.onlyResult || target.nameParts) return undefined;
  const isByRow = element.context?.kind === 'row' || element.fixedParts !== undefined;
  const own = { ...target, page: undefined, ...(!peers.spansRows && { anchor: undefined }) };
  if (variablesIn(own).length > 0 || (isByRow && peers.spansRows) || isNamedBy(selector, seen, true)) return undefined;
  const last = lastCompoundOf(selector);
  const isChoice = /^(option|radio)$/.test(element.role);
  const from = countsFrom(last) ?? (isChoice && NUMBERED_OPTION.test(last) ? 'start' : undefined);
  const place = placeIn(peers, from ?? 'start', last, writing);
  if (from) return place;
  const mayMatchOthers = isChoice || place.counting?.has !== undefined || (last === selector && peers.after > 0);
  return mayMatchOthers && isOfAKind(last, element.role) && place.before === 0 ? place : undefined;
}

function isOfAKind(compound: string, role: string): boolean {
  return OF_A_KIND.test(compound) || (role === 'radio' && OF_A_GROUP.test(compound));
}

/** Whether the selector has the element's whole name. A part of it may be that of others too. */
function isNamedBy(selector: string, { element }: Observation, counts: boolean): boolean {
  const names = [element?.name, element?.label].map((each) => each?.toLowerCase());
  return counts && textsOf(selector).some((text) => names.includes(normalize(text).toLowerCase()));
}

/** The count of those on one side that the selector would take too. */
function placeIn(
  standing: Standing,
  from: 'start' | 'end',
  selector: string,
  { templater, redactor }: Writing,
): HeldRow {
  const side = from === 'start' ? 'before' : 'after';
  const kept = (all: string[], key: 'has' | 'lacks'): string[] | undefined => {
    const own = [...new Set(all)].filter(
      (each) => passes(standing, { [key]: [each] }) && !templater.mentions(each, 'chance') && !redactor.shows(each),
    );
    return own.length > 0 ? own.slice(0, MAX_MARKS) : undefined;
  };
  const disabled = /:enabled|:not\([^()]*disabled|disabled=false/.test(selector) ? [':disabled'] : [];
  const has = kept([...textsOf(selector), ...statesOf(selector), ...classesOf(selector)], 'has');
  const lacks = kept([...exclusionsOf(selector), ...disabled], 'lacks');
  const others = standing.others[side];
  if (!others || !(has || lacks)) return { [side]: standing[side] };
  return {
    [side]: others.filter((each) => passes(each, { has, lacks })).length,
    counting: { has: has?.map(escapeTemplate), lacks: lacks?.map(escapeTemplate) },
  };
}
