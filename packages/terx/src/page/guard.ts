import { centreOf, reaches } from './aim.js';
import type { Entries } from './entries.js';
import { contentOf } from './fields.js';
import type { Delivery } from './messages.js';
import { CONTROL } from './roles.js';
import type { Tree } from './tree.js';

const POINTER_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput', 'keyup'];
/** A suggestion is often taken on the press, and goes when its field loses the focus. */
const SUGGESTION = '[role=option],[role=menuitem]';
/** If our process dies in mid-step, the page must not stay deaf. */
const LIFETIME_MS = 30_000;

export interface Guard {
  /** Stops guarding, and says what became of the input. */
  release(): Delivery;
  /** Swallows the rest of the input. */
  block(): void;
}

export interface Guarded {
  element: Element;
  /** Whether the target still means this element and no other. */
  isCurrent(): boolean;
  /** For a click or a key, which hands the page what was entered. */
  entries?: Entries;
}

/**
 * A page can change between the last check and the input's arrival. So the checks are made once more as the input
 * arrives, and input that would reach anything else is swallowed. Without `target`, all input is.
 */
export function guardInput(tree: Tree, input: 'pointer' | 'keys', target?: Guarded): Guard {
  const types = input === 'pointer' ? POINTER_EVENTS : KEY_EVENTS;
  const start = target && centreOf(target.element);
  const field = target?.entries?.focused();
  const content = field && contentOf(field);
  let delivery: Delivery = 'unseen';
  let committing = false;

  const isOnTarget = (event: Event): boolean => {
    if (!target) return false;
    if (event instanceof MouseEvent) return reaches(tree, tree.elementAt(event.clientX, event.clientY), target.element);
    const focused = tree.focused();
    return focused !== undefined && tree.ancestorsOf(focused).includes(target.element);
  };
  const isOpen = (): boolean => target?.element.getAttribute('aria-expanded') === 'true';
  const wasOpen = isOpen();
  const hasMoved = (): boolean => {
    // A list that opens on the press may lock the page's scrolling, which shifts it.
    if (isOpen() && !wasOpen) return false;
    // One that has gone or hidden itself has taken the press.
    const now = target?.element.checkVisibility() ? centreOf(target.element) : start;
    return Boolean(now && start && Math.hypot(now.x - start.x, now.y - start.y) > 2);
  };
  const isSound = (event: Event): boolean =>
    isOnTarget(event) && target?.isCurrent() === true && !target.entries?.undone();
  const admit = (event: Event): boolean => {
    if (delivery === 'blocked' || delivery === 'slipped') return false;
    if (delivery === 'unseen') {
      delivery = isSound(event) ? 'delivered' : 'blocked';
      return delivery === 'delivered';
    }
    if (committing && event.type === 'pointerup' && !isSound(event)) {
      delivery = 'slipped';
      return false;
    }
    // A key may move the focus, and a press may open a menu: neither may then act on what has come instead.
    if (event.type === 'keyup' || event.type === 'mousedown' || isOnTarget(event)) return true;
    if (input === 'pointer' && hasMoved()) delivery = 'slipped';
    return false;
  };
  const listener = (event: Event): void => {
    if (!admit(event)) swallow(event);
    else if (event.type === 'click') stop();
  };
  // A typed field's `change` and `blur` handlers run in mid-input: after the press or key, before the click or submit.
  // If all is well once the page has seen the first half, what is amiss at the second is their doing.
  const beforeCommit = (event: Event): void => {
    committing = !event.defaultPrevented && field !== undefined && contentOf(field) === content && isSound(event);
    if (committing) target?.entries?.commit();
  };
  const beforeSubmit = (event: Event): void => {
    if (committing && target?.entries?.undone()) delivery = 'slipped';
    committing = false;
    if (delivery === 'slipped') swallow(event);
  };
  // Keys that go to a frame pass by every listener here.
  const keepFromFrames = (): void => {
    if (delivery === 'delivered' || !tree.focused()?.matches('iframe,frame')) return;
    delivery = 'blocked';
    (target?.element as HTMLElement | undefined)?.focus({ preventScroll: true });
  };

  const listening = new AbortController();
  const stop = (): void => {
    clearTimeout(timer);
    listening.abort();
  };
  const timer = setTimeout(stop, LIFETIME_MS);
  const listen = (type: string, handle: (event: Event) => void, capture: boolean): void =>
    addEventListener(type, (event) => event.isTrusted && handle(event), { capture, signal: listening.signal });
  for (const type of types) listen(type, listener, true);
  if (input === 'keys' && target) listen('blur', () => queueMicrotask(keepFromFrames), false);
  if (field && input === 'keys') {
    listen('keypress', beforeCommit, false);
    for (const type of ['click', 'submit']) listen(type, beforeSubmit, true);
  } else if (field && target?.element.matches(CONTROL) && !tree.closest(target.element, SUGGESTION)) {
    listen('mousedown', beforeCommit, false);
  }
  return {
    block() {
      delivery = 'slipped';
    },
    release() {
      stop();
      return delivery;
    },
  };
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
