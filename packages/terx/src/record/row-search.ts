import { normalize } from '../text.js';
import type { Observation } from './observation.js';
import { namesRecord } from './patterns.js';
import type { Templater } from './templater.js';

/** The same for two reads of one row. */
export function rowOf({ read }: Observation): string {
  return JSON.stringify(read?.items.map(({ element }) => [element.context?.texts, element.key, element.label]));
}

/** Tells which of the reads before an action only looked for the row that a variable names. A replay finds that by itself. */
export class RowSearch {
  /** The text that names the action's row. */
  readonly #name: string | undefined;
  readonly #isRecordNext: boolean;

  constructor(
    private readonly next: Observation,
    private readonly reads: Observation[],
    private readonly templater: Templater,
  ) {
    this.#isRecordNext = namesRecord(next, templater);
    this.#name = next.element?.rowTexts.find((text) => this.#isRecordNext && templater.mentions(text, 'chance'));
  }

  /** Whether all that it read is in the action's row. */
  isInRow({ read }: Observation): boolean {
    const { items = [] } = read ?? {};
    return items.length > 0 && items.every(({ element }) => element.rowTexts.includes(this.#name as string));
  }

  isName(text: string): boolean {
    return normalize(text) === this.#name;
  }

  /** Whether the read was part of the search. If it was of the whole of the row found, the action is told so. */
  takes(seen: Observation): boolean {
    const { call, count = 0, items } = seen.read as NonNullable<Observation['read']>;
    if (!this.#isRecordNext) return false;
    if (count > 1) return !(items.length > 1 && items.every(({ element }) => this.#isOfRecord(seen, element)));
    const keyOf = ({ read }: Observation): string | undefined => read?.call.key.replace(/\bnth=\d+/, 'nth');
    const loop = this.reads.filter((each) => call.key !== '' && each.read?.count === 1 && keyOf(each) === keyOf(seen));
    const isOneCall = new Set(loop.filter(({ read }) => read?.call.key === call.key).map(rowOf)).size > 1;
    const [item] = items;
    if (!item || !this.isInRow(seen)) {
      const isListed = item !== undefined && item.element.rowTexts.length > 0;
      return isOneCall || (isListed && loop.some((each) => this.isInRow(each)));
    }
    if (!isOneCall && !/\bnth=\d/.test(call.key)) return false;
    // Whatever else was read in the row that was found is a premise.
    if (!this.templater.mentions(item.text, 'chance')) return false;
    // Without the name among them, all of these texts must be the same again.
    const texts = item.element.rowTexts.filter(
      (each) => normalize(item.text).includes(each) && (isOneCall || each !== this.#name),
    );
    this.next.readInRow = [...(this.next.readInRow ?? []), texts];
    return true;
  }

  #isOfRecord(seen: Observation, element: Observation['element']): boolean {
    return this.isInRow(seen) || namesRecord({ ...seen, element }, this.templater);
  }
}
