import { isChecked, kindOf } from '../fields.js';
import { CONTROL, OPTION, roleOf, withRoles } from '../roles.js';
import { otherRowsOf, piecesOf, ROW, rowOf } from '../rows.js';
import type { Tree } from '../tree.js';
import { drawnBoxesOf, isDisabled } from '../visibility.js';
import type { ActionMessage } from './messages.js';
import type { Reporter } from './reporter.js';

const DRAG_PIXELS = 12;
/** A program moves the pointer straight to what it means; a hand passes over much that it doesn't. */
const DELIBERATE_MOVES = 6;
const MAX_HOVERS = 3;
const MAX_ROWS = 100;

/** Whether a click on it sets a state that a replay can read first. */
export function isCheckable(element: Element): boolean {
  return /checkbox|radio|switch/.test(roleOf(element)) && isChecked(element) !== undefined;
}

export function stateAfterClick(element: Element): boolean {
  return roleOf(element).endsWith('radio') || !isChecked(element);
}

/** Turns real pointer events into actions on the element that was hit. */
export class Pointer {
  #down: { x: number; y: number; element: Element; version: number; event: Event; message?: ActionMessage } | undefined;
  #hovered: Element[] = [];
  #moves = 0;
  #menus = 0;
  /** Where the rows beside the pressed one were. A list may reorder itself while a row is dragged. */
  #rows: { row: Element; box: DOMRect }[] = [];
  /** The first click of what may become a double click. */
  #first: ActionMessage | undefined;

  constructor(private readonly reporter: Reporter) {}

  move({ clientX, clientY }: MouseEvent): void {
    const hit = this.reporter.tree.elementAt(clientX, clientY);
    const element = hit && meantBy(this.reporter.tree, hit);
    this.#moves++;
    if (element) this.#hovered = [...this.#hovered.filter((each) => each !== element).slice(-8), element];
  }

  /** The action is told at the press, since a menu may open or the page may leave before the click. */
  down(event: MouseEvent): void {
    const { reporter } = this;
    const { tree } = reporter;
    const hit = tree.elementAt(event.clientX, event.clientY) ?? document.documentElement;
    const element = meantBy(tree, hit);
    const hovers = this.#hoversBefore(element);
    this.#down = { x: event.clientX, y: event.clientY, element, version: tree.version, event };
    this.#menus = menusOf(tree);
    const own = rowOf(tree, element);
    this.#rows = (own ? otherRowsOf(own, MAX_ROWS) : []).map((row) => ({ row, box: row.getBoundingClientRect() }));
    // The change that follows in a list, a picker or a file input is the action.
    const indirect = kindOf(element) === 'select' || kindOf(element) === 'picker' || element.matches('[type=file]');
    if (indirect || isBackground(element) || isDisabled(tree, element)) return;
    const problem = problemWith(event, element, tree);
    if (problem) {
      reporter.send({ kind: 'unsupported', what: problem });
      return;
    }
    for (const each of hovers) reporter.tell({ action: 'hover' }, each);
    this.#down.message = reporter.tell(
      isCheckable(element) ? { action: 'setChecked', checked: stateAfterClick(element) } : { action: 'click' },
      element,
    );
    if (element.matches(OPTION)) reporter.choosing(element, reporter.previous);
    else reporter.clicking(element);
    reporter.previous = element;
  }

  /** Only `mousedown` carries the count of clicks. */
  counted({ detail, clientX, clientY }: MouseEvent): void {
    // The first click on an option of a list box has chosen it. A page may take the second as a command.
    const hit = detail === 2 ? this.reporter.tree.elementAt(clientX, clientY) : undefined;
    if (hit instanceof HTMLOptionElement) this.reporter.tell({ action: 'doubleClick' }, hit);
    const { message, element } = this.#down ?? {};
    const first = this.#first;
    if (detail < 2) this.#first = message;
    if (detail < 2 || !message || !element) return;
    this.reporter.send({ kind: 'retract', serial: message.serial });
    if (kindOf(element) === 'text' && first?.element?.editable) return;
    if (detail === 2 && first?.action.action === 'click')
      this.reporter.send({ ...first, at: Date.now(), action: { action: 'doubleClick' } });
    else this.reporter.send({ kind: 'unsupported', what: 'several quick clicks' });
  }

  /** `passed` is the last press that got beyond the window. */
  up({ clientX, clientY }: MouseEvent, passed: Event | undefined): void {
    const down = this.#down;
    if (down?.message && down.event !== passed && down.event.defaultPrevented) {
      // Playwright swallows a trial click, and one that would land on the wrong element, before the page sees it.
      this.reporter.send({ kind: 'retract', serial: down.message.serial });
      return;
    }
    if (!down?.message || kindOf(down.element) === 'text') return;
    if (Math.hypot(clientX - down.x, clientY - down.y) > DRAG_PIXELS) this.drop({ clientX, clientY });
  }

  /** The press has turned out to be a drag, which ends here. */
  drop({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): void {
    const { reporter } = this;
    const { message, element } = this.#down ?? {};
    this.#down = undefined;
    const isUnder = ({ left, right, top, bottom }: DOMRect): boolean =>
      clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
    const displaced = this.#rows.find(({ row, box }) => isUnder(box) && !isUnder(row.getBoundingClientRect()));
    const hit = displaced
      ? piecesOf(reporter.tree, displaced.row, undefined, 1)[0]?.element
      : element && dropZoneAt(clientX, clientY, element);
    if (!message || !hit) {
      reporter.send({ kind: 'unsupported', what: 'a drag that does not end on another element' });
      return;
    }
    const box = displaced?.box ?? hit.getBoundingClientRect();
    const share = (part: number): number => Math.round(Math.min(1, Math.max(0, part)) * 100) / 100;
    const at = { x: share((clientX - box.left) / box.width), y: share((clientY - box.top) / box.height) };
    const to = reporter.describe(hit, hit.firstElementChild || !hit.textContent?.trim() ? 'read' : 'hover');
    if (hit.firstElementChild && to.namedByContent) to.name = '';
    reporter.send({ ...message, at: Date.now(), action: { action: 'drag', to, at } });
  }

  /** Call when the page has handled a click. One on the background counts only if the page reacted. */
  clicked(): void {
    const down = this.#down;
    this.#down = undefined;
    // An item of a menu may say that it can be ticked, and only open the next level.
    const opened =
      down?.element.matches('[role^=menuitem][aria-checked=false]') && menusOf(this.reporter.tree) !== this.#menus;
    if (
      opened &&
      down?.message?.action.action === 'setChecked' &&
      down.message.action.checked &&
      down.element.checkVisibility()
    )
      this.reporter.send({ ...down.message, action: { action: 'click' } });
    if (down && isBackground(down.element) && this.reporter.tree.version !== down.version)
      this.reporter.send({ kind: 'unsupported', what: 'a click on the background, to which the page reacted' });
  }

  /** The elements that the pointer passed over and that may have revealed the target, as a menu's title does. */
  #hoversBefore(target: Element): Element[] {
    const { tree } = this.reporter;
    const line = tree.ancestorsOf(target);
    const deliberate = this.#moves <= DELIBERATE_MOVES;
    const passed = this.#hovered.filter((each) => {
      if (each === target || !each.isConnected || isBackground(each)) return false;
      const around = tree.ancestorsOf(each);
      const shared = line.findIndex((ancestor) => around.includes(ancestor));
      const floats = line.slice(0, shared).some((box) => /absolute|fixed/.test(getComputedStyle(box).position));
      // A replay brings the pointer to a row by itself.
      const row = tree.closest(target, ROW);
      if (row && row === tree.closest(each, ROW) && !floats) return false;
      return deliberate || (floats && around.indexOf(line[shared] as Element) <= 1 && !isBackground(line[shared]));
    });
    this.#hovered = [];
    this.#moves = 0;
    return passed.slice(-MAX_HOVERS);
  }
}

function menusOf(tree: Tree): number {
  return tree.query('[role=menu]').length;
}

function isBackground(element: Element | undefined): boolean {
  return !element || element.matches('html,body');
}

/** What lies under a dragged element and the copy of it that may follow the pointer. */
function dropZoneAt(x: number, y: number, dragged: Element): Element | undefined {
  const text = dragged.textContent?.trim();
  const hit = document
    .elementsFromPoint(x, y)
    .find((each) => !dragged.contains(each) && (!text || each.textContent?.trim() !== text));
  return isBackground(hit) || hit?.contains(dragged) ? undefined : hit;
}

function problemWith(event: MouseEvent, element: Element, tree: Tree): string | undefined {
  if (event.button !== 0) return 'a click of the right or middle button';
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return 'a click with a key held down';
  if (element.matches('canvas,video,[role=slider]')) return 'a click whose effect depends on where it lands';
  const unopened = tree.suspects.includes(element) && element.localName.includes('-');
  return unopened ? 'a click inside a component that had only just appeared' : undefined;
}

/** The control that a click on `hit` operates, or else the element that the page made clickable. */
function meantBy(tree: Tree, hit: Element): Element {
  const line = tree.ancestorsOf(hit);
  for (const each of line) {
    if (each instanceof HTMLOptionElement) return each.closest('select') ?? each;
    if (each.matches(CONTROL)) return each;
    if (each instanceof HTMLLabelElement && each.control) return each.control;
  }
  const field = hit.querySelector('input');
  if (field && drawnBoxesOf(field).includes(hit)) return field;
  // A picture inside a clickable box is the box's; words are a target by themselves.
  if (hit.textContent?.trim() && !(hit instanceof SVGElement)) return hit;
  const clickable = `[onclick],[aria-label],[title],[data-testid],img[alt],${withRoles('treeitem')}`;
  return line.slice(0, 4).find((each) => each.matches(clickable)) ?? hit;
}
