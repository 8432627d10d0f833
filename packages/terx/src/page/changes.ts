import type { Change, PageClock } from './messages.js';
import { keyOf } from './names.js';
import { OPTION, withRoles } from './roles.js';
import { CARD, ROW } from './rows.js';
import type { Tree } from './tree.js';

const LIST = `table,ul,ol,select,${withRoles('listbox grid table treegrid tree list')}`;
/** What comes and goes by itself, or only repeats the page for a screen reader. */
const PASSING = `head,script,style,time,${withRoles('tooltip timer progressbar')}`;
const CLOCK = /\d:\d\d|\bago\b|just now/i;
const INPUT_EVENTS =
  'pointerdown mousedown pointerup mouseup click dblclick keydown keypress keyup beforeinput input change';
const MAX_REGIONS = 20;
const MAX_LEVELS = 12;
const AFTER_LOAD_MS = 100;
const MAX_FIELDS = 300;
const FIELDS_EVERY_MS = 25;
const FIELDS_FOR_MS = 15_000;
/** Timers that are overdue by more than this don't run at all, as in a sandboxed frame. */
const MAX_OVERDUE_MS = 2000;

/** Notes where the content of a document changes, in terms that hold for other values too. Recording and replay share it. */
export class ChangeLog {
  /** The lists that have changed since text was last entered. */
  lists: Element[] = [];
  readonly #stop = new AbortController();
  readonly #values = new WeakMap<Element, string>();
  #events: Event[] = [];
  #timer: ReturnType<typeof setInterval> | undefined;
  #watchedAt = 0;
  /** Undefined from an input until the next tick, since its handlers may still be at work. */
  #handledAt: number | undefined = 0;
  #ticks = { last: 0, beforeLast: 0 };

  constructor(
    private readonly tree: Tree,
    private readonly report: (change: Change) => void,
  ) {
    tree.listeners.add(this.#mutated);
    for (const type of INPUT_EVENTS.split(' '))
      addEventListener(type, this.#input, { capture: true, signal: this.#stop.signal });
    this.#watchFields();
  }

  /** Tells of what has changed up to now. */
  flush(): void {
    void this.tree.version;
    this.#compareFields();
  }

  /** A busy page gets its input late and runs its timers late, so a wait for its answer goes by these times. */
  clock(): PageClock {
    const now = Date.now();
    // Timers run in the order in which they are due, and the last tick was due after the one before it had run.
    const timersRunTo = this.#timer ? Math.max(this.#ticks.beforeLast, now - MAX_OVERDUE_MS) : now;
    return { now, inputHandledAt: this.#handledAt ?? now, timersRunTo };
  }

  close(): void {
    this.tree.listeners.delete(this.#mutated);
    this.#stop.abort();
    clearInterval(this.#timer);
  }

  readonly #input = (event: Event): void => {
    // What changed since the last tick answers the input before this one.
    if (/^(pointerdown|keydown|beforeinput)$/.test(event.type)) this.#compareFields();
    this.#handledAt = undefined;
    this.#events = [...this.#events.filter(isUnderWay), event];
    if (event.type === 'beforeinput') this.lists = [];
    // What the handlers write is read as soon as they have run, so that it does not pass for a late change.
    if (/^(input|change|click|keydown)$/.test(event.type))
      addEventListener(event.type, () => this.#compareFields(), { once: true, signal: this.#stop.signal });
    this.#watchFields();
  };

  /** A field's value changes with no mutation, so fields are compared for a while after each input. */
  #watchFields(): void {
    this.#watchedAt = Date.now();
    if (this.#timer) return;
    this.#ticks = { last: this.#watchedAt, beforeLast: this.#watchedAt };
    this.#compareFields();
    this.#timer = setInterval(() => {
      const now = Date.now();
      this.#ticks = { last: now, beforeLast: this.#ticks.last };
      this.#handledAt ??= now;
      this.#compareFields();
      if (now - this.#watchedAt < FIELDS_FOR_MS) return;
      clearInterval(this.#timer);
      this.#timer = undefined;
    }, FIELDS_EVERY_MS);
  }

  #compareFields(): void {
    const focused = this.tree.focused();
    for (const field of this.tree.query('input,textarea,select').slice(0, MAX_FIELDS) as HTMLInputElement[]) {
      const value = `${field.checked}${field.value}`;
      const known = this.#values.get(field) ?? value;
      this.#values.set(field, value);
      const wasGiven = field === focused || this.#events.some(({ target }) => target === field);
      if (known !== value && !wasGiven) this.#note(field, 'text');
    }
  }

  readonly #mutated = (records: MutationRecord[]): void => {
    if (document.readyState === 'loading') return;
    const regions = new Map<Element, Change['kind']>();
    for (const record of records) {
      const changed = record.type === 'childList' ? record.target : record.target.parentNode;
      const element = changed instanceof ShadowRoot ? changed.host : changed;
      if (!(element instanceof Element) || !element.isConnected || regions.size >= MAX_REGIONS) continue;
      const list = element.closest(LIST);
      const region = list ?? element;
      const kind = (regions.get(region) ?? 'added') === 'added' ? kindOf(record) : undefined;
      if (kind && !element.closest(PASSING)) regions.set(region, list && kind === 'added' ? 'list' : kind);
    }
    for (const [region, kind] of regions) {
      if (region.matches('ul,ol') && !this.lists.includes(region)) this.lists.push(region);
      const { width, height } = region.getBoundingClientRect();
      const unseen =
        !region.checkVisibility() ||
        (width <= 1 && height <= 1 && region.matches('[aria-live],[aria-live] *,[role=log]'));
      if (!unseen && !(region.firstElementChild === null && CLOCK.test(region.textContent ?? '')))
        this.#note(region, kind);
    }
  };

  #note(element: Element, kind: Change['kind']): void {
    const regions = regionsOf(this.tree, element);
    this.report({ regions, kind, at: Date.now(), atOnce: this.#events.some(isUnderWay), loading: isSettingUp() });
  }
}

/** The region that an element is, then those around it. */
export function regionsOf(tree: Tree, element: Element): string[] {
  return tree.ancestorsOf(element).slice(0, MAX_LEVELS).map(regionOf);
}

function isSettingUp(): boolean {
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return timing !== undefined && (timing.loadEventEnd === 0 || performance.now() - timing.loadEventEnd < AFTER_LOAD_MS);
}

function isUnderWay(event: Event): boolean {
  return event.eventPhase !== Event.NONE;
}

/** Up to three levels of tags, ending early at one that has a role or an id. Classes are left out: builds rename them. */
function regionOf(element: Element): string {
  const levels: string[] = [];
  for (let each: Element | null = element; each && levels.length < 3; each = each.parentElement) {
    const [role, key] = [each.getAttribute('role'), keyOf(each)];
    levels.unshift(each.localName + (role ? `[${role}]` : '') + (key ? `#${key}` : ''));
    if (role || key || each === document.body) break;
  }
  return levels.join('>');
}

/** Undefined for a mutation that leaves the content as it was, or only takes a message away. */
function kindOf(record: MutationRecord): Change['kind'] | undefined {
  if (record.type === 'characterData') return 'text';
  if (record.type === 'attributes') return wasFiltered(record) ? 'list' : undefined;
  const counts = (node: Node): boolean =>
    !(node instanceof Comment) &&
    Boolean(node.textContent?.trim()) &&
    !(node instanceof Element && (node.matches(PASSING) || node.querySelector(':scope > [role=tooltip]')));
  const [added, removed] = [record.addedNodes, record.removedNodes].map((nodes) =>
    Array.from(nodes).filter(counts),
  ) as [Node[], Node[]];
  if (record.target === document.body && removed.length === 0) return added.length > 0 ? 'added' : undefined;
  if ([...added, ...removed].some((node) => node instanceof Element && isListItem(node, record.target))) return 'list';
  if (added.length === 0) return undefined;
  return removed.length > 0 || added.some((node) => node instanceof Text) ? 'text' : 'added';
}

function wasFiltered({ target, attributeName, oldValue }: MutationRecord): boolean {
  const row = target as Element;
  if (!/^(hidden|style|class)$/.test(attributeName ?? '') || !isListItem(row, row.parentNode)) return false;
  const wasHidden =
    attributeName === 'hidden'
      ? oldValue !== null
      : /display: ?none|\b(hidden|hide|d-none|filtered)\b/.test(oldValue ?? '');
  return wasHidden || (!row.checkVisibility() && getComputedStyle(row).display !== 'contents');
}

function isListItem(element: Element, parent: Node | null): boolean {
  if (element.matches(`${ROW},${CARD},${OPTION},option`)) return true;
  if (!(parent instanceof Element) || parent === document.body || element.matches('[role=alert],[role=status]'))
    return false;
  const isLike = (each: Element | null): boolean =>
    each !== null &&
    each !== element &&
    each.localName === element.localName &&
    each.classList[0] === element.classList[0];
  return (
    parent.childElementCount > 1 &&
    [parent.firstElementChild, parent.lastElementChild].every((each) => each === element || isLike(each))
  );
}
