import type { Obstacle, Point } from './messages.js';
import { sketch } from './names.js';
import { CONTROL, DIALOG } from './roles.js';
import type { Tree } from './tree.js';
import { boxOf, surfacesOf } from './visibility.js';

const STYLED_GEOMETRY = [
  'left',
  'top',
  'right',
  'bottom',
  'trans',
  'width',
  'height',
  'margin',
  'padding',
  'inset',
  '--',
]
  .map((property) => `[style*="${property}"]`)
  .join(',');
const GEOMETRY = /transform|translate|scale|left|top|right|bottom|width|height|margin|inset/i;
const STILL_MS = 34;
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.03, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
] as const;

/** Whether a click on `hit` is a click on `target`, and not on another control inside it or its label. */
export function reaches(tree: Tree, hit: Element | undefined, target: Element): boolean {
  if (!hit) return false;
  const labels = [...tree.labelsOf(target), ...surfacesOf(tree, target)];
  for (const each of tree.ancestorsOf(hit)) {
    if (each === target || labels.includes(each)) return true;
    if (each.matches(CONTROL) && !wraps(target, each)) return false;
  }
  return false;
}

/** As a tab wraps its link, or a combobox its field: one control, written as two. */
function wraps(outer: Element, inner: Element): boolean {
  return outer.matches(CONTROL) && outer.contains(inner) && outer.textContent?.trim() === inner.textContent?.trim();
}

export function centreOf(element: Element): Point {
  const box = boxOf(element);
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

export function scrollTo(element: Element, block: ScrollLogicalPosition = 'center'): void {
  element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
}

/** A point where a click lands on the target, after scrolling if need be; or what is in the way. */
export function pointOn(tree: Tree, target: Element, mayScroll = true): Point | Obstacle {
  const surfaces = surfacesOf(tree, target).filter((each) => boxOf(each).width > 1);
  // Each alignment in turn, because a sticky header or footer may cover one of them.
  for (const block of [undefined, 'center', 'end', 'start'] as const) {
    for (const surface of surfaces) {
      if (block && mayScroll) scrollTo(surface, block);
      const point = spotsOf(surface).find(({ x, y }) => reaches(tree, tree.elementAt(x, y), target));
      if (point) return point;
    }
  }
  return coverAt(tree, centreOf(surfaces[0] ?? target), target);
}

export function coverAt(tree: Tree, { x, y }: Point, target: Element): Obstacle {
  const hit = tree.elementAt(x, y);
  if (!hit) return { code: 'target_hidden', detail: 'lies outside the visible page' };
  const modal = tree.query('dialog:modal').find((each) => !each.contains(target));
  if (!modal && tree.ancestorsOf(target).includes(hit))
    return { code: 'target_disabled', detail: 'does not take the pointer' };
  const cover = tree.closest(hit, DIALOG);
  const named = modal ?? (cover && !cover.contains(target) ? cover : hit);
  return { code: 'target_covered', detail: `is covered by ${sketch(tree, named)}` };
}

function spotsOf(element: Element): Point[] {
  return [...Array.from(element.getClientRects()).slice(0, 3), boxOf(element)].flatMap((box) => {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    return width < 1 || height < 1 ? [] : SPOTS.map(([x, y]) => ({ x: left + width * x, y: top + height * y }));
  });
}

/** Smooth movement comes from an animation or from a script that writes styles. Where the page has neither, nothing moves. */
export function mayMove(tree: Tree): boolean {
  return runningAnimations(tree).length > 0 || tree.roots.some((root) => root.querySelector(STYLED_GEOMETRY));
}

function runningAnimations(tree: Tree): Animation[] {
  return tree.roots.flatMap((root) => root.getAnimations()).filter((each) => each.playState === 'running');
}

/** Whether the element keeps its place over some frames. */
export async function isStill(tree: Tree, element: Element): Promise<boolean> {
  const line = tree.ancestorsOf(element);
  if (runningAnimations(tree).some((each) => willMove(each, line))) return false;
  const before = centreOf(element);
  const until = performance.now() + STILL_MS;
  for (let frames = 0; frames < 2 || performance.now() < until; frames++) {
    await nextFrame();
    const now = centreOf(element);
    if (Math.abs(now.x - before.x) > 0.1 || Math.abs(now.y - before.y) > 0.1) return false;
  }
  return true;
}

function willMove({ effect }: Animation, line: Element[]): boolean {
  if (!(effect instanceof KeyframeEffect) || effect.pseudoElement || !line.includes(effect.target as Element))
    return false;
  if (effect.getComputedTiming().endTime === Number.POSITIVE_INFINITY) return false;
  return effect
    .getKeyframes()
    .some((frame) => Object.keys(frame).some((key) => GEOMETRY.test(key) && !/color/i.test(key)));
}

export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    // A frame that is scrolled out of sight draws nothing.
    const timer = setTimeout(resolve, 250);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

/** A point of a frame's document, as a point of the document that holds the frame. */
export function throughFrame(frame: HTMLElement, { x, y }: Point): Point {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  return {
    x: box.left + ((frame.clientLeft + Number.parseFloat(style.paddingLeft) + x) * box.width) / frame.offsetWidth,
    y: box.top + ((frame.clientTop + Number.parseFloat(style.paddingTop) + y) * box.height) / frame.offsetHeight,
  };
}

/** Scrolls the innermost box at the middle of the view that can go that way. Returns whether any did. */
export function scrollMiddle(tree: Tree, { x, y }: Point): boolean {
  const middle = tree.elementAt(innerWidth / 2, innerHeight / 2) ?? document.documentElement;
  return tree.ancestorsOf(middle).some((each) => {
    const before = each.scrollLeft + each.scrollTop;
    each.scrollBy({ left: x, top: y, behavior: 'instant' });
    return each.scrollLeft + each.scrollTop !== before;
  });
}
