import { isActing } from '../workflow/actions.js';
import { partsOf } from '../workflow/filters.js';
import type { Step } from '../workflow/steps.js';
import { variablesIn } from '../workflow/templates.js';
import type { Observation } from './observation.js';
import type { Templater } from './templater.js';

const NEXT_PAGE = /^((go to )?next( page)?|older|(load|show) more|more|((go to )?page )?\d+)?\W*$/i;
const SIGN_IN = /(log|sign).?(in|on)\b|\bauth/i;
const MAX_SIGN_IN_FIELDS = 3;

/** Finds the runs of actions that stand for one intent, and rewrites them so that it holds for other values too. */
export function withPatterns(given: Observation[], templater: Templater): Observation[] {
  const observations = withPaging(
    given.map((each) => ({ ...each })),
    templater,
  );
  markSegments(observations, templater);
  markOptional(observations);
  return observations;
}

/** Whether a variable's value names the element or its row. */
export function namesRecord({ step, element, named }: Observation, templater: Templater): boolean {
  if (named && 'target' in step && variablesIn(step.target).length > 0) return true;
  const row = element?.context?.kind === 'row' ? element.context.texts.map(({ text }) => text) : [];
  const texts = [element?.editable ? '' : element?.name, named && 'target' in step ? step.target?.within : '', ...row];
  return texts.some((text) => text && templater.mentions(text, 'chance'));
}

/** Clicks on "Next" that end at a variable's row become that step's way to turn pages. What was read on the way was the search. */
function withPaging(observations: Observation[], templater: Templater): Observation[] {
  const isTurn = ({ step, element }: Observation): boolean =>
    step.action === 'click' && element?.inPager === true && element.name !== '' && NEXT_PAGE.test(element.name);
  const result: Observation[] = [];
  for (const seen of observations) {
    if ((isActing(seen.step) || seen.step.action === 'read') && namesRecord(seen, templater)) {
      const start =
        result.findLastIndex((each) => !isTurn(each) && !/^(expect|hover|waitFor)$/.test(each.step.action)) + 1;
      const last = result.findLastIndex(isTurn);
      if (last >= start) seen.pager = result.splice(start, last + 1 - start).at(-1);
    }
    result.push(seen);
  }
  return result;
}

/** Neighbouring boxes that together got one variable each get their piece of it. */
function markSegments(observations: Observation[], templater: Templater): void {
  const acting = observations.filter(
    ({ step, element }) =>
      isActing(step) &&
      !(step.action === 'click' && element?.editable) &&
      !(step.action === 'press' && /^(Tab|ArrowRight)$/.test(step.key)),
  );
  const textOf = ({ step }: Observation): string =>
    step.action === 'type' && !step.text.includes('{{') && !templater.mentions(step.text, 'chance') ? step.text : '';
  for (const [name, value] of templater.variables) {
    for (let start = 0; start < acting.length; start++) {
      const end = acting.findIndex((each, index) => index >= start && textOf(each) === '');
      const run = acting.slice(start, end < 0 ? undefined : end);
      const filters = filtersOf(value, run.map(textOf));
      for (const [index, filter] of filters.entries()) {
        const seen = run[index] as Observation;
        Object.assign(seen, { segment: true, step: { ...seen.step, text: `{{${name}|${filter}}}` } });
      }
      // A click that only put the focus in a box would need a target of its own.
      for (const seen of filters.length > 0 ? observations : [])
        if (seen.step.action !== 'type' && run.slice(0, filters.length).some((box) => isSameElement(box, seen)))
          seen.segment = true;
    }
  }
}

function isSameElement({ element: a }: Observation, { element: b }: Observation): boolean {
  return a !== undefined && b !== undefined && a.role === b.role && a.name === b.name && a.position === b.position;
}

/** How the first of these texts are the pieces of a value: its parts in any order, or its characters in turn. */
function filtersOf(value: string, texts: string[]): string[] {
  const parts = partsOf(value);
  const indexes = texts.slice(0, parts.length).map((text, index) => {
    const same = parts.flatMap((part, at) => (part === text || Number(part) === Number(text) ? at : []));
    return same.length === 1
      ? (same[0] as number)
      : parts.every((part, at) => part === texts[at]) && !/^\d{4}-/.test(value)
        ? index
        : -1;
  });
  if (parts.length > 1 && !indexes.includes(-1) && new Set(indexes).size === parts.length)
    return indexes.map((at) => `part ${at + 1}/${parts.length}`);
  const filters: string[] = [];
  let done = '';
  for (const text of texts) {
    if (done === value || !value.startsWith(done + text)) break;
    filters.push(`chars ${Array.from(done).length + 1}-${Array.from(done + text).length}/${Array.from(value).length}`);
    done += text;
  }
  return done === value && filters.length > 1 ? filters : [];
}

/** A cookie banner, and a sign-in that opens a longer task, come only sometimes. */
function markOptional(observations: Observation[]): void {
  const mark = (seen: Observation, optional: Step['optional']): void => {
    seen.step = { ...seen.step, optional };
  };
  const hasWorkAfter = (index: number): boolean =>
    observations.slice(index + 1).some(({ step }) => isActing(step) || step.action === 'read');
  for (const [index, seen] of observations.entries())
    if (seen.step.action === 'click' && seen.element?.inBanner && hasWorkAfter(index)) mark(seen, true);

  const start = observations.findIndex(({ step }) => isActing(step) && !step.optional);
  const end = observations.findIndex(
    ({ step, element }, index) =>
      index >= start &&
      !step.optional &&
      ((step.action === 'click' && !element?.editable) || (step.action === 'press' && step.key === 'Enter')),
  );
  const group = start < 0 || end < 0 ? [] : observations.slice(start, end + 1);
  const typed = group.filter(({ step }) => step.action === 'type');
  const { name, place } = group.at(-1)?.element ?? {};
  const isSignIn =
    typed.length <= MAX_SIGN_IN_FIELDS &&
    typed.filter(({ element }) => element?.password).length === 1 &&
    typed.at(-1)?.element?.password === true &&
    [name, place?.submits, place?.path].some((each) => SIGN_IN.test(each ?? ''));
  if (isSignIn && hasWorkAfter(end))
    for (const seen of group) if (seen.step.action !== 'navigate') mark(seen, 'sign-in');
}
