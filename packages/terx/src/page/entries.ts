import { contentOf } from './fields.js';
import { isChanging } from './text.js';

/** Fields set since the last click or key, with what they held before and after. A page may undo an entry after its read-back. */
export class Entries {
  readonly #fields = new Map<Element, { before: string; after?: string }>();

  begin(field: Element, before = contentOf(field)): void {
    this.#fields.set(field, { before });
  }

  /** The field has been read back, and holds what it was given. */
  confirm(field: Element): void {
    const entry = this.#fields.get(field);
    if (entry) entry.after = contentOf(field);
  }

  clear(): void {
    this.#fields.clear();
  }

  /** A field that the page has since put back, cut or filled with something else. Formatting is none of these. */
  undone(): Element | undefined {
    for (const [field, { before, after }] of this.#fields) {
      const now = contentOf(field);
      if (after === undefined || now === after || !field.isConnected) continue;
      const cut = after.trim().startsWith(now) && now !== after.trim();
      const completes = field.matches('[role=combobox],[aria-autocomplete],[list]');
      if (now === before || cut || !(completes || isFormatted(after, now))) return field;
    }
    return undefined;
  }
}

function isFormatted(given: string, now: string): boolean {
  if (/^\d+$/.test(given)) return now.replace(/\D/g, '').includes(given.replace(/^0+/, ''));
  // Dates, amounts and telephone numbers have too many spellings to compare.
  if (!/\p{L}/u.test(given) || isChanging(given) || isChanging(now)) return true;
  const words = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
  return words(now).includes(words(given)) || words(now).replaceAll(' ', '') === words(given).replaceAll(' ', '');
}
