import { normalize } from '../text.js';
import { givenName, isColumn } from './names.js';
import { CONTROL, DIALOG, HEADING, withRoles } from './roles.js';
import type { Tree } from './tree.js';

export const ROW = `tr,li,article,${withRoles('row listitem article treeitem')}`;
export const CARD = '[class~=card],[class$=-card],[class*="-card "]';
export const PAGE = 'html,body,main,[role=main]';
export const NOT_CONTENT = `script,style,select,textarea,output,time,[aria-live],${withRoles('status alert timer tooltip')}`;
const NAMED_CONTAINER = `:is(${DIALOG},${ROW},section,form,fieldset,${withRoles('group region form')}):is([aria-label],[aria-labelledby])`;

export interface Piece {
  element: Element;
  text: string;
}

export function ownText(element: Element): string {
  let text = '';
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text) text += node.data;
    else if (node instanceof Element) text += ' ';
  }
  return normalize(text);
}

function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === 'contents';
}

/** The texts that describe a container: not its buttons, its fields' labels or its messages, nor the target itself. */
export function piecesOf(tree: Tree, container: Element, target?: Element, limit = 24): Piece[] {
  const pieces: Piece[] = [];
  const visit = (element: Element): void => {
    if (element === target || pieces.length >= limit || !isShown(element)) return;
    if (element !== container) {
      if (element.matches(NOT_CONTENT) || (element.matches(CONTROL) && !element.matches('a,[role=link]'))) return;
      const control = element instanceof HTMLLabelElement ? element.control : null;
      if (control && (control === target || !control.matches('[type=checkbox],[type=radio]'))) return;
    }
    const text = ownText(element);
    if (/[\p{L}\p{N}]/u.test(text)) pieces.push({ element, text });
    for (const child of tree.childrenOf(element)) if (child instanceof Element) visit(child);
  };
  visit(container);
  return pieces;
}

/** A quick test that rules out most boxes which don't hold a text. */
export function mayHold(box: Element, text: string): boolean {
  const content = box.textContent ?? '';
  return (
    (text.match(/[A-Za-z0-9]+/g) ?? []).every((word) => content.includes(word)) ||
    box.shadowRoot !== null ||
    box.matches(NAMED_CONTAINER) ||
    box.querySelector('input[value]:read-write') !== null
  );
}

/** The visible elements that hold just this text. With `scope`, a page with no shadow roots is searched only there. */
export function holdersOf(tree: Tree, text: string, column?: string, scope?: Element): Element[] {
  const holders = new Set<Element>();
  const box = tree.roots.length === 1 ? scope && (scope.parentElement?.closest(`${ROW},${CARD}`) ?? scope) : undefined;
  const query = (selector: string): Element[] =>
    box ? [box, ...box.querySelectorAll(selector)].filter((each) => each.matches(selector)) : tree.query(selector);
  for (const root of box ? [box] : tree.roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const start = normalize((node as Text).data);
      if (!start || !text.startsWith(start)) continue;
      for (let element = node.parentElement; element; element = element.parentElement) {
        const whole = normalize(element.textContent ?? '');
        if ((whole === text && !isPartOfWord(element)) || ownText(element) === text) holders.add(element);
        if (holders.has(element) || whole.length > text.length) break;
      }
    }
  }
  for (const each of query(NAMED_CONTAINER)) if (givenName(tree, each) === text) holders.add(each);
  for (const field of query(`:is(${ROW}) input[value]:not([type=password])`) as HTMLInputElement[]) {
    if (field.value === text && field.defaultValue === text) holders.add(field);
  }
  return [...holders].filter((each) => isShown(each) && (!column || isColumn(each, column)));
}

/** Whether an element's own text is only the start or end of a name, as in `Ann <b>Lee</b>`. */
export function isPartOfName(holder: Element, text: string): boolean {
  if (ownText(holder) !== text) return false;
  const stressed = Array.from(holder.querySelectorAll(':scope > :is(b,strong,em,mark)'));
  return stressed.some((each) => /^\p{Lu}\p{Ll}/u.test(ownText(each)));
}

/** As the highlighted "Ann" is in "Anna" and in "Ann Lee". */
function isPartOfWord(element: Element): boolean {
  const before = element.previousSibling instanceof Text ? element.previousSibling.data : '';
  const after = element.nextSibling instanceof Text ? element.nextSibling.data : '';
  if (element.matches('mark,[class*=highlight]')) return `${before}${after}`.trim() !== '';
  return (
    getComputedStyle(element).display === 'inline' && (/[\p{L}\p{N}]$/u.test(before) || /^[\p{L}\p{N}]/u.test(after))
  );
}

/** Siblings of one make, as the rows of a list are. */
export function isAlike(a: Element, b: Element): boolean {
  if (a.localName !== b.localName) return false;
  if (a.classList.length === 0 || b.classList.length === 0) return true;
  return Array.from(a.classList).some((name) => b.classList.contains(name));
}

/** The neighbours that are built as this element is, and have text of their own. */
export function twinsOf(tree: Tree, element: Element): Element[] {
  if (element.matches('td,th,[role=cell],[role=gridcell]')) return [];
  const start = element.firstElementChild;
  return [element.previousElementSibling, element.nextElementSibling].filter((each): each is Element => {
    if (!each || !isAlike(each, element) || each.className !== element.className) return false;
    return each.firstElementChild?.localName === start?.localName && piecesOf(tree, each, undefined, 1).length > 0;
  });
}

/** The element, or the nearest box around it, that is one record of a list. */
export function rowOf(tree: Tree, element: Element): Element | undefined {
  const around = tree.ancestorsOf(element);
  return (
    around.find((each) => each.matches(`${ROW},${CARD}`)) ??
    around.slice(1, 5).find((each) => !isPage(each) && twinsOf(tree, each).length > 0)
  );
}

/** The other records that show in a row's list, up to `limit`. */
export function otherRowsOf(row: Element, limit: number): Element[] {
  const others: Element[] = [];
  for (let each = row.parentElement?.firstElementChild; each && others.length < limit; each = each.nextElementSibling) {
    if (each !== row && isRecordLike(each, row)) others.push(each);
  }
  return others;
}

export function isRecordLike(element: Element, row: Element): boolean {
  const heads = element.querySelector('th:not([scope=row]),[role=columnheader]') && !element.querySelector('td');
  return isAlike(element, row) && !heads && isShown(element) && Boolean(element.textContent?.trim());
}

/** The candidates that share the nearest row or card with a holder of the text. */
export function besideHolders(
  tree: Tree,
  holders: Element[],
  candidates: Element[],
  names?: (holder: Element, candidate: Element) => boolean,
): Element[] {
  if (holders.length === 0) return [];
  const below = new Map<Element, Element[]>();
  for (const candidate of candidates) {
    for (const ancestor of tree.ancestorsOf(candidate)) {
      const list = below.get(ancestor);
      if (list) list.push(candidate);
      else below.set(ancestor, [candidate]);
    }
  }
  const found = new Set<Element>();
  for (const holder of holders) {
    const line = tree.ancestorsOf(holder);
    // The search ends at the holder's own row: what lies beyond belongs to another record.
    const top = line.findIndex((each) => below.has(each) || each.matches(`${ROW},${CARD},${DIALOG}`));
    const container = line[top];
    if (!container || isPage(container)) continue;
    for (const candidate of below.get(container) ?? []) {
      if (isInAnotherRecord(tree, container, line.slice(0, top).reverse(), candidate)) continue;
      if (!names || names(holder, candidate)) found.add(candidate);
    }
  }
  return [...found];
}

export function isPage(element: Element): boolean {
  if (element.matches(`${ROW},${CARD},${DIALOG}`)) return false;
  return element.matches(PAGE) || element.querySelector('main,[role=main]') !== null;
}

/** `path` leads from the container down to the holder. */
function isInAnotherRecord(tree: Tree, container: Element, path: Element[], candidate: Element): boolean {
  const line = tree.ancestorsOf(candidate);
  const between = line.slice(1, Math.max(1, line.indexOf(container)));
  const hasText = (element: Element): boolean => piecesOf(tree, element, candidate, 1).length > 0;
  const branch = between.at(-1);
  if (!branch) return hasLookalikeBetween(path[0], candidate);
  const titled = path.length === 0 ? container.matches(NAMED_CONTAINER) : path.some((each) => each.matches(HEADING));
  const records = between.filter((each) => each.matches(`${ROW},${CARD}`) && hasText(each));
  if (records.length > 0 && !titled) return true;
  if (container.matches(ROW)) return records.some((each) => each.localName === container.localName);
  if (hasLookalike(branch, path, candidate) || hasLookalikeBetween(path[0], branch)) return true;
  if (titled || container.matches(`${CARD},${DIALOG}`)) return false;
  const foreign = path.some((each) => each.matches('header,nav,aside,footer')) && container.querySelector('nav,h1');
  const listed = between.some((each) => each !== branch && hasText(each) && twinsOf(tree, each).length > 0);
  return Boolean(foreign) || listed || between.some((each) => each.querySelector(`:scope > :is(${HEADING})`));
}

/** Whether the candidate's branch has its own text just where the holder's branch has the holder. */
function hasLookalike(element: Element, path: Element[], candidate: Element): boolean {
  const [step, ...rest] = path;
  if (!step || element === candidate || !isAlike(element, step)) return false;
  if (rest.length === 0) return ownText(element) !== '';
  return Array.from(element.children).some((child) => hasLookalike(child, rest, candidate));
}

/** In a flat list (title, button, title, button), a title owns only what comes before the next one. */
function hasLookalikeBetween(title: Element | undefined, branch: Element): boolean {
  if (!title?.matches(`${HEADING},dt`)) return false;
  for (let each = branch.previousElementSibling; each; each = each.previousElementSibling) {
    if (each.localName === title.localName) return each !== title;
  }
  return Array.from(title.parentElement?.children ?? []).some((each) => each !== title && isAlike(each, title));
}
