import { isActing } from '../workflow/actions.js';
import type { Observation } from './observation.js';
import { namesRecord } from './patterns.js';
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
  const rowOf = ({ read }: Observation): string =>
    JSON.stringify(read?.items.map(({ element }) => [element.context?.texts, element.key, element.label]));
  const keyOf = ({ read }: Observation): string | undefined => read?.call.key;
  const isRecordNext = namesRecord(next, templater);
  return reads.flatMap((seen, index): Observation[] => {
    const { call, count, items } = seen.read as NonNullable<Observation['read']>;
    const repeats = reads.filter((each) => call.key !== '' && keyOf(each) === call.key);
    // A loop over rows that ends at a variable's row was the search for it.
    const isSearch =
      isRecordNext &&
      !isOfOneRecord(seen, templater) &&
      ((count ?? 0) > 1 || new Set(repeats.filter(({ read }) => read?.count === 1).map(rowOf)).size > 1);
    // Of a loop that waits for one element, only the last look counts.
    const isRepeated = reads
      .slice(index + 1)
      .some(
        (each) =>
          repeats.includes(each) &&
          (count !== 1 || each.read?.count !== 1 || /^\S+ \S/.test(call.key) || rowOf(each) === rowOf(seen)),
      );
    // The key that follows is written as the choice of its option, which a replay looks for itself.
    if (next.choices && items.length > 0 && items.every(({ element }) => element.role === 'option')) return [];
    if (isSearch || isRepeated || (repeats.length > 1 && count === undefined)) return [];
    if (call.what === 'presence' && (next.step.optional || (next.wasLookedFor && count === 1))) return [];
    if (call.absent && count === 0) return [{ ...seen, step: { action: 'expect', absent: call.absent } }];
    if (count === undefined || items.length < count || (call.what === 'presence' && count > 1)) {
      templater.reject(
        'unrecorded_read',
        'The script read something that Terx can not find again as one element, and may have gone by it. Read that element through a locator or selector of the page, or read it before the run and pass it in "variables".',
      );
      return [];
    }
    return items.flatMap(({ element, text }) => {
      // A box that is looked at and then set ends in the same state either way.
      if (next.step.action === 'setChecked' && element.checked !== undefined && element.label === next.element?.label)
        return [];
      const step = {
        action: 'expect',
        text: call.what === 'content' ? text : undefined,
        attribute: call.attribute,
      } as const;
      return { ...seen, step, element };
    });
  });
}

/** Whether it read several elements that are all of a variable's record, as the cells of its row are. */
function isOfOneRecord(seen: Observation, templater: Templater): boolean {
  const items = seen.read?.items ?? [];
  return items.length > 1 && items.every(({ element }) => namesRecord({ ...seen, element }, templater));
}
