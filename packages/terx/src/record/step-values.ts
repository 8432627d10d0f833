import { isActing } from '../workflow/actions.js';
import { partsOf } from '../workflow/filters.js';
import { mapTemplates, type Step, type StepOf } from '../workflow/steps.js';
import { escapeTemplate, fill, literalOf, literalsIn, variablesIn } from '../workflow/templates.js';
import type { Observation } from './observation.js';
import { namesRecord } from './patterns.js';
import { choosingVariables } from './places.js';
import { contextOf } from './step-targets.js';

import type { Writing } from './writing.js';

const ORIGIN_OR_VERSION = /^[a-z]+:\/\/[^/]*|\/v\d+(?=\/)/g;
const ID = /(?<=[/=#])[\w-]*\d[\w-]*(?=$|[/?&#])/g;
const MIN_SLUG_LENGTH = 4;

/** The step with what it types, chooses or opens as templates. */
export function withValues(step: Step, seen: Observation, writing: Writing): Step {
  const { values, templater } = writing;
  const before = writing.done.findLast((each) => each.seen.step.action !== 'press' && isActing(each.seen.step))?.seen;
  switch (step.action) {
    case 'navigate':
      return navigation(step, seen, writing);
    case 'type': {
      const intoEmpty = (seen.call?.adds && seen.wasEmpty && !seen.segment) || undefined;
      return { ...step, ...values.typed.ofStep(step, seen), intoEmpty };
    }
    case 'select': {
      const option = values.option(step, seen, contextOf(seen, writing).entered);
      const isVariable =
        variablesIn(option).some((name) => templater.variables.has(name)) && !option.includes('{{read.');
      if (seen.author === 'script' && variablesIn(option).length === 0)
        return { ...step, option, ...fixedOption(step, seen, writing) };
      const isValue =
        seen.author === 'script' && isVariable && fill({ option }, templater.variables).option === seen.value;
      return {
        ...step,
        option,
        by: isValue ? (literalOf(step.option) === seen.value ? 'either' : 'value') : undefined,
      };
    }
    case 'setChecked': {
      const ticks = writing.observations.filter(
        (each) => each.step.action === 'setChecked' && each.element?.role !== 'radio' && !namesRecord(each, templater),
      );
      const byVariable = choosingVariables([step]).length > 0 || step.target.onlyResult === true;
      return { ...step, checked: values.checked(step, seen, byVariable, byVariable ? [] : ticks) };
    }
    case 'press': {
      const searched = writing.steering.soughtFor({ role: 'option', regions: [] }).length > 0;
      const choice = step.target && values.choice(seen, searched);
      if (!choice) return { ...step, key: values.key(step.key, seen) };
      // A script's key takes whatever is highlighted.
      const isByPlace = seen.author === 'script' && !choice.optionParts && variablesIn(choice).length === 0;
      const optionAt = isByPlace ? { before: seen.choices?.active ?? 0 } : undefined;
      return { ...step, action: 'select', ...choice, optionAt } as Step;
    }
    case 'upload':
      return { ...step, files: step.files.map((file, index) => values.file(file, seen.paths?.[index], seen)) };
    case 'waitFor':
      return mapTemplates(step, (text) =>
        templater.inTemplate(
          text,
          seen.author === 'code' ? { link: 'possible' } : { link: 'certain', short: 'chance' },
        ),
      );
    case 'expect':
      if (seen.element?.checked !== undefined && step.text !== undefined) values.requireExplained(seen, []);
      return {
        ...step,
        title: step.title && templater.fromPage(step.title, { link: 'certain', short: 'chance' }),
        absent: mapTemplates(step.absent, (text) => templater.fromPage(text, { link: 'certain', short: 'chance' })),
      };
    default: {
      const { target } = step as StepOf<'click'>;
      const isChoice =
        (/^(option|menuitem(radio|checkbox))$/.test(target.role) || seen.outcome.picks) &&
        step.action !== 'hover' &&
        step.action !== 'read';
      if (isChoice && choosingVariables([step]).length === 0 && !target.onlyResult)
        values.requireExplained(seen, [before?.element?.label ?? '', before?.element?.name ?? '']);
      return step;
    }
  }
}

/** What a script chose a native list's option by, if not by its label: its place, or its value. */
function fixedOption(step: StepOf<'select'>, seen: Observation, { templater }: Writing): Partial<StepOf<'select'>> {
  const { call, rank, value, steppedFrom } = seen;
  const from = templater.fixed(steppedFrom);
  if (call?.countsFrom === 'end') return { optionAt: { after: rank?.after } };
  if (call?.countsFrom || from !== undefined) return { optionAt: { before: rank?.before }, from };
  const isByValue = value && call?.option === value && value !== literalOf(step.option);
  return isByValue && !templater.mentions(value, 'chance') ? { option: escapeTemplate(value), by: 'value' } : {};
}

function navigation(step: StepOf<'navigate'>, seen: Observation, writing: Writing): Step {
  const url = writing.values.url(step.url, seen);
  if (seen.author !== 'code') noteComputedParts(url, seen, writing);
  // A link that was read may be relative to the page that had it.
  const origin = url.startsWith('{{read.') ? writing.steps.findLast((each) => each.origin)?.origin : step.origin;
  return { ...step, url, origin };
}

/** An id that is no variable, and was not read from the page, may have been looked up from one. A slug is made from one. */
function noteComputedParts(url: string, seen: Observation, { values, templater, steps }: Writing): void {
  const rest = url.replace(ORIGIN_OR_VERSION, '');
  const slugOf = (text: string): string => partsOf(text).join('').toLowerCase();
  const slugs = literalsIn(rest).flatMap((literal) => literal.split(/[/?&=#]/).map(slugOf));
  for (const [name, value] of templater.variables)
    if (slugOf(value).length >= MIN_SLUG_LENGTH && slugs.includes(slugOf(value))) values.sources.add(name);
  for (const id of rest.match(ID) ?? []) {
    // Whatever the caller says, it belongs to the record that the earlier values led to.
    if (variablesIn(url).length === 0) for (const name of variablesIn(steps)) values.sources.add(name);
    values.requireExplained(seen, [id, url], `the address ("${id}")`);
  }
}
