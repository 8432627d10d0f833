import type { Tree } from './tree.js';

/** `faint` is laid out but transparent, as a row's buttons often are until the pointer comes. */
export type Visibility = 'shown' | 'faint' | 'hidden';

const RESTYLED = 'input:is([type=checkbox],[type=radio],[type=file]),select';

const OPENS_LIST = ':is([role=combobox],[aria-haspopup=listbox])';

export function visibilityOfBox(element: Element): Visibility {
  if (!element.checkVisibility({ visibilityProperty: true })) {
    const child = getComputedStyle(element).display === 'contents' ? element.firstElementChild : undefined;
    return child ? visibilityOfBox(child) : 'hidden';
  }
  const box = boxOf(element);
  if (box.width <= 1 || box.height <= 1) return 'hidden';
  const beforeThePage = box.right + scrollX <= 0 || box.bottom + scrollY <= 0;
  if (isOutOfReach(element, beforeThePage)) return 'hidden';
  return element.checkVisibility({ opacityProperty: true }) ? 'shown' : 'faint';
}

/** An element that holds only floated or positioned children has no size of its own. */
export function boxOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  const child = element.firstElementChild;
  return (box.width === 0 || box.height === 0) && child ? boxOf(child) : box;
}

/** Whether its text can't be seen, since it or a box around it is folded shut or parked beyond the screen. */
export function isTuckedAway(element: Element): boolean {
  return (element !== document.body && isFolded(element)) || isOutOfReach(element, false);
}

function isFolded(element: Element): boolean {
  const { overflow, display } = getComputedStyle(element);
  const clips = overflow !== 'visible' && display !== 'inline' && display !== 'contents';
  return clips && (element.clientHeight === 0 || element.clientWidth === 0);
}

/** Inside something folded shut, or parked where no scrolling leads. */
function isOutOfReach(element: Element, beforeThePage: boolean): boolean {
  let scrolled = false;
  let escapes = false;
  for (let each: Element | null = element; each && each !== document.body; each = each.parentElement) {
    const { position } = getComputedStyle(each);
    if (each !== element && isFolded(each) && !(escapes && position === 'static')) return true;
    scrolled ||= beforeThePage && (each.scrollTop !== 0 || each.scrollLeft !== 0);
    escapes ||= position === 'absolute';
    if (position === 'fixed') {
      const box = each.getBoundingClientRect();
      if (box.left >= innerWidth || box.top >= innerHeight) return true;
      break;
    }
  }
  return beforeThePage && !scrolled && document.dir !== 'rtl';
}

/** What a person would click to reach an element: itself, or the label of a restyled control. */
export function surfacesOf(tree: Tree, element: Element): Element[] {
  // A slider's own input is clipped away inside the thumb that is drawn for it.
  if (element.matches('input[type=range]') && element.parentElement?.childElementCount === 1)
    return [element, element.parentElement];
  return [element, ...(element.matches(RESTYLED) ? tree.labelsOf(element) : drawnBoxesOf(element))];
}

/** The boxes that are drawn for a list's field which takes no typing, and is shrunk to a dot. Outermost first. */
export function drawnBoxesOf(element: Element): Element[] {
  if (!element.matches(`input[readonly]${OPENS_LIST}`) || !element.checkVisibility()) return [];
  const { width, height } = element.getBoundingClientRect();
  const boxes = width <= 1 || height <= 1 ? [element.parentElement?.parentElement, element.parentElement] : [];
  return boxes.filter((box): box is HTMLElement => box?.querySelectorAll('input:not([type=hidden])').length === 1);
}

export function visibilityOf(tree: Tree, element: Element): Visibility {
  const parent = tree.parentOf(element);
  const restyled = element.matches(RESTYLED);
  const hider = tree.closest(restyled && parent ? parent : element, '[aria-hidden=true],[inert]');
  if (
    hider &&
    !(isPictureOnly(hider, element) && visibilityOf(tree, tree.parentOf(hider) ?? document.body) === 'shown')
  )
    return 'hidden';
  const seen = surfacesOf(tree, element).map(visibilityOfBox);
  if (seen.includes('shown')) return 'shown';
  if (!seen.includes('faint')) return 'hidden';
  // The parts of an empty date show only once their field has the focus.
  const field = element.matches('[role=spinbutton]') && element.closest('[role=group]');
  if (field) return visibilityOfBox(field);
  // A transparent control that lies over its own drawing.
  return restyled && parent && visibilityOfBox(parent) === 'shown' ? 'shown' : 'faint';
}

/** A grip or an icon is hidden from screen readers, and is still there for the pointer. */
function isPictureOnly(hider: Element, element: Element): boolean {
  const isBare =
    element.matches(':is(div,span,i):is(:not([role]),[role=presentation],[role=none])') &&
    !hider.matches('[inert],html,body');
  return isBare && !hider.textContent?.trim() && !hider.querySelector('input,select,textarea,iframe');
}

export function isDisabled(tree: Tree, element: Element): boolean {
  // Components that draw their own button take the attribute too.
  return (
    element.matches(':disabled,[disabled]:not([disabled=false])') ||
    tree.closest(element, '[aria-disabled=true]') !== undefined
  );
}
