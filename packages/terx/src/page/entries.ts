import { normalize } from '../text.js';
import { contentOf } from './fields.js';
import { isFormatted, showsAll } from './formatting.js';
import { holdersOf } from './rows.js';
import type { Tree } from './tree.js';

interface Entry {
  before: string;
  after?: string;
  /** Finds the field again, should the page draw it anew. */
  findAgain?(): Element | undefined;
  /** A press or a key has committed it, so the page may have completed it, or made a tag of it. */
  committed?: boolean;
}

/** Fields set since the last click or key, with what they held before and after. A page may undo an entry after its read-back. */
export class Entries {
  readonly #fields = new Map<Element, Entry>();

  constructor(private readonly tree: Tree) {}

  begin(field: Element, entry: Partial<Pick<Entry, 'before' | 'findAgain'>> = {}): void {
    this.#followRedraws();
    this.#fields.set(field, { before: contentOf(field), ...entry });
  }

  /** The field has been read back, and holds what it was given. */
  confirm(field: Element): void {
    this.#followRedraws();
    const entry = this.#fields.get(field);
    if (entry) entry.after = contentOf(field);
  }

  /** The entry that has the focus. Its `change` and `blur` handlers have yet to run. */
  focused(): Element | undefined {
    const field = this.tree.focused();
    return field && this.#fields.has(field) ? field : undefined;
  }

  commit(): void {
    for (const entry of this.#fields.values()) entry.committed = true;
  }

  clear(): void {
    this.#fields.clear();
  }

  /** A field that the page has since put back, cut or filled with something else. Formatting is none of these. */
  undone(): Element | undefined {
    this.#followRedraws();
    for (const [field, { before, after, committed }] of this.#fields) {
      const now = contentOf(field);
      if (after === undefined || now === after || !field.isConnected) continue;
      if (committed && wasTaken(this.tree, after, now)) continue;
      const cut = after.trim().startsWith(now) && now !== after.trim() && !(now && Number(now) === Number(after));
      const completes = field.matches('[role=combobox],[aria-autocomplete],[list]');
      if (showsAll(after, now) && !field.matches('[type=password]')) continue;
      if (now === before || cut || !(completes || isFormatted(after, now))) return field;
    }
    return undefined;
  }

  #followRedraws(): void {
    for (const [field, entry] of [...this.#fields]) {
      const successor = field.isConnected ? undefined : entry.findAgain?.();
      if (!successor) continue;
      this.#fields.delete(field);
      if (!this.#fields.has(successor)) this.#fields.set(successor, entry);
    }
  }
}

/** Whether the page has made a tag of what a field was given, or completed it. */
export function wasTaken(tree: Tree, given: string, now: string): boolean {
  if (now === '') return holdersOf(tree, normalize(given)).length > 0;
  return /\p{L}/u.test(given) && now.toLowerCase().startsWith(given.toLowerCase());
}
