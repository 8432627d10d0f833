import { isActing } from '../workflow/actions.js';
import type { Observation } from './observation.js';
import { RowSearch, rowOf } from './row-search.js';
import type { Templater } from './templater.js';

/**
 * Keeps, of what a script read, what it may have gone by: one observation for each element. It leaves out waits, reads
 * after the last action, and the search for a row that a variable names.
 */
export function withPremises(observations: Observation[], templater: Templater): Observation[] {
  const changesPage = ({ step }: Observation): boolean => isActing(step) || step.action === 'navigate';
  const result: Observation[] = [];
  const reads: Observation[] = [];
  for (const [index, seen] of observations.entries()) {
    if (seen.read) {
      if (observations.slice(index).some(changesPage)) reads.push(seen);
      continue;
    }
    if (seen.step.action !== 'hover') result.push(...premisesBefore(seen, reads.splice(0), templater));
    result.push(seen);
  }
  return result;
}

function premisesBefore(next: Observation, reads: Observation[], templater: Templater): Observation[] {
  const keyOf = ({ read }: Observation): string | undefined => read?.call.key;
  const search = new RowSearch(next, reads, templater);
  return reads.flatMap((seen, index): Observation[] => {
    const { call, count, items } = seen.read as NonNullable<Observation['read']>;
    const repeats = reads.filter((each) => call.key !== '' && keyOf(each) === call.key);
    // Of a loop that waits for one element, only the last look counts.
    const isRepeated = reads
      .slice(index + 1)
      .some(
        (each) =>
          repeats.includes(each) &&
          (!search.isInRow(seen) || search.isInRow(each)) &&
          (count !== 1 || each.read?.count !== 1 || /^\S+ \S/.test(call.key) || rowOf(each) === rowOf(seen)),
      );
    if (seen.step.action === 'expect' && seen.step.title !== undefined) return isRepeated ? [] : [seen];
    // The key that follows is written as the choice of its option, which a replay looks for itself.
    if (next.choices && items.length > 0 && items.every(({ element }) => element.role === 'option')) return [];
    if (search.takes(seen) || isRepeated || (repeats.length > 1 && count === undefined)) return [];
    if (call.what === 'presence' && (next.step.optional || (next.wasLookedFor && count === 1))) return [];
    if (call.absent && count === 0) return [{ ...seen, step: { action: 'expect', absent: call.absent } }];
    if (count === undefined || items.length < count || (call.what === 'presence' && count > 1)) {
      templater.reject(
        'unrecorded_read',
        'The script read something that Terx can not find again as one element, such as a list or a response, and may have gone by it. Read that element through a locator or selector of the page, or read it before the run and pass it in "variables".',
      );
      return [];
    }
    return items.flatMap(({ element, text }) => {
      // A box that is looked at and then set ends in the same state either way, unless that state was worked out.
      const isSetNext = next.step.action === 'setChecked' && next.call?.method !== 'setChecked';
      if (isSetNext && element.checked !== undefined && element.label === next.element?.label) return [];
      if (search.isInRow(seen) && search.isName(text)) return [];
      const step = {
        action: 'expect',
        text: call.what === 'content' ? text : undefined,
        attribute: call.attribute,
      } as const;
      return { ...seen, step, element, ofList: call.what === 'content' && (count > 1 || !call.first) };
    });
  });
}
