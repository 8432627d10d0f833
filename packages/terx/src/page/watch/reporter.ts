import type { Condition } from '../../workflow/steps.js';
import { partsHolding } from '../conditions.js';
import { contentOf, kindOf } from '../fields.js';
import { type ElementDescription, subjectOf } from '../lookalikes.js';
import type { Purpose } from '../messages.js';
import { Tree } from '../tree.js';
import type { Deed, Sighting, Source } from './messages.js';

const MAX_EMPTIED = 3;

/** A deed that has been told, and can be told again as it grows. */
export type Told = Extract<Sighting, { kind: 'deed' }>;

/** Tells Node of deeds, and of what changed between them without an event. */
export class Reporter {
  readonly tree = new Tree();
  /** The element that was clicked last. */
  previous: Element | undefined;
  readonly #fields = new WeakMap<Element, { id: number; state: string }>();
  #stored = storedState();
  #count = 0;

  constructor(
    readonly send: (sighting: Sighting) => void,
    private readonly postcondition: Condition,
  ) {}

  /** Describes the element now, before the page has reacted. Nothing is sent until `tell`. */
  prepare(deed: Deed, element: Element | undefined, source: Source = 'device'): Told {
    const subject = element && this.#subject(element, deed.action);
    const field = element && this.#fields.get(element)?.id;
    return { kind: 'deed', deed, serial: ++this.#count, subject, field, source, proven: this.#isProven(), ...place() };
  }

  tell(deed: Deed, element: Element | undefined, source?: Source): Told {
    const told = this.prepare(deed, element, source);
    this.send(told);
    return told;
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
    let emptied = 0;
    for (const element of this.tree.query('input,textarea,select,[contenteditable]')) {
      const state = stateOf(element);
      // A field that is new to us may have been set already.
      const known = this.#fields.get(element) ?? { id: ++this.#count, state: defaultStateOf(element) ?? state };
      this.#fields.set(element, known);
      if (known.state === state) continue;
      known.state = state;
      const cleared = kindOf(element) === 'text' && contentOf(element) === '' && emptied++ < MAX_EMPTIED;
      const subject = cleared ? this.#subject(element, 'type') : undefined;
      this.send({ kind: 'changed', field: known.id, emptied: subject, ...place() });
    }
    const stored = storedState();
    if (stored !== this.#stored) this.send({ kind: 'effect', what: 'storage', source: 'script' });
    this.#stored = stored;
  }

  #subject(element: Element, purpose: Purpose): ElementDescription {
    return subjectOf(this.tree, element, purpose, this.previous);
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

function place(): { origin: string; pageOrigin?: string } {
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
