import type { Condition, OptionKey } from '../workflow/steps.js';
import type { Rank } from '../workflow/target.js';
import { hasValue, isChecked, isMixed, placeCaret, setValue } from './fields.js';
import { choicesUnder, isSelected, optionsUnder, watchChoice } from './lists.js';
import type { Choices, Delivery, DirectAim, DirectQuery, Obstacle } from './messages.js';
import { rowTextsOf } from './records.js';
import { ROW } from './rows.js';
import { CHANGED, TargetApi } from './target-api.js';

/** Sets fields and lists, and reads them back. With its bases, it is all that Node calls in a document's isolated world. */
export class PageApi extends TargetApi {
  rowTexts(ref: number): string[] {
    return rowTextsOf(this.tree, this.element(ref));
  }

  /** Undoes the selection that typing would replace. */
  placeCaret(ref: number, where: 'start' | 'end'): void {
    placeCaret(this.element(ref), where);
  }

  /** The options that are open under a field. `refs` are their elements. */
  choices(ref: number): Choices & { refs: number[] } {
    const field = this.element(ref);
    const changed = this.changeLog?.lists ?? [];
    const { options, active = options[0] } = optionsUnder(this.tree, field, changed);
    this.opener = field;
    if (active) this.choiceShows = watchChoice(this.tree, active, field);
    return { ...choicesUnder(this.tree, field, changed), refs: options.map((each) => this.refOf(each)) };
  }

  /** Whether the option that was aimed at last now shows in its field. */
  showsChoice(): boolean {
    return this.choiceShows?.() ?? true;
  }

  /** The field that takes the search of the list that was opened last. */
  searchField(): number | undefined {
    const fields = [this.tree.focused(), this.opener, this.opener?.querySelector('input')];
    const field = fields.find((each) => each?.matches('input:read-write'));
    return field ? this.refOf(field) : undefined;
  }

  /** Whether a file input still has files. If it does, they must stay until the next click or key. */
  hasFiles(ref: number): boolean {
    const input = this.element(ref) as HTMLInputElement;
    if (!input.files?.length) return false;
    this.entries.begin(input, { before: '' });
    this.entries.confirm(input);
    return true;
  }

  /** Ends a run's last click. If that has made `proof` true, nothing is left to do here, and this closes too. */
  releaseLast(ref: number, proof: Condition): { delivery: Delivery; proven: boolean } {
    const delivery = this.releaseActivated(ref);
    const proven = delivery === 'delivered' && this.holdsAtOnce(proof);
    if (proven) this.close();
    return { delivery, proven };
  }

  /** Ends typing, and reads the field back. Only if it holds the text does the focus move on, to the `next` target. */
  async releaseTyped(
    ref: number,
    text: string,
    next?: DirectQuery,
  ): Promise<{ delivery: Delivery; held: boolean; next?: DirectAim }> {
    const delivery = this.release();
    const held = this.hasValue(ref, text);
    return { delivery, held, next: next && held && delivery === 'delivered' ? await this.aimAlone(next) : undefined };
  }

  hasValue(ref: number, text: string, by?: OptionKey): boolean {
    const element = this.#successorOf(ref);
    const held = hasValue(element, text, by);
    if (!held) return false;
    this.entries.confirm(element);
    this.entered.note(element);
    return true;
  }

  setValue(ref: number, text: string, by?: OptionKey, at?: Rank): Obstacle | undefined {
    this.release();
    const element = this.element(ref);
    if (!this.isCurrent(element)) return CHANGED;
    this.entries.begin(element, { findAgain: this.finder() });
    return setValue(element, text, by, at);
  }

  /** Reads a checkbox back. One that has left the page has taken its click. */
  hasState(ref: number, checked: boolean): boolean {
    if ((this.isChecked(ref) ?? checked) !== checked) return false;
    const element = this.#successorOf(ref);
    this.entered.note(element);
    // A list may give a row's checkbox to the next record, once this one is done.
    if (element instanceof HTMLInputElement && !this.tree.closest(element, ROW)) {
      this.entries.begin(element, { before: String(!checked) });
      this.entries.confirm(element);
    }
    return true;
  }

  /** Undefined when the element has left the page. */
  isChecked(ref: number): boolean | undefined {
    const element = this.#successorOf(ref);
    return element.isConnected ? (isChecked(element) ?? isSelected(element)) : undefined;
  }

  isMixed(ref: number): boolean {
    return isMixed(this.#successorOf(ref));
  }

  /** Some pages draw a field anew on each change. */
  #successorOf(ref: number): Element {
    const element = this.element(ref);
    return element.isConnected ? element : (this.onlyMatch() ?? element);
  }
}
