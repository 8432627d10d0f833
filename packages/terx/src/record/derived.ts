import { isDeepStrictEqual } from 'node:util';
import { isActing } from '../workflow/actions.js';
import { MONTHS, PLAIN_NUMBER, partsOf } from '../workflow/filters.js';
import { type Step, targetOf } from '../workflow/steps.js';
import { literalsIn } from '../workflow/templates.js';
import type { Writing } from './writing.js';

const MAX_VALUE_LENGTH = 200;
/** Shorter words and numbers show inside other texts by chance. */
const MIN_LETTERS = 4;
const MIN_DIGITS = 3;
const AMOUNT = /^-?\p{Sc}? ?\d+([,. ]\d{3})*([.,]\d+)? ?[\p{Sc}%]?$/u;
const PERSONAL_NAME = /^\p{Lu}[\p{L}'-]+( \p{Lu}[\p{L}'-]+){1,2}$/u;

/**
 * The variables from which a literal in the steps, a position or a number of repeats may have been made, in a way that
 * no template can say. A replay would use the old value there, and the new one elsewhere.
 */
export function derivedFrom({ steps, values, templater }: Writing): string[] {
  const literalsOf = (templates: (string | undefined)[]): string[] =>
    templates
      .flatMap((each) => (each ? literalsIn(each) : []))
      .filter((each) => each.trim() !== '' && !values.constants.has(each));
  const acting = steps.filter((step) => isActing(step) || step.action === 'navigate');
  const entered = literalsOf(acting.flatMap(enteredBy));
  const names = literalsOf([...acting, ...steps.filter(({ action }) => action === 'read')].flatMap(namesIn));
  const counts = [...acting.flatMap(positionsIn), ...repeatsIn(acting)].map(String);
  return [...templater.variables].flatMap(([name, value]) => {
    if (!isTelling(value)) return [];
    const isDerived =
      counts.includes(value) ||
      entered.some((text) => mayBeMadeFrom(text, value)) ||
      names.some((text) => showsNumbers(text, value) || (!/^\d+$/.test(value) && squeezed(text) === squeezed(value)));
    return isDerived ? name : [];
  });
}

export function mayBeMadeFrom(text: string, value: string): boolean {
  return isTelling(value) && (showsNumbers(text, value) || showsWords(text, value));
}

function isTelling(value: string): boolean {
  return value.length <= MAX_VALUE_LENGTH && !/^(true|false)?$/.test(value);
}

function enteredBy(step: Step): (string | undefined)[] {
  const answers = step.dialogs?.map(({ text }) => text) ?? [];
  if (step.action === 'navigate')
    return step.url.replace(/^[a-z]+:\/\/[^/]*/i, '').match(/(?<==)[^&#]+|[^/?&=]*\d[^/?&=]*/g) ?? [];
  return [...answers, step.action === 'type' ? step.text : step.action === 'select' ? step.option : undefined];
}

/** The texts by which a step chooses its element. A field's label chooses no record. */
function namesIn(step: Step): (string | undefined)[] {
  const { name, within, anchor, role = '' } = targetOf(step) ?? {};
  const isField = /^(textbox|searchbox|combobox|spinbutton|listbox)$/.test(role);
  return [isField ? undefined : name, within, ...(anchor?.selects ? anchor.texts.map(({ text }) => text) : [])];
}

/** As a script would count them, from 0 or from 1. The first is rarely taken for its number. */
function positionsIn(step: Step): number[] {
  const { row, peers } = targetOf(step)?.page ?? {};
  const places = [row, peers, step.action === 'select' ? step.optionAt : undefined];
  return places.flatMap((each) => (each?.before ? [each.before, each.before + 1] : []));
}

/** The lengths of the runs of one click or key, and each plus one, as for a quantity that starts at 1. */
function repeatsIn(steps: Step[]): number[] {
  const gist = (step: Step | undefined): unknown[] => {
    const { role, name, anchor } = (step && targetOf(step)) ?? {};
    return [step?.action, step?.action === 'press' && step.key, role, name, anchor];
  };
  let length = 0;
  return steps.flatMap((step, index) => {
    length++;
    if (isDeepStrictEqual(gist(step), gist(steps[index + 1]))) return [];
    const run = length;
    length = 0;
    return run > 1 && /^(click|press)$/.test(step.action) ? [run, run + 1] : [];
  });
}

function squeezed(text: string): string {
  return partsOf(text).join('').toLowerCase() || text;
}

/** The value in another case or with other marks, as a slug is, or a person's first or last name. */
function showsWords(text: string, value: string): boolean {
  const words = partsOf(text);
  if (PERSONAL_NAME.test(value) && partsOf(value).some((each) => each.length > 2 && words.includes(each))) return true;
  const wanted = squeezed(value);
  if (wanted.length < MIN_LETTERS) return /\p{L}/u.test(wanted) && squeezed(text) === wanted;
  return words.some((_, start) => {
    let run = '';
    for (let end = start; end < words.length && run.length < wanted.length; end++) run += words[end]?.toLowerCase();
    return run === wanted;
  });
}

/** A date's day and month, or one of its parts alone as in a calendar; a time on either clock; or the same amount. */
function showsNumbers(text: string, value: string): boolean {
  if (AMOUNT.test(value)) return showsAmount(text, value);
  const shown = numbersIn(text);
  const hasPair = (first: (each: number) => boolean, second: number | undefined): boolean =>
    shown.some((each, index) => first(each) && shown[index + 1] === second);
  const [, hour, minute] = /(?:^|[T ])(\d\d?):(\d\d)/.exec(value) ?? [];
  if (hour && hasPair((each) => each % 12 === Number(hour) % 12, Number(minute))) return true;
  const date = numbersIn(value).slice(0, 3);
  const [a, b, ...more] = date.filter((each) => each <= 31);
  const isShortYear = /^\d\d?([/.-])\d\d?\1\d\d$/.test(value);
  if (date.length < 3 || b === undefined) return false;
  if (!isShortYear && (more.length > 0 || !date.some((each) => each >= 1900 && each < 2200))) return false;
  if (partsOf(text).length === 1 && shown.length === 1 && date.includes(shown[0] as number)) return true;
  // The month may be a word of any language.
  if (date.filter((each) => shown.includes(each)).length > 1 && shown.some((each) => each > 31 && date.includes(each)))
    return true;
  const compact = /\d{8}/.exec(text)?.[0] ?? '';
  if (date.every((each) => compact.includes(String(each).padStart(2, '0')))) return true;
  return hasPair((each) => each === a, b) || hasPair((each) => each === b, a);
}

/** The same amount, also rounded, in cents or as a percentage. */
function showsAmount(text: string, value: string): boolean {
  const isLong = value.replace(/\D/g, '').length >= MIN_DIGITS;
  if (!isLong && !/^\W*\d[\d.,]*\W*$/.test(text)) return false;
  const digits = value.replace(/^\D+|\D+$/g, '');
  const forms = (PLAIN_NUMBER.test(value) ? [Number(digits)] : amountsIn(digits)).flatMap((amount) =>
    /[.,]/.test(digits) ? [amount, +amount.toFixed(2), +amount.toFixed(1), +(amount * 100).toFixed(6)] : amount,
  );
  const shown = (text.match(/\d+([,.' \u00a0\u202f]\d+)*/g) ?? []).filter((each) => each !== value);
  return shown.flatMap(amountsIn).some((each) => forms.includes(each));
}

/** With a decimal point, and with a decimal comma. */
function amountsIn(text: string): number[] {
  return [text.replace(/[^\d.]/g, ''), text.replace(/[^\d,]/g, '').replace(',', '.')].map(Number);
}

/** A month's name counts as its number. */
function numbersIn(text: string): number[] {
  return (text.match(/\d+|\p{L}{3,}/gu) ?? []).flatMap((each) => {
    if (/\d/.test(each)) return Number(each);
    return MONTHS.findIndex((month) => month.toLowerCase().startsWith(each.toLowerCase())) + 1 || [];
  });
}
