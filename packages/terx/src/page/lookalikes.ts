import { withoutCount } from '../text.js';
import { segmentsOf } from './fields.js';
import { findMatches } from './find.js';
import type { ElementDescription, Lookalike, Purpose, Signal } from './messages.js';
import { boxClassOf, captionOf, givenName, iconOf, keyOf, nameOf, testIdOf } from './names.js';
import { hasPosition, isSameLink, listNameOf, positionOf } from './records.js';
import { selectorOf } from './roles.js';
import { besideHolders, holdersOf, mayHold, ROW, rowOf } from './rows.js';
import type { Tree } from './tree.js';

const MAX_NAME_LENGTH = 200;
const MAX_COMPARED = 200;
/** In a longer list, only the rows that share a text with the element's, and a few others, are compared. */
const LONG_LIST = 100;
const SAMPLE_ROWS = 10;

type Comparison = Pick<ElementDescription, 'findable' | 'lookalikes' | 'marks' | 'list' | 'counted'>;
type Seen = Omit<ElementDescription, keyof Comparison>;

/** An element's place among the boxes of its field, or else in its row. */
export function positionIn(tree: Tree, element: Element): string | undefined {
  const boxes = segmentsOf(element);
  const top =
    boxes.length > 0
      ? tree.ancestorsOf(element).find((each) => boxes.every((box) => each.contains(box)))
      : rowOf(tree, element);
  return top && positionOf(top, element);
}

/** How an element stands among those that a target of its role and name would find too. */
export function compareWithLookalikes(tree: Tree, element: Element, seen: Seen, purpose: Purpose): Comparison {
  const { role, dialog } = seen;
  const name = purpose === 'read' && seen.namedByContent ? '' : seen.name;
  const skipped = rowsToSkip(tree, element, seen);
  const { elements } = findMatches(
    tree,
    { target: { role, name, dialog }, purpose, recorded: true },
    { native: [], skipped, nested: name === '' },
  );
  const self =
    elements.find((each) => each === element) ??
    elements.find((each) => (role === 'generic' && element.contains(each)) || isSameLink(tree, element, each));
  const others = elements.filter((each) => each !== self);
  const list = seen.context?.kind === 'section' || dialog ? undefined : listNameOf(tree, element);
  const isCounted = (each: Element): boolean => withoutCount(nameOf(tree, each, role)) === withoutCount(name);
  const rows =
    list === undefined ? [] : tree.query(ROW).filter((each) => !each.nextElementSibling && !each.closest('nav'));
  return {
    findable: self !== undefined && (name.length <= MAX_NAME_LENGTH || givenName(tree, element) !== ''),
    lookalikes: others.length > 0 ? lookalikesOf(tree, seen, others, list) : [],
    marks: marksOf(tree, element, others),
    list:
      list === undefined
        ? undefined
        : {
            name: list,
            rivalled: rows.slice(0, SAMPLE_ROWS).some((each) => (listNameOf(tree, each) ?? list) !== list),
          },
    counted: withoutCount(name) !== name && tree.query(selectorOf(role)).filter(isCounted).length === 1,
  };
}

/** The rows of a long list that add nothing to the comparison. Naming them all would hold the page for seconds. */
function rowsToSkip(tree: Tree, element: Element, { context }: Seen): Set<Element> | undefined {
  const row = tree.closest(element, ROW);
  const rows = Array.from(row?.parentElement?.children ?? []);
  if (rows.length <= LONG_LIST) return undefined;
  const kept = new Set([row, ...rows.slice(0, SAMPLE_ROWS)]);
  const texts = context?.texts.map(({ text }) => text) ?? [];
  const contents = rows.map((each) => each.textContent ?? '');
  const sharing = (wanted: string[]): Element[] =>
    rows.filter((_, index) => wanted.every((text) => contents[index]?.includes(text)));
  for (const wanted of [texts, ...texts.map((text) => [text])])
    for (const each of sharing(wanted).slice(0, LONG_LIST)) if (mayHold(each, wanted[0] ?? '')) kept.add(each);
  return new Set(rows.filter((each) => !kept.has(each)));
}

function marksOf(tree: Tree, element: Element, others: Element[]): string[] {
  const around = tree.ancestorsOf(element);
  const shared = new Set(others.slice(0, MAX_COMPARED).flatMap((other) => tree.ancestorsOf(other)));
  const row = tree.closest(element, ROW);
  const own =
    others.length > 0 ? around.filter((each) => !shared.has(each)) : around.slice(0, row ? around.indexOf(row) + 1 : 0);
  const valued = element.matches('button,[type=checkbox],[type=radio]');
  return own
    .flatMap((each) => Array.from(each.attributes))
    .filter(({ name }) => /^(id|href|action|data-.*)$/.test(name) || (valued && name === 'value'))
    .map(({ value }) => value.slice(0, MAX_NAME_LENGTH));
}

function lookalikesOf(tree: Tree, seen: Seen, others: Element[], list: string | undefined): Lookalike[] {
  const rows = new Set(others.map((each) => tree.closest(each, ROW)));
  const scopes = rows.has(undefined) || tree.roots.length > 1 ? [undefined] : [...rows];
  const beside = (seen.context?.texts ?? []).map(({ text, column }) => ({
    text,
    elements: new Set(
      besideHolders(
        tree,
        scopes.flatMap((scope) => holdersOf(tree, text, column, scope)),
        others,
      ),
    ),
  }));
  const listNames = new Map<Element | null | undefined, string | undefined>();
  const kinds = new Map<string, Lookalike>();
  for (const other of others) {
    const shares: Record<Signal, boolean> = {
      testId: testIdOf(other) === seen.testId,
      icon: !seen.icon || iconOf(other) === seen.icon,
      key: keyOf(other) === seen.key,
      caption: (seen.name === '' || seen.caption ? captionOf(tree, other) : undefined) === seen.caption,
      className: !seen.className || other.classList.contains(seen.className),
      boxClass: !seen.boxClass || boxClassOf(other) === seen.boxClass,
      position: !seen.position || hasPosition(other, seen.position),
    };
    const parent = list === undefined ? undefined : rowOf(tree, other)?.parentElement;
    if (parent && !listNames.has(parent)) listNames.set(parent, listNameOf(tree, other));
    const lookalike = {
      signals: (Object.keys(shares) as Signal[]).filter((signal) => shares[signal]),
      texts: beside.filter(({ elements }) => elements.has(other)).map(({ text }) => text),
      sameList: listNames.get(parent) === list,
    };
    kinds.set(JSON.stringify(lookalike), lookalike);
  }
  return [...kinds.values()];
}
