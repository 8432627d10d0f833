import { centreOf, reaches } from './aim.js';
import type { Delivery } from './messages.js';
import type { Tree } from './tree.js';

const POINTER_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput', 'keyup'];
/** If our process dies in mid-step, the page must not stay deaf. */
const LIFETIME_MS = 30_000;

export interface Guard {
  /** Stops guarding, and says what became of the input. */
  release(): Delivery;
}

export interface Guarded {
  element: Element;
  /** Whether the target still means this element and no other. */
  isCurrent(): boolean;
}

/**
 * A page can change between the last check and the input's arrival. So the checks are made once more as the input
 * arrives, and input that would reach anything else is swallowed. Without `target`, all input is.
 */
export function guardInput(tree: Tree, input: 'pointer' | 'keys', target?: Guarded): Guard {
  const types = input === 'pointer' ? POINTER_EVENTS : KEY_EVENTS;
  const start = target && centreOf(target.element);
  let delivery: Delivery = 'unseen';

  const isOnTarget = (event: Event): boolean => {
    if (!target) return false;
    if (event instanceof MouseEvent) return reaches(tree, tree.elementAt(event.clientX, event.clientY), target.element);
    const focused = tree.focused();
    return focused !== undefined && tree.lineOf(focused).includes(target.element);
  };
  const hasMoved = (): boolean => {
    const now = target?.element.isConnected ? centreOf(target.element) : start;
    return Boolean(now && start && Math.hypot(now.x - start.x, now.y - start.y) > 2);
  };
  const admit = (event: Event): boolean => {
    if (delivery === 'blocked' || delivery === 'slipped') return false;
    if (delivery === 'unseen') {
      delivery = isOnTarget(event) && target?.isCurrent() ? 'delivered' : 'blocked';
      return delivery === 'delivered';
    }
    // A key may move the focus, and a press may open a menu: neither may then act on what has come instead.
    if (event.type === 'keyup' || event.type === 'mousedown' || isOnTarget(event)) return true;
    if (input === 'pointer' && hasMoved()) delivery = 'slipped';
    return false;
  };
  const listener = (event: Event): void => {
    if (!event.isTrusted) return;
    if (!admit(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === 'click') stop();
  };
  const stop = (): void => {
    clearTimeout(timer);
    for (const type of types) removeEventListener(type, listener, true);
  };
  const timer = setTimeout(stop, LIFETIME_MS);
  for (const type of types) addEventListener(type, listener, true);
  return {
    release() {
      stop();
      return delivery;
    },
  };
}
