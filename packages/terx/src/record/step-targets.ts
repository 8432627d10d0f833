import { type Step, targetOf } from '../workflow/steps.js';
import { describeTarget, type Target } from '../workflow/target.js';
import { variablesIn } from '../workflow/templates.js';
import { linkOf, type Observation, SEEN } from './observation.js';
import { choosingVariables } from './places.js';
import { textsChosenBy } from './row-choice.js';
import { completeTarget, type TargetContext, targetOfElement } from './targets.js';
import { givenBy, type Writing } from './writing.js';

export function contextOf(seen: Observation, writing: Writing): TargetContext {
  const { step, element, segment, read } = seen;
  return {
    templater: writing.templater,
    redactor: writing.redactor,
    reading: step.action === 'read' || read?.call.what === 'content',
    followsVariable:
      choosingVariables(writing.steps).length > 0 || writing.steps.some((each) => targetOf(each)?.onlyResult),
    chosenBy: choosingVariables(writing.steps).flatMap((name) => writing.templater.variables.get(name) || []),
    afterSearch: element !== undefined && writing.steering.soughtFor(element).length > 0,
    entered: writing.observations.flatMap((each) =>
      each.step.action === 'type' && each.element?.role !== 'searchbox' ? (givenBy(each, writing) ?? []) : [],
    ),
    segment,
    required: textsChosenBy(seen, writing.templater),
  };
}

/** Undefined for a hover that can't be named, which was most likely just the pointer on its way. */
export function withTargets(seen: Observation, writing: Writing): Step | undefined {
  const { step, element, destination, pager, origin, pageOrigin, tab } = seen;
  const fixed = (text: string | undefined): string | undefined => writing.templater.fixed(text);
  if (step.action === 'waitFor') return step;
  // A whole URL can be opened from anywhere.
  if (step.action === 'navigate' && (step.newTab || /^[a-z]+:|^\{\{[^{}]*\}\}$/i.test(step.url))) return step;
  const placed = { ...step, origin: fixed(origin), pageOrigin: fixed(pageOrigin), tab: tab || undefined };
  if (!element && !seen.named && (step.action === 'press' || step.action === 'navigate' || step.action === 'expect'))
    return { ...placed, target: undefined } as Step;
  // Escape only closes what is open, so it needs no name for an element that has the focus and can't be seen.
  if (step.action === 'press' && step.key === 'Escape' && !seen.named && !element?.findable)
    return { ...placed, target: undefined } as Step;
  const target = targetFor(seen, writing);
  if (!target) return undefined;
  const previous = writing.steps.findLast((each) => each.action === 'click')?.target;
  const repeats = step.action === 'click' && previous?.role === target.role && previous.name === target.name;
  const isChosen = target.within !== undefined || (!seen.named && variablesIn(target).length > 0);
  const end = step.action === 'drag' && {
    ...seen,
    step: { action: destination?.name === '' ? 'read' : 'click', target: step.to } as Step,
    element: destination,
    named: step.to !== SEEN,
  };
  return {
    ...placed,
    target,
    notPrevious: (repeats && element && !element.previous && !isChosen) || undefined,
    patient:
      (step.action === 'click' && element?.previous && element.slowReaction && (repeats || seen.author !== 'script')) ||
      undefined,
    pager: pager && pagerOf(pager, writing),
    ...(end && { to: targetFor(end, writing) }),
  } as Step;
}

/** The words beside a pager, such as "1–10 of 45", change with each page. */
function pagerOf(seen: Observation, writing: Writing): Target | undefined {
  const target = targetFor(seen, writing);
  return target && (seen.element?.lookalikes.length ? target : { ...target, anchor: undefined, list: undefined });
}

function targetFor(seen: Observation, writing: Writing): Target | undefined {
  const { step, element, named, frame } = seen;
  const context = contextOf(seen, writing);
  const more = { frame: writing.templater.fixed(frame), scrolled: seen.scrolled || undefined };
  if (named) return { ...completeTarget(targetOf(step) as Target, element, linkOf(seen), context), ...more };
  const typing = writing.steps.at(-1);
  const typedInto = writing.done.at(-1)?.seen.element;
  // After typing, the focus is in the field that was named then, and that name is the better one.
  if (
    step.action === 'press' &&
    typing?.action === 'type' &&
    element?.editable &&
    typedInto?.label === element.label &&
    typedInto.position === element.position &&
    typedInto.key === element.key &&
    element.lookalikes.length === typedInto.lookalikes.length &&
    (element.label !== '' || element.lookalikes.length === 0)
  )
    return { ...typing.target, page: undefined };
  const { target, unique } = element ? targetOfElement(element, context) : { target: SEEN, unique: false };
  if (!unique && step.action === 'hover') return undefined;
  if (!unique && step.action === 'expect')
    writing.templater.reject(
      'unrecorded_read',
      `The script read a ${describeTarget(target)}, and nothing sets that apart from other elements. Give it an id or a test id.`,
    );
  else if (!unique)
    writing.templater.reject(
      'ambiguous_target',
      `Nothing sets the ${describeTarget(target)} apart from other elements. Give it a name, a test id, or a row with a text of its own.`,
    );
  return { ...target, ...more };
}
