import { normalize, renderedText } from '../text.js';
import type { HeldRow, Target } from '../workflow/target.js';
import { type Item, passes } from './items.js';
import type { Obstacle, Standing } from './messages.js';
import { isOffered } from './records.js';
import { DIALOG, roleOf, selectorOf } from './roles.js';
import { isRecordLike, rowOf } from './rows.js';
import type { Tree } from './tree.js';

const MAX_COUNTED = 200;
/** Recording describes the others on one side only if they are this few. */
const MAX_DESCRIBED = 30;
const MAX_ELEMENTS = 300;
const STATE_ATTRIBUTE = /status|state|disabled|selected|active|locked/;
const SIDES = ['before', 'after'] as const;

/** One item of a list, and the others on each side of it. They are counted only so far. */
type Lineup = Record<(typeof SIDES)[number], Element[]> & { own: Element };

/** Where an element's row stands in its list, and what a selector could ask of it. */
export function rowStateOf(tree: Tree, element: Element): Standing | undefined {
  const lineup = rowsAround(tree, element);
  return lineup && standingOf(lineup);
}

/** The same for the element among the nearest of its kind, such as a list's options or a toolbar's buttons. */
export function peerStateOf(tree: Tree, element: Element): Standing & { spansRows: boolean } {
  const lineup = peersAround(tree, element);
  const row = rowOf(tree, element);
  return { ...standingOf(lineup), spansRows: row !== undefined && lineup.own.contains(row) };
}

/** How an element or its row differs from what the recorded script chose it by, if it does. */
export function wrongRow(tree: Tree, element: Element, { page }: Target): Obstacle | undefined {
  const { row, peers } = page ?? {};
  const alone = { own: element, before: [], after: [] };
  return (
    (row && differenceFrom(row, rowsAround(tree, element) ?? alone, 'rows')) ??
    (peers && differenceFrom(peers, peersAround(tree, element), 'others'))
  );
}

function differenceFrom(wanted: HeldRow, lineup: Lineup, others: string): Obstacle | undefined {
  const { counting } = wanted;
  for (const side of SIDES) {
    if (wanted[side] === undefined) continue;
    const { length } = counting ? lineup[side].filter((each) => passes(itemOf(each), counting)) : lineup[side];
    if (length !== wanted[side])
      return {
        code: 'premise_changed',
        detail: `had ${wanted[side]} ${others} ${side} it when recorded, and now has ${length}. The script went by its place in the list. Pass the text that names it in "variables"`,
      };
  }
  const item = itemOf(lineup.own);
  const missing = wanted.has?.find((each) => !item.marks.includes(each));
  const extra = wanted.lacks?.find((each) => !passes(item, { lacks: [each] }));
  if ((missing ?? extra) === undefined) return undefined;
  return {
    code: 'premise_changed',
    detail: `is in a row that ${missing ? 'lacks' : 'has'} "${missing ?? extra}", so the recorded script would not have taken it. Run it with mode "record"`,
  };
}

function rowsAround(tree: Tree, element: Element): Lineup | undefined {
  const own = rowOf(tree, element);
  if (!own) return undefined;
  const along = (way: 'previousElementSibling' | 'nextElementSibling'): Element[] => {
    const rows: Element[] = [];
    for (let each = own[way]; each && rows.length < MAX_COUNTED; each = each[way])
      if (isRecordLike(each, own)) rows.push(each);
    return rows;
  };
  return { own, before: along('previousElementSibling'), after: along('nextElementSibling') };
}

/** Each peer stands for the largest box that holds no other, as a radio button does for its label. */
function peersAround(tree: Tree, element: Element): Lineup {
  const role = roleOf(element);
  const selector = role === 'generic' ? CSS.escape(element.localName) : selectorOf(role);
  const isPeer = (each: Element): boolean =>
    each.localName === element.localName &&
    !each.contains(element) &&
    !element.contains(each) &&
    (role === 'option' ? isOffered(each) || each.matches('[aria-disabled=true]') : each.checkVisibility());
  const last = tree.closest(element, DIALOG);
  for (let own = element; own.parentElement && own !== last; own = own.parentElement) {
    const box = own.parentElement;
    const all = Array.from(box.querySelectorAll(selector));
    const at = all.indexOf(element);
    const itemsOf = (peers: Element[]): Element[] =>
      peers.filter(isPeer).map((peer) => {
        let item = peer;
        while (item.parentElement !== box && item.parentElement?.querySelectorAll(selector).length === 1)
          item = item.parentElement;
        return item;
      });
    const before = itemsOf(all.slice(Math.max(0, at - MAX_COUNTED), Math.max(0, at)));
    const after = itemsOf(all.slice(at + 1, at + 1 + MAX_COUNTED));
    if (before.length + after.length > 0) return { own, before, after };
  }
  return { own: rowOf(tree, element) ?? element.closest('label') ?? element, before: [], after: [] };
}

function standingOf({ own, before, after }: Lineup): Standing {
  const described = (others: Element[]): Item[] | undefined =>
    others.length <= MAX_DESCRIBED ? others.map(itemOf) : undefined;
  const others = { before: described(before), after: described(after) };
  return { ...itemOf(own), before: before.length, after: after.length, others };
}

function itemOf(item: Element): Item {
  const marks = [item, ...item.querySelectorAll('*')]
    .slice(0, MAX_ELEMENTS)
    .flatMap((each) => [
      ...Array.from(each.classList, (name) => `.${name}`),
      ...Array.from(each.attributes).flatMap(({ name, value }) =>
        STATE_ATTRIBUTE.test(name) ? `[${name}=${value}]` : [],
      ),
      ...(each.matches(':disabled,[aria-disabled=true]') ? [':disabled'] : []),
    ]);
  return { marks: [...new Set(marks)], text: normalize(renderedText(item)).slice(0, 2000).toLowerCase() };
}
