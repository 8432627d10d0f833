import { hasParts, normalize, undecorated, withoutCount } from '../text.js';
import type { Target } from '../workflow/target.js';
import { centreOf } from './aim.js';
import { drawnListOf } from './lists.js';
import type { Query } from './messages.js';
import {
  boxClassOf,
  captionOf,
  columnOf,
  givenName,
  iconOf,
  isColumn,
  keyOf,
  nameOf,
  steadyNameOf,
  testIdOf,
} from './names.js';
import { hasPosition, isOnlyResult, isSameLink, listNameOf } from './records.js';
import { CONTROL, canonicalRole, DIALOG, hasRole, NAMED_BY_CONTENT, roleOf, selectorOf } from './roles.js';
import { besideHolders, holdersOf, isPartOfName, ROW } from './rows.js';
import { onlyMentions } from './slots.js';
import type { Tree } from './tree.js';
import { visibilityOf } from './visibility.js';

export interface Matches {
  elements: Element[];
  near?: 'hidden' | 'elsewhere';
  /** The row whose hidden button the pointer might reveal. */
  row?: Element;
}

export interface Known {
  /** The element that was clicked last. */
  previous?: Element;
  /** Elements to which Chrome itself gives the wanted role and name. */
  native: Element[];
  /** The element that the caller pointed at. While it is on the page, the target means no other. */
  pointed?: Element;
  /** Rows that need not be looked at. */
  skipped?: Set<Element>;
  /** Keeps the matches that hold another match. */
  nested?: boolean;
  /** Whether an option can belong to the list that was opened last. */
  isOption?(option: Element): boolean;
}

/** Every element of this document that the target could mean. Acting needs exactly one. */
export function findMatches(tree: Tree, query: Query, known: Known): Matches {
  const { target, purpose } = query;
  if (known.pointed?.isConnected) {
    const hidden = purpose !== 'upload' && visibilityOf(tree, known.pointed) === 'hidden';
    return hidden
      ? { elements: [], near: 'hidden' }
      : { elements: [purpose === 'select' ? drawnListOf(known.pointed) : known.pointed] };
  }
  const role = canonicalRole(target.role);
  const within = target.within === undefined ? undefined : normalize(target.within);
  const holders =
    within === undefined
      ? undefined
      : holdersOf(tree, within, target.column).filter((each) => !isPartOfName(each, within));
  const { skipped } = known;
  const found = poolOf(tree, query, role, holders).filter((each) => !skipped?.has(each.closest(ROW) as Element));
  const pool = holders || known.native.length > 0 ? [...new Set([...found, ...known.native])] : found;
  let near: Matches['near'];
  let row: Element | undefined;

  for (const isNamed of nameTests(tree, query, role, known)) {
    let named = pool.filter(
      (each) => (hasRole(each, role) || known.native.includes(each)) && isNamed(each) && hasSignals(tree, each, target),
    );
    if (role === 'option' && purpose === 'select' && known.isOption) named = named.filter(known.isOption);
    if (role === 'generic' && !known.nested) named = innermost(named);
    if (role === 'generic' && !known.nested && purpose !== 'read') named = named.map(controlShowing);
    if (role === 'textbox') named = withOwnRole(named, query.recorded);
    if (named.length === 0) continue;
    const inRow = holders ? namedBy(tree, holders, named, target.slot) : named;
    const placed = inRow.filter(
      (each) =>
        !(query.notPrevious && each === known.previous) &&
        (!query.recorded || role === 'option' || Boolean(tree.closest(each, DIALOG)) === Boolean(target.dialog)),
    );
    const anchored = withAnchor(tree, placed, target).filter((each) => isInList(tree, each, target));
    const usable = mostVisible(
      tree,
      target.anchor?.selects || target.list !== undefined || target.onlyResult ? anchored : placed,
      query,
    );
    if (usable.length > 1 || usable.some((each) => anchored.includes(each)))
      return { elements: purpose === 'select' ? [...new Set(usable.map(drawnListOf))] : asOneLink(tree, usable) };
    near = anchored.length > 0 ? 'hidden' : 'elsewhere';
    if (anchored.length === 1 && anchored[0] && purpose !== 'read') row = tree.closest(anchored[0], ROW);
    // The name exists here, so a looser reading of it could only find something else.
    if (named.some((each) => visibilityOf(tree, each) !== 'hidden') && !holders) break;
  }
  if (holders?.length === 0) near = 'elsewhere';
  return { elements: [], near, row };
}

/** Of links that are all the same, one that is on top. */
function asOneLink(tree: Tree, elements: Element[]): Element[] {
  const [first, ...others] = elements;
  if (!first || others.length === 0 || !others.every((each) => isSameLink(tree, first, each))) return elements;
  const isOnTop = (link: Element): boolean => {
    const { x, y } = centreOf(link);
    return link.contains(tree.elementAt(x, y) ?? null);
  };
  return [elements.find(isOnTop) ?? first];
}

function poolOf(tree: Tree, { purpose }: Query, role: string, holders: Element[] | undefined): Element[] {
  const selector = purpose === 'upload' ? `input[type=file],${selectorOf(role)}` : selectorOf(role);
  const rows = holders?.map((holder) => tree.closest(holder, ROW));
  // In a long table, only the rows that hold the text are worth naming.
  return rows?.every(Boolean) && tree.roots.length === 1
    ? rows.flatMap((row) => (row ? [...(row.matches(selector) ? [row] : []), ...row.querySelectorAll(selector)] : []))
    : tree.query(selector);
}

/** From the strictest reading of the name to the loosest. */
function nameTests(tree: Tree, { target, purpose }: Query, role: string, known: Known): ((each: Element) => boolean)[] {
  const wanted = normalize(target.name);
  const reading = purpose === 'read';
  const isUnnamed = (each: Element): boolean => (reading ? givenName(tree, each) : nameOf(tree, each, role)) === '';
  const { nameParts } = target;
  if (nameParts) return [(each) => hasParts(nameOf(tree, each, role), nameParts)];
  if (wanted === '') {
    // An icon glyph is a name that normalising removes.
    const glyphs = Array.from(target.name.trim(), (each) => each.codePointAt(0)?.toString(16)).join(' ');
    if (glyphs) return [(each) => isUnnamed(each) && iconOf(each) === glyphs];
    return [
      reading || target.testId !== undefined || (role === 'generic' && (target.key ?? target.className))
        ? () => true
        : isUnnamed,
    ];
  }
  if (target.anyCount) return [(each) => withoutCount(nameOf(tree, each, role)) === withoutCount(wanted)];
  const mayHave = quickTest(tree, role, wanted);
  return [
    (each) =>
      mayHave(each) &&
      (nameOf(tree, each, role) === wanted || (role === 'combobox' && steadyNameOf(tree, each) === wanted)),
    (each) => mayHave(each) && [true, false].some((plain) => undecorated(nameOf(tree, each, role, plain)) === wanted),
    (each) => known.native.includes(each),
    (each) =>
      (reading || !NAMED_BY_CONTENT.test(role) || !each.textContent?.trim()) &&
      (testIdOf(each) === wanted || (role !== 'generic' && captionOf(tree, each) === undecorated(wanted))) &&
      isUnnamed(each),
  ];
}

/** Rules out, without asking for styles, the elements whose plain text can't be the name. */
function quickTest(tree: Tree, role: string, wanted: string): (each: Element) => boolean {
  const word = wanted.split(/[^A-Za-z0-9\u00c0-\u1fff\u3040-\ud7ff]+/).reduce((a, b) => (b.length > a.length ? b : a));

  if (!NAMED_BY_CONTENT.test(role)) return () => true;
  const labelled = new Set(tree.query('[aria-label],[aria-labelledby]'));
  return (each) => {
    if (labelled.has(each) && each.hasAttribute('aria-labelledby')) return true;
    const text = normalize((labelled.has(each) && each.getAttribute('aria-label')) || each.textContent || '');
    if (text.includes(word) || (role !== 'generic' && text === '')) return true;
    if (role === 'generic') return false;
    if (tree.labelsOf(each).length > 0 || (tree.roots.length > 1 && tree.shadowOf(each))) return true;
    return each.firstElementChild !== null && each.querySelector('img,svg,slot,[aria-label],[title]') !== null;
  };
}

function hasSignals(
  tree: Tree,
  element: Element,
  { testId, caption, key, icon, className, boxClass, position }: Target,
): boolean {
  return (
    (position === undefined || hasPosition(element, position)) &&
    (className === undefined || element.classList.contains(className)) &&
    (boxClass === undefined || boxClassOf(element) === boxClass) &&
    (testId === undefined || testIdOf(element) === testId) &&
    (key === undefined || keyOf(element) === key) &&
    (caption === undefined ||
      (captionOf(tree, element) ?? '') === normalize(caption) ||
      (columnOf(element) !== undefined && isColumn(element, caption))) &&
    (icon === undefined || iconOf(element) === icon)
  );
}

function isInList(tree: Tree, element: Element, { list, onlyResult }: Target): boolean {
  return (
    (list === undefined || listNameOf(tree, element) === normalize(list)) &&
    (!onlyResult || isOnlyResult(tree, element))
  );
}

/** Search boxes and the like answer to `textbox` only where no plain one does. A recording knows which it was. */
function withOwnRole(elements: Element[], recorded: boolean): Element[] {
  const plain = elements.filter((each) => !/^(searchbox|spinbutton|combobox)$/.test(roleOf(each)));
  return recorded || plain.length > 0 ? plain : elements;
}

function innermost(elements: Element[]): Element[] {
  return elements.filter((each, index) => !each.contains(elements[index + 1] ?? null));
}

/** The words of a button or a link mean that control, and not the box around it. */
function controlShowing(box: Element): Element {
  const text = box.textContent?.trim();
  return (text && Array.from(box.querySelectorAll(CONTROL)).find((each) => each.textContent?.trim() === text)) || box;
}

function namedBy(tree: Tree, holders: Element[], elements: Element[], slot: string | undefined): Element[] {
  if (slot === undefined) return besideHolders(tree, holders, elements);
  return besideHolders(tree, holders, elements, (holder, element) => !onlyMentions(tree, holder, element, slot));
}

function withAnchor(tree: Tree, elements: Element[], { anchor }: Target): Element[] {
  let left = elements;
  for (const { text, column, slot } of anchor?.texts ?? []) {
    const beside = namedBy(tree, holdersOf(tree, normalize(text), column), elements, slot);
    left = left.filter((each) => beside.includes(each));
  }
  return left;
}

/** Drops hidden twins. A transparent button in another row is no twin: it waits for the pointer. */
function mostVisible(tree: Tree, elements: Element[], { purpose, recorded }: Query): Element[] {
  const shown: Element[] = [];
  const faint: Element[] = [];
  for (const each of elements) {
    const visibility = visibilityOf(tree, each);
    if (visibility === 'shown') shown.push(each);
    else if (visibility === 'faint') faint.push(each);
  }
  if (shown.length === 0 && purpose === 'upload') return elements.filter((each) => each.matches('input[type=file]'));
  if (shown.length === 0) return purpose === 'read' ? [] : faint;
  const modal = shown.filter((each) => tree.closest(each, ':modal,[aria-modal=true]'));
  if (!recorded && modal.length > 0) return modal;
  const rows = new Set(shown.map((each) => tree.closest(each, ROW)));
  return [...shown, ...faint.filter((each) => tree.closest(each, ROW) && !rows.has(tree.closest(each, ROW)))];
}
