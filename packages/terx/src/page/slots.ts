import { isChanging, normalize } from '../text.js';
import { HEADING } from './roles.js';
import { CARD, ownText, ROW, twinsOf } from './rows.js';
import type { Tree } from './tree.js';

/** Shorter texts are initials or badges, which come and go before a name. */
const MIN_NAME_LENGTH = 3;
const MAX_DEPTH = 20;
const ORNAMENT = '[aria-hidden=true],[class*=badge i],[class*=avatar i],[class*=icon i]';

/**
 * Where a text stands in the record that it shares with an element, as `/td:2/a:1`. It does for a card or a list what
 * the column does for a table. Only a record has such places: elsewhere a banner may come first.
 */
export function slotOf(tree: Tree, holder: Element, element: Element): string | undefined {
  const { record, path } = pathTo(tree, holder, element);
  if (!record || path.length > MAX_DEPTH || path.some((each) => each.localName.includes(':'))) return undefined;
  const repeated = tree
    .ancestorsOf(record)
    .slice(0, 2)
    .some((each) => twinsOf(tree, each).length > 0);
  if (!repeated && !tree.closest(record, `${ROW},${CARD}`)) return undefined;
  const steps = path.map((each) => {
    const like = childrenOf(tree, tree.parentOf(each) as Element, each.localName);
    return `${each.localName}:${like.indexOf(each) + 1}`;
  });
  return steps.some((step) => step.endsWith(':0')) ? undefined : `/${steps.join('/')}`;
}

/** Whether the element's record has another name in the slot, so that the holder only mentions ours: "Bob, invited by Ann". */
export function onlyMentions(tree: Tree, holder: Element, element: Element, slot: string): boolean {
  const { record, path } = pathTo(tree, holder, element);
  if (!record || path.some((each) => each.matches(`${HEADING},dt`) && tree.parentOf(each) === record)) return false;
  const steps = slot.split('/').filter(Boolean);
  let named = record;
  for (const step of steps) {
    const [tag = '', position] = step.split(':');
    const child = childrenOf(tree, named, tag)[Number(position) - 1];
    if (!child) break;
    named = child;
  }
  if (named === holder || (named === record && steps.length > 0)) return false;
  if (named !== record && (path.includes(named) || tree.ancestorsOf(named).includes(holder))) return false;
  const text = named === record ? ownText(named) : normalize(named.textContent ?? '');
  return text.length >= MIN_NAME_LENGTH && !isChanging(text);
}

function pathTo(tree: Tree, holder: Element, element: Element): { record?: Element; path: Element[] } {
  const around = tree.ancestorsOf(element);
  const line = tree.ancestorsOf(holder);
  const top = line.findIndex((each) => around.includes(each));
  return { record: line[top], path: line.slice(0, top).reverse() };
}

/** Ornaments are on some records only, so they take no place. */
function childrenOf(tree: Tree, parent: Element, tag: string): Element[] {
  return tree
    .childrenOf(parent)
    .filter((each): each is Element => each instanceof Element && each.localName === tag && !each.matches(ORNAMENT));
}
