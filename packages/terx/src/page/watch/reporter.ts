import type { Condition } from '../../workflow/steps.js';
import { ChangeLog } from '../changes.js';
import { partsHolding, showsAny } from '../conditions.js';
import { describe } from '../describe.js';
import { contentOf, kindOf } from '../fields.js';
import { watchChoice, watchPick } from '../lists.js';
import type { Change, ElementDescription, Purpose } from '../messages.js';
import { piecesOf, rowOf } from '../rows.js';
import { Tree } from '../tree.js';
import type { Action, ActionMessage, Origins, Source, WatchMessage } from './messages.js';

const MAX_EMPTIED = 3;
/** A region that keeps changing is told of this often. */
const CHANGE_EVERY_MS = 20;

/** Tells Node of actions, and of what changed between them without an event. */
export class Reporter {
  readonly tree = new Tree();
  /** The element that was clicked last. */
  previous: Element | undefined;
  /** The element whose presence a script asked about last. */
  lookedFor: Element | undefined;
  /** The elements that a script has read several at a time, since its last action. */
  readTogether = new Set<Element>();
  /** What it has waited to see. */
  readonly awaited: Condition[] = [];
  scrolled = false;
  readonly changes = new ChangeLog(this.tree, (change) => this.#changed(change));
  readonly #changedAt = new Map<string, number>();
  #showsChoice: (() => boolean) | undefined;
  #picks: (() => boolean) | undefined;
  readonly #fields = new WeakMap<Element, { id: number; state: string }>();
  #stored = storedState();
  #count = 0;

  constructor(
    readonly send: (message: WatchMessage) => void,
    private readonly postcondition: Condition,
  ) {}

  /** Describes the element now, before the page has reacted. Nothing is sent until `tell`. */
  prepare(action: Action, element: Element | undefined, source: Source = 'device'): ActionMessage {
    const purpose = action.action === 'doubleClick' || action.action === 'drag' ? 'click' : action.action;
    const message: ActionMessage = {
      kind: 'action',
      action,
      serial: ++this.#count,
      element: element && this.describe(element, purpose),
      field: element && this.#fields.get(element)?.id,
      source,
      proven: this.#isProven(),
      scrolled: this.scrolled,
      wasLookedFor: element && this.lookedFor?.contains(element),
      at: Date.now(),
      ...origins(),
    };
    this.scrolled = false;
    if (!element || action.action === 'hover' || source === 'script') return message;
    const passed = this.awaited.splice(0).filter((each) => !showsAny(this.tree, each));
    return { ...message, passed, readInRow: this.#takeReadInRow(element) };
  }

  tell(action: Action, element: Element | undefined, source?: Source): ActionMessage {
    const message = this.prepare(action, element, source);
    this.send(message);
    return message;
  }

  /** Call as an option is chosen. Node is told once the choice shows. */
  choosing(option: Element, opener: Element | undefined): void {
    this.#showsChoice = watchChoice(this.tree, option, opener);
  }

  /** The same for anything else that is clicked, which may turn out to have been a choice. */
  clicking(element: Element): void {
    this.#picks = watchPick(this.tree, element, this.previous);
  }

  /** Call before new input, which may hide a choice or seem to show it. */
  endChoice(): void {
    this.#showsChoice = this.#picks = undefined;
  }

  /** Takes a field's present state as explained. */
  accept(field: Element): void {
    const known = this.#fields.get(field) ?? { id: ++this.#count, state: '' };
    const group = field.matches('[type=radio]') ? this.tree.query('input[type=radio]') : [];
    this.#fields.set(field, { ...known, state: stateOf(field) });
    for (const radio of group) Object.assign(this.#fields.get(radio) ?? {}, { state: stateOf(radio) });
  }

  /** Scans the document, and tells of the fields and the storage that have changed since the last time. */
  compare(): void {
    this.tree.scan();
    if (this.#showsChoice?.()) {
      this.send({ kind: 'outcome', what: 'showsChoice' });
      this.endChoice();
    }
    if (this.#picks?.()) {
      this.send({ kind: 'outcome', what: 'picks' });
      this.endChoice();
    }
    let emptied = 0;
    for (const element of this.tree.query('input,textarea,select,[contenteditable]')) {
      const state = stateOf(element);
      // A field that is new to us may have been set already.
      const known = this.#fields.get(element) ?? { id: ++this.#count, state: defaultStateOf(element) ?? state };
      this.#fields.set(element, known);
      if (known.state === state) continue;
      known.state = state;
      const cleared = kindOf(element) === 'text' && contentOf(element) === '' && emptied++ < MAX_EMPTIED;

      this.send({
        kind: 'changed',
        at: Date.now(),
        field: known.id,
        emptied: cleared ? this.describe(element, 'type') : undefined,
        ...origins(),
      });
    }
    const stored = storedState();
    if (stored !== this.#stored) this.send({ kind: 'activity', what: 'storage', source: 'script' });
    this.#stored = stored;
  }

  describe(element: Element, purpose: Purpose, mayBeRow = false): ElementDescription {
    return describe(this.tree, element, { purpose, previous: this.previous, mayBeRow });
  }

  close(): void {
    this.changes.close();
    this.tree.close();
  }

  #changed(change: Change): void {
    const key = `${change.regions[0]} ${change.kind} ${change.atOnce}`;
    if (change.at - (this.#changedAt.get(key) ?? 0) < CHANGE_EVERY_MS) return;
    this.#changedAt.set(key, change.at);
    this.send({ kind: 'change', change });
  }

  #takeReadInRow(element: Element): string[][] {
    const row = this.readTogether.size > 0 ? rowOf(this.tree, element) : undefined;
    const own = [...this.readTogether].filter((each) => row?.contains(each));
    this.readTogether.clear();
    return own.map((each) => piecesOf(this.tree, each).map(({ text }) => text));
  }

  #isProven(): boolean {
    const parts = Object.keys(this.postcondition).length;
    try {
      return parts > 0 && partsHolding(this.tree, this.postcondition).length === parts;
    } catch {
      // A selector that isn't one is reported when the postcondition is checked.
      return false;
    }
  }
}

export function origins(): Origins {
  return { origin: self.origin, pageOrigin: Array.from(location.ancestorOrigins).at(-1) };
}

function stateOf(element: Element): string {
  if (element instanceof HTMLSelectElement) return Array.from(element.selectedOptions, (each) => each.value).join('\0');
  if (element instanceof HTMLInputElement) return `${element.checked}${element.value}`;
  return element instanceof HTMLTextAreaElement ? element.value : (element.textContent ?? '');
}

function defaultStateOf(element: Element): string | undefined {
  if (element instanceof HTMLTextAreaElement) return element.defaultValue;
  if (element instanceof HTMLSelectElement)
    return element.multiple
      ? undefined
      : (Array.from(element.options).find((each) => each.defaultSelected) ?? element.options[0])?.value;
  if (!(element instanceof HTMLInputElement)) return undefined;
  return `${element.defaultChecked}${kindOf(element) === 'text' ? element.defaultValue : element.value}`;
}

function storedState(): string {
  try {
    return JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie]);
  } catch {
    // A sandboxed document has no storage.
    return '';
  }
}
